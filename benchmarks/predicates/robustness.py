"""The share of predicates that stay the same when a text is wrapped, oddly spaced, escaped or shouted.

python -m benchmarks.predicates.robustness --data DIR
"""

import html
import re
import textwrap
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from spacy.tokens import Doc, Token

from spacy_verbpred import Predicate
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


def kept(before: Doc, after: Doc) -> int:
    """Tokens stay as spaCy cut them, so the subject "it" may now be inside the token "it´s"."""

    def is_same(old: Predicate, new: Predicate) -> bool:
        same_verb = (old.lemma, old.preposition, old.negated) == (new.lemma, new.preposition, new.negated)
        return same_verb and _holds(new.subject, old.subject) and _holds(new.object, old.object)

    left = after._.predicates
    for old in before._.predicates:
        if (found := next((new for new in left if is_same(old, new)), None)) is not None:
            left.remove(found)
    return len(after._.predicates) - len(left)


def _holds(new: Token | None, old: Token | None) -> bool:
    if new is None or old is None:
        return new is old
    return old.lower_ in re.split(r"\W", new.lower_.replace("\u200b", "")) or _letters(new) == _letters(old)


def _letters(token: Token) -> str:
    return "".join(filter(str.isalnum, html.unescape(token.text).lower()))


def main(data: Path = Path("data"), texts: int = 200) -> None:
    lines = [text for text, _ in sentences(steps.labelled(data, TREEBANKS["GUM"]))]
    clean = [" ".join(lines[start : start + SENTENCES]) for start in range(0, len(lines), SENTENCES)][:texts]
    shares: dict[str, dict[str, float]] = {}
    for method in ("encoder", "parse"):
        nlp = pipeline(method)
        before = list(nlp.pipe(clean))
        for name, change in CHANGES.items():
            same = sum(map(kept, before, nlp.pipe(map(change, clean))))
            shares.setdefault(method, {})[name] = same / sum(len(doc._.predicates) for doc in before)
    print(pd.DataFrame(shares).round(3).to_string())


if __name__ == "__main__":
    steps.run(main)
