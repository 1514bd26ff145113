"""Write a small corpus to try the build on, from NLTK's data."""

from pathlib import Path

import nltk
import srsly

from spacy_verbpred.files.atomic import replacing

from . import nltk_corpora, steps

CORPORA = {
    "abc": ("Australian Broadcasting Commission 2006", ["rural.txt", "science.txt"]),
    "gutenberg": ("Project Gutenberg selections", ["bryant-stories.txt", "chesterton-brown.txt"]),
    "webtext": ("NLTK's web text corpus", ["overheard.txt"]),
}
CHARACTERS = 600_000  # of each file


def main(corpus: Path, starter: Path) -> None:
    """Fill the folder STARTER, unless CORPUS names another."""
    if corpus != starter or (starter / "SOURCES.tsv").exists():
        return
    nltk_corpora.require(*CORPORA)
    for name, (_, files) in CORPORA.items():
        with replacing(starter / f"{name}.jsonl") as scratch:
            srsly.write_jsonl(scratch, ({"text": getattr(nltk.corpus, name).raw(file)[:CHARACTERS]} for file in files))
    with replacing(starter / "SOURCES.tsv") as scratch:
        rows = (f"{title}\tsee the README of NLTK's corpus {name}\n" for name, (title, _) in CORPORA.items())
        scratch.write_text("source\tlicence\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    steps.run(main)
