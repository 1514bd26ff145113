"""Parse a corpus into `.spacy` shards, and list them in a manifest. Files that are parsed already are used in place."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import joblib
from spacy.language import Language
from spacy.tokens import DocBin
from tqdm import tqdm

from spacy_verbpred import add_social_text
from spacy_verbpred.errors import InputError
from spacy_verbpred.files import replacing
from spacy_verbpred.pipe import load_pipeline, require_parse
from spacy_verbpred.reading import read_rows, read_texts

from . import parsed, steps

SHARD_CHARACTERS = 1_000_000
TEXT_CHARACTERS = 20_000  # longer texts are cut between paragraphs, which keeps the parser's memory small
CREDITS = "SOURCES.tsv"


def main(corpus: Path, out: Path, pipeline: str = "en_core_web_sm", social: bool = False, jobs: int = 1) -> None:
    """CORPUS is a file or folder of text, JSONL, CSV or `.spacy` files. A SOURCES.tsv in it credits its sources."""
    corpus = corpus.expanduser()
    if not corpus.exists():
        raise InputError(f"The corpus {corpus} doesn't exist. Name a file or folder with --vars.corpus.")
    given = [path for path in sorted(corpus.rglob("*")) or [corpus] if path.suffix.lower() == ".spacy"]
    for path in given:
        _check(path)
    files = [path for path in _text_files(corpus) if path.name != CREDITS]
    texts = (piece for path in files for text in read_texts(path, split="file") for piece in pieces(text))
    work = (joblib.delayed(parse)(batch, pipeline, social, out.with_suffix("")) for batch in batches(texts))
    made = list(tqdm(joblib.Parallel(jobs, return_as="generator")(work), "parse", unit="shard"))
    if not given and not made:
        raise InputError(f"The corpus {corpus} holds no text and no .spacy file.")
    # The checksums make the manifest change with the corpus, and so make the later steps run again.
    shards = [{"path": str(path.resolve()), "checksum": steps.checksum(path)} for path in given]
    shards += [{"path": str(path.relative_to(out.parent))} for path in made]
    steps.write_json(out, {"shards": shards, "sources": _sources(corpus)})


def _text_files(corpus: Path) -> list[Path]:
    from spacy_verbpred.reading import files_in

    try:
        return [path for path in files_in(corpus) if path.suffix.lower() != ".spacy"]
    except InputError:
        return []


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


def pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > TEXT_CHARACTERS:
        limit = start + TEXT_CHARACTERS
        breaks = (text.rfind(mark, limit - TEXT_CHARACTERS // 2, limit) for mark in ("\n\n", ". ", "\n", " "))
        end = next((place + 1 for place in breaks if place >= 0), limit)
        yield text[start:end]
        start = end
    yield text[start:]


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in filter(None, map(str.strip, texts)):
        batch.append(text)
        size += len(text)
        if size >= SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def parse(texts: list[str], pipeline: str, social: bool, folder: Path) -> Path:
    path = folder / f"{steps.checksum(texts, pipeline, social)}.spacy"
    if not path.exists():
        docs = DocBin(docs=_load(pipeline, social).pipe(texts, batch_size=16))
        with replacing(path) as scratch:
            docs.to_disk(scratch)
    return path


@cache
def _load(pipeline: str, social: bool) -> Language:
    nlp = load_pipeline(pipeline)
    return add_social_text(nlp) if social else nlp


if __name__ == "__main__":
    steps.run(main)
