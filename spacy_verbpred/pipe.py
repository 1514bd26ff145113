"""What the components share: checks on the pipeline, and saving their tables with it."""

from collections.abc import Collection, Iterable
from pathlib import Path

import spacy
import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .errors import PipelineError, TableError
from .files import replacing

PROVIDERS = {"DEP": "parser", "TAG": "tagger", "POS": "attribute_ruler", "LEMMA": "lemmatizer"}


def load_pipeline(name: str) -> Language:
    try:
        return spacy.load(name)
    except OSError as error:
        raise PipelineError(f"Can't load the pipeline {name}. Install it: python -m spacy download {name}") from error


def require_language(nlp: Language, name: str, supported: Collection[str] = ("en",)) -> None:
    if nlp.lang not in supported:
        raise PipelineError(
            f"{name} supports {' and '.join(map(repr, supported))}, but this pipeline's language is {nlp.lang!r}. "
            'Start from spacy.load("en_core_web_sm").'
        )


def require_parse(doc: Doc, name: str) -> None:
    missing = [provider for annotation, provider in PROVIDERS.items() if not doc.has_annotation(annotation)]
    if missing:
        raise PipelineError(
            f"{name} needs a parsed, tagged and lemmatized Doc. Add or enable, before it: {', '.join(missing)}. "
            'spacy.load("en_core_web_sm") has them all.'
        )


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
