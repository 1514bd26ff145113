"""What the components share: checks on the pipeline, batches, and saving their tables with it."""

import gc
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import spacy
import srsly
from spacy.attrs import DEP, IS_SPACE, LEMMA, POS, TAG
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from ..errors import PipelineError, TableError
from ..files.atomic import replacing

PROVIDERS = {DEP: "parser", TAG: "tagger", POS: "attribute_ruler", LEMMA: "lemmatizer"}


def load_pipeline(name: str) -> Language:
    try:
        return spacy.load(name)
    except OSError as error:
        is_package = name.isidentifier() and not Path(name).exists()
        cure = f"Install it: python -m spacy download {name}" if is_package else "Name a saved pipeline's folder."
        raise PipelineError(f"Can't load the pipeline {name}. {cure}") from error


def require_language(nlp: Language, name: str, supported: Collection[str] = ("en",)) -> None:
    if nlp.lang not in supported:
        raise PipelineError(
            f"{name} supports {' and '.join(map(repr, supported))}, but this pipeline's language is {nlp.lang!r}. "
            'Start from spacy.load("en_core_web_sm").'
        )


def require_parse(doc: Doc, name: str) -> None:
    annotations = doc.to_array(list(PROVIDERS))
    if np.count_nonzero(annotations) == annotations.size:
        return
    # `has_annotation` is too easily pleased: the attribute ruler gives white space a tag, and "me" a lemma.
    # A few gaps pass, because a trained lemmatizer may strip a short word to nothing.
    words = annotations[doc.to_array(IS_SPACE) == 0]
    gaps = dict(zip(PROVIDERS.values(), (words == 0).sum(axis=0), strict=True))
    missing = [provider for provider, count in gaps.items() if count and count >= len(words) / 4]
    if missing:
        raise PipelineError(
            f"{name} needs a parsed, tagged and lemmatized Doc. Add or enable, before it: {', '.join(missing)}. "
            'spacy.load("en_core_web_sm") has them all.'
        )


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many small objects and no cycles, which would set off scans of the whole program's heap."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class TablePipe(Pipe):
    """A Pipe that a saved pipeline restores from its own copy of the tables, whatever became of the originals."""

    name: str

    def to_files(self) -> dict[str, bytes]:
        """Everything that this component's results depend on, by file name."""
        raise NotImplementedError

    def from_files(self, files: dict[str, bytes]) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "TablePipe":
        return self._restore(srsly.msgpack_loads(data))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        for name, content in self.to_files().items():
            with replacing(Path(path, name)) as scratch:
                scratch.write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "TablePipe":
        return self._restore({file.name: file.read_bytes() for file in Path(path).glob("*") if file.is_file()})

    def _restore(self, files: dict[str, bytes]) -> "TablePipe":
        try:
            self.from_files(files)
        except KeyError as error:
            raise TableError(f"The saved {self.name} is damaged: it lacks {error}. Copy or save it again.") from error
        return self


class BatchPipe(TablePipe):
    """Annotates Docs in place. On short texts, a stage at a time over many Docs is faster than a Doc at a time."""

    def _annotate(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, size=batch_size):
            try:
                self._annotate(docs)
            except Exception:
                # One at a time, so that the error handler gets the Doc at fault and no other is lost.
                yield from super().pipe(docs)
            else:
                yield from docs
