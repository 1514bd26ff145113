"""Build scripts.zip from your own table of utterances or event descriptions."""

from pathlib import Path

from spacy_verbpred.fragments.build import build_scripts
from spacy_verbpred.fragments.parsing import PIPELINE

from ..steps import run


def main(utterances: Path, output: Path, model: str = PIPELINE, synonyms: str = "", pool: bool = True) -> None:
    scripts = build_scripts(utterances, output, nlp=model, synonyms=synonyms or (), pool=pool)
    print(f"Wrote {len(scripts)} scripts to {output}")


if __name__ == "__main__":
    run(main)
