"""Parse a corpus into `.spacy` shards, and list them in a manifest. Files that are parsed already are used in place."""

from functools import partial
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import DocBin

from spacy_verbpred.cli.annotating import pipeline as pipelines
from spacy_verbpred.cli.annotating.settings import Settings
from spacy_verbpred.cli.annotating.texts import pieces
from spacy_verbpred.errors import InputError
from spacy_verbpred.files.batches import batches
from spacy_verbpred.files.reading import files_in, read_rows, read_texts
from spacy_verbpred.shards import map_shards
from spacy_verbpred.social.component import add_social_text
from spacy_verbpred.storage.pipe import require_parse

from . import parsed, steps
from .cache import cached

SHARD_CHARACTERS = 1_000_000
CREDITS = "SOURCES.tsv"


def main(
    corpus: Path,
    out: Path,
    pipeline: str = "en_core_web_sm",
    social: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> None:
    """CORPUS is a file or folder of text, JSONL, CSV or `.spacy` files. A SOURCES.tsv in it credits its sources."""
    corpus = corpus.expanduser()
    if not corpus.exists():
        raise InputError(f"The corpus {corpus} doesn't exist. Name a file or folder with --vars.corpus.")
    files = [path for path in files_in(corpus) if path.name != CREDITS]
    given = [path for path in files if path.suffix.lower() == ".spacy"]
    for path in given:
        _check(path)
    texts = (text for path in files if path.suffix.lower() != ".spacy" for text in read_texts(path, split="file"))
    cut = filter(None, (piece.strip() for text in texts for piece in pieces(text)))
    work = partial(parse, settings=Settings(pipeline, social, components=()), folder=out.with_suffix("").resolve())
    made = list(map_shards(work, batches(cut, SHARD_CHARACTERS, len), jobs=jobs, scheduler=scheduler, label="parse"))
    if not given and not made:
        raise InputError(f"The corpus {corpus} holds no text and no .spacy file.")
    # The checksums make the manifest change with the corpus, and so make the later steps run again.
    shards = [{"path": str(path.resolve()), "checksum": steps.checksum(path)} for path in given]
    shards += [{"path": f"{out.stem}/{name}"} for name in made]
    steps.write_json(out, {"shards": shards, "sources": _sources(corpus)})


def _check(path: Path) -> None:
    try:
        first = next((doc for doc in parsed.read_shard(path) if len(doc)), None)
    except (ValueError, KeyError) as error:
        raise InputError(f"{path} is damaged, or is not a DocBin file.") from error
    if first is not None:
        require_parse(first, f"The build, in {path},")


def _sources(corpus: Path) -> list[dict[str, Any]]:
    if (corpus / CREDITS).is_file():
        return [dict(row.values) for row in read_rows(corpus / CREDITS, wanted=["source"])]
    return [{"source": corpus.resolve().name, "licence": "not stated"}]


def parse(texts: list[str], settings: Settings, folder: Path) -> str:
    """Write a shard, unless an earlier run did, and return its name."""
    nlp = pipelines.pipeline(settings)

    def write(path: Path) -> None:
        DocBin(docs=nlp.pipe(texts, batch_size=16)).to_disk(path)

    # Parsing is the dearest step, so it depends only on the code that can change a parse.
    code = add_social_text if settings.social else spacy.about
    return cached(folder, ".spacy", write, texts, settings.model, nlp.meta["version"], code=code).name


if __name__ == "__main__":
    steps.run(main)
