"""What the components share: checks on the pipeline, batches, and saving their tables with it."""

import gc
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import spacy
import srsly
from spacy.attrs import DEP, IS_SPACE, LEMMA, POS, TAG
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from ..errors import InputError, PipelineError, TableError
from ..files.atomic import replacing

COMPONENTS = ("verb_predicate", "idiom_cohesion", "fragment_surprisal")
PROVIDERS = {DEP: "parser", TAG: "tagger", POS: "attribute_ruler", LEMMA: "lemmatizer"}
Candidates = TypeVar("Candidates")
Prediction = TypeVar("Prediction")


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


class collector_paused:
    """For work that makes many small objects and no cycles, which would set off scans of the whole program's heap."""

    def __enter__(self) -> None:
        self._was_enabled = gc.isenabled()
        gc.disable()

    def __exit__(self, *raised: object) -> None:
        if self._was_enabled:
            gc.enable()


class TablePipe(Pipe):
    """A Pipe that is saved and pickled with its own copy of the tables, whatever becomes of the originals.

    Plain attributes are its settings. Its tables, and all that is made from them, are cached properties.
    """

    name: str

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        cls.register()
        return super().__new__(cls)  # type: ignore[call-arg]

    @staticmethod
    def register() -> None:
        """Add the attributes that read this component's results."""

    def to_files(self) -> dict[str, bytes]:
        """Everything that this component's results depend on, by file name."""
        raise NotImplementedError

    def from_files(self, files: dict[str, bytes]) -> None:
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "TablePipe":
        return self.restore(srsly.msgpack_loads(data))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        for name, content in self.to_files().items():
            with replacing(Path(path, name)) as scratch:
                scratch.write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "TablePipe":
        return self.restore({file.name: file.read_bytes() for file in Path(path).glob("*") if file.is_file()})

    def __reduce__(self) -> tuple[Any, ...]:
        return _registered, (type(self),), (self.settings(), self.to_files())

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, bytes]]) -> None:
        self.__dict__, files = state
        self.restore(files)

    def settings(self) -> dict[str, Any]:
        cached = {name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)}
        return {name: value for name, value in vars(self).items() if name not in cached}

    def restore(self, files: Mapping[str, bytes]) -> "TablePipe":
        """Take these files, and forget what was made from earlier ones."""
        self.__dict__ = self.settings()
        try:
            self.from_files(dict(files))
        except InputError:
            raise
        except (KeyError, ValueError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else f"one of its files can't be read ({error})"
            raise TableError(f"The saved {self.name} is damaged: {cause}. Copy or save it again.") from error
        return self


def _registered(kind: type[TablePipe]) -> TablePipe:
    return kind.__new__(kind)


class BatchPipe(TablePipe, Generic[Candidates, Prediction]):
    """Annotates Docs in place, in three steps. On short texts, a step at a time over many Docs is the faster way."""

    def candidates(self, doc: Doc) -> Candidates:
        """What there is to decide about in a Doc. Whatever is wrong with a Doc is raised here."""
        raise NotImplementedError

    def predict(self, batch: Sequence[Candidates]) -> Iterable[Prediction]:
        """The results for each Doc's candidates. No Doc is changed."""
        raise NotImplementedError

    def set_annotations(self, doc: Doc, prediction: Prediction) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        with collector_paused():
            (prediction,) = self.predict([self.candidates(doc)])
            self.set_annotations(doc, prediction)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, size=batch_size):
            with collector_paused():
                annotated = self._annotated(docs)
            yield from annotated

    def _annotated(self, docs: Sequence[Doc]) -> list[Doc]:
        """As in spaCy's own components, Docs whose error the error handler lets pass are left out."""
        report = self.get_error_handler()
        usable, batch = [], []
        for doc in docs:
            try:
                batch.append(self.candidates(doc))
                usable.append(doc)
            except Exception as error:
                report(self.name, self, [doc], error)
        try:
            for doc, prediction in zip(usable, self.predict(batch) if batch else (), strict=True):
                self.set_annotations(doc, prediction)
        except Exception as error:
            report(self.name, self, usable, error)
            return []
        return usable
