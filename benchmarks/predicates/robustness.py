"""The share of predicates that stay the same when a text is wrapped, oddly spaced, escaped or shouted.

python -m benchmarks.predicates.robustness --data DIR
"""

import html
import textwrap
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
from spacy.tokens import Doc

from training import steps

from .arguments import TREEBANKS
from .methods import pipeline
from .treebank import sentences

SENTENCES = 5  # in a text
CHANGES: dict[str, Callable[[str], str]] = {
    "wrapped": lambda text: textwrap.fill(text, 60, break_long_words=False, break_on_hyphens=False),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "HTML entities": html.escape,
    "odd apostrophes": lambda text: text.replace("'", "´").replace("’", "´"),
    "zero-width spaces": lambda text: text.replace("th", "t\u200bh"),
    "capitals": str.upper,
}


def predicates(doc: Doc) -> Counter[tuple[Any, ...]]:
    def word(token: Any) -> str | None:
        return token and "".join(filter(str.isalnum, html.unescape(token.text).lower()))

    return Counter((word(p.subject), p.lemma, p.preposition, word(p.object), p.negated) for p in doc._.predicates)


def main(data: Path = Path("data"), texts: int = 200) -> None:
    lines = [text for text, _ in sentences(steps.labelled(data, TREEBANKS["GUM"]))]
    clean = [" ".join(lines[start : start + SENTENCES]) for start in range(0, len(lines), SENTENCES)][:texts]
    shares: dict[str, dict[str, float]] = {}
    for method in ("encoder", "parse"):
        nlp = pipeline(method)
        before = list(map(predicates, nlp.pipe(clean)))
        for name, change in CHANGES.items():
            after = map(predicates, nlp.pipe(map(change, clean)))
            kept = sum((old & new).total() for old, new in zip(before, after, strict=True))
            shares.setdefault(method, {})[name] = kept / sum(old.total() for old in before)
    print(pd.DataFrame(shares).round(3).to_string())


if __name__ == "__main__":
    steps.run(main)
