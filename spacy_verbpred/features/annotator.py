"""Texts to counts, annotating each text once however many vectorizers ask."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..files.batches import batches
from ..fragments.attributes import SENTENCES
from ..idioms import idiom
from ..pipelines import needless, own_pipe
from ..predicates import predicate
from ..social.component import add_social_text
from ..storage import records
from ..storage.pipe import COMPONENTS, TablePipe, collector_paused, load_pipeline
from .counts import Counting, Counts

Files = dict[str, dict[str, bytes]]  # by factory, what a saved pipeline would hold
RECORDS = dict(zip(COMPONENTS, (predicate.RECORDS, idiom.RECORDS, SENTENCES), strict=True))
CACHED_TEXTS = 100_000  # for each pipeline
BATCH_CHARACTERS = 40_000  # some hundreds of posts, which share the encoder's runs, or a few articles
TEXT_CHARACTERS = 40  # what a text counts for beside its own, so that empty ones fill a batch too


@dataclass
class _Memory:
    pipes: dict[Hashable, Any] = field(default_factory=dict)
    states: dict[Hashable, int] = field(default_factory=dict)  # a short name for each
    counts: OrderedDict[tuple[int, str], Counts] = field(default_factory=OrderedDict)


@lru_cache(maxsize=4)
def _memory(nlp: Language) -> _Memory:
    return _Memory()


@cache
def pipeline_named(name: str, social: bool) -> Language:
    nlp = load_pipeline(name)
    return add_social_text(nlp) if social else nlp


def new_pipe(nlp: Language, factory: str, **config: Any) -> Any:
    if not Language.has_factory(factory):
        spacy.blank("en")  # loads the entry points, which unpickling a pipeline doesn't
    return nlp.create_pipe(factory, config=config)


class Annotator:
    """Runs whichever of the components a pipeline or a Doc lacks, and changes neither."""

    def __init__(self, nlp: Language, factories: Iterable[str], files: Files, count: Counting) -> None:
        self.nlp, self.count = nlp, count
        self.memory = _memory(nlp)
        self.pipes = {name: own_pipe(nlp, name) or self._pipe(name, files.get(name, {})) for name in factories}
        state = count, *map(_state, [*dict(nlp.pipeline).values(), *self.pipes.values(), nlp.tokenizer])
        self.state = self.memory.states.setdefault(state, len(self.memory.states))

    def __call__(self, items: Sequence[str | Doc]) -> list[Counts]:
        # A Doc that is neither parsed nor given anything else is as good as its text.
        items = [item if isinstance(item, str) or _is_parsed(item) or item.user_data else item.text for item in items]
        of_texts = self._of_texts([item for item in items if isinstance(item, str)])
        of_docs = self._counts(self._writable(item) for item in items if isinstance(item, Doc))
        return [of_texts[item] if isinstance(item, str) else next(of_docs) for item in items]

    def _pipe(self, factory: str, files: Mapping[str, bytes]) -> Any:
        key = factory, *files.items()
        if key not in self.memory.pipes:
            pipe = new_pipe(self.nlp, factory)
            self.memory.pipes[key] = pipe.restore(files) if files else pipe
        return self.memory.pipes[key]

    def _of_texts(self, texts: Sequence[str]) -> dict[str, Counts]:
        kept = self.memory.counts
        found = {text: kept[self.state, text] for text in texts if (self.state, text) in kept}
        new = [text for text in dict.fromkeys(texts) if text not in found]
        for text, counts in zip(new, self._counts(new), strict=True):
            found[text] = kept[self.state, text] = counts
            if len(kept) > CACHED_TEXTS:
                kept.popitem(last=False)
        return found

    def _writable(self, doc: Doc) -> Doc:
        """A copy, if anything will be added to the Doc."""
        if _is_parsed(doc):
            return doc if all(records.written(doc, RECORDS[name]) for name in self.pipes) else doc.copy()
        # In the pipeline's vocabulary, which has the strings of its labels.
        copy = Doc(self.nlp.vocab).from_bytes(doc.to_bytes(exclude=["tensor", "user_data"]))
        copy.user_data.update(doc.user_data)
        return copy

    def _counts(self, items: Iterable[str | Doc]) -> Iterator[Counts]:
        for batch in batches(items, BATCH_CHARACTERS, lambda item: len(item) + TEXT_CHARACTERS):
            with collector_paused():
                counts = self._of_batch(batch)
            yield from counts

    def _of_batch(self, batch: list[str | Doc]) -> list[Counts]:
        docs = self._parsed(batch)
        for name, pipe in self.pipes.items():
            lacking = [doc for doc in docs if not records.written(doc, RECORDS[name])]
            list(pipe.pipe(lacking, batch_size=len(batch)))
        return list(map(self.count, docs))

    def _parsed(self, batch: list[str | Doc]) -> list[Doc]:
        docs = {number: item for number, item in enumerate(batch) if isinstance(item, Doc) and _is_parsed(item)}
        others = {number: item for number, item in enumerate(batch) if number not in docs}
        parsed = self.nlp.pipe(others.values(), batch_size=len(batch), disable=needless(self.nlp, self.pipes))
        docs.update(zip(others, parsed, strict=True))
        return [docs[number] for number in range(len(batch))]


def _is_parsed(doc: Doc) -> bool:
    return doc.has_annotation("DEP")


def _state(pipe: Any) -> Hashable:
    """Changes when a pipe is replaced, or is given types, idioms, patterns, rules or training."""
    if isinstance(pipe, TablePipe):
        return id(pipe), repr(pipe.settings()), *pipe.to_files().values()
    layers = pipe.model.walk() if hasattr(getattr(pipe, "model", None), "walk") else ()
    biases = sum(float(layer.get_param("b").sum()) for layer in layers if layer.has_param("b"))
    return id(pipe), biases, len(getattr(pipe, "patterns", ())), len(getattr(pipe, "rules", None) or ())
