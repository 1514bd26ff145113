"""Parses that the benchmarks share, kept between runs."""

from collections.abc import Callable, Iterable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_verbpred.files.atomic import replacing

CACHE = Path("build/benchmarks")


def cached(name: str, nlp: Language, parse: Callable[[], Iterable[Doc]]) -> list[Doc]:
    path = CACHE / f"{name}.spacy"
    if not path.exists():
        with replacing(path) as scratch:
            DocBin(docs=parse(), store_user_data=True).to_disk(scratch)
    return list(DocBin().from_disk(path).get_docs(nlp.vocab))
