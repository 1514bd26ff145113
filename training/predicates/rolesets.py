"""Write the verbs and synsets that each of PropBank's rolesets may mean, so that the encoder can learn from them."""

from pathlib import Path

import srsly

from .. import nltk_corpora, steps
from . import labelled


def main(data: Path, out: Path) -> None:
    """DATA holds context/rolesets.jsonl.gz."""
    names = {row["roleset"] for row in srsly.read_gzip_jsonl(steps.labelled(data, "context/rolesets.jsonl.gz"))}
    nltk_corpora.require("wordnet")
    from nltk.corpus import wordnet

    steps.write_json(out, labelled.roleset_synsets(wordnet, names))


if __name__ == "__main__":
    steps.run(main)
