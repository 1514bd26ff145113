"""`p_happened` against the crowd's ratings of whether each verb's event happened.

python -m benchmarks.predicates.factuality --data DIR
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import srsly
from spacy.language import Language

from training import steps

from .arguments import TREEBANKS
from .methods import is_held_out, pipeline, spaced
from .treebank import sentences


def ratings(nlp: Language, data: Path) -> Iterator[dict[str, Any]]:
    """A rated adjective or noun stands for its copula."""
    trees = {
        tuple(w.columns[1] for w in words): words for _, words in sentences(steps.labelled(data, TREEBANKS["EWT"]))
    }
    for row in srsly.read_gzip_jsonl(steps.labelled(data, "context/factuality-dev.jsonl.gz")):
        doc, words = nlp(spaced(nlp, row["words"])), trees.get(tuple(row["words"]), [])
        copulas = {word.head: i for i, word in enumerate(words) if word.relation == "cop"}
        for target in row["targets"]:
            i = target["word"]
            predicate = doc[i]._.predicate or doc[copulas.get(i, i)]._.predicate
            yield {
                "text": doc.text,
                "word": doc[i].text,
                "rating": target["happened"],
                "p_happened": predicate and predicate.p_happened,
                "embedded": bool(words) and words[i].pos == "VERB" and words[i].relation in ("xcomp", "ccomp"),
                "held_out": is_held_out(doc.text),
            }


def main(data: Path = Path("data")) -> None:
    rated = pd.DataFrame(ratings(pipeline("encoder"), data))
    found = rated.dropna()
    print(f"{len(found) / len(rated):.1%} of {len(rated)} rated words have a predicate")
    parts = {"all": found, "held out": found[found.held_out], "under another verb": found[found.embedded]}
    for name, part in parts.items():
        print(f"{name}: r = {part.rating.corr(part.p_happened):.3f} on {len(part)}")
    bands = found.assign(happened=found.rating > 0).groupby(pd.cut(found.p_happened, 5), observed=True)
    print(
        bands.agg(verbs=("rating", "size"), p_happened=("p_happened", "mean"), rated_so=("happened", "mean")).round(2)
    )


if __name__ == "__main__":
    steps.run(main)
