"""Texts to counts, annotating each text once however many vectorizers ask."""

from collections import OrderedDict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..fragments.attributes import SENTENCES
from ..idioms import idiom
from ..predicates import predicate
from ..social.component import ANALYSERS, add_social_text
from ..storage import records
from ..storage.pipe import COMPONENTS, TablePipe, load_pipeline
from .counts import Counting, Counts

Files = dict[str, dict[str, bytes]]  # by factory, what a saved pipeline would hold
RECORDS = dict(zip(COMPONENTS, (predicate.RECORDS, idiom.RECORDS, SENTENCES), strict=True))
# In a pipeline of only these, nothing but the predicates' rules reads entities.
STANDARD = {*ANALYSERS, *COMPONENTS, "tok2vec", "transformer", "curated_transformer"}
CACHED_TEXTS = 100_000  # for each pipeline
BATCH = 128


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


def own_pipe(nlp: Language, factory: str) -> Any:
    return next((pipe for name, pipe in nlp.pipeline[::-1] if nlp.get_pipe_meta(name).factory == factory), None)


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
        docs = [item for item in items if isinstance(item, Doc)]
        of_texts = self._of_texts([item for item in items if isinstance(item, str)])
        parsed = self._count(doc if self._is_done(doc) else doc.copy() for doc in docs if _is_parsed(doc))
        unparsed = self._count(self._parse(self._adopted(doc) for doc in docs if not _is_parsed(doc)))
        return [
            of_texts[item] if isinstance(item, str) else next(parsed if _is_parsed(item) else unparsed)
            for item in items
        ]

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
        for text, counts in zip(new, self._count(self._parse(new)), strict=True):
            found[text] = kept[self.state, text] = counts
            if len(kept) > CACHED_TEXTS:
                kept.popitem(last=False)
        return found

    def _parse(self, items: Iterable[str | Doc]) -> Iterator[Doc]:
        factories = {name: self.nlp.get_pipe_meta(name).factory for name in self.nlp.pipe_names}
        is_standard = all(factory in STANDARD or factory.startswith("social_text") for factory in factories.values())
        is_replaced = is_standard and self.pipes["verb_predicate"].method == "encoder"
        unused = [name for name, factory in factories.items() if is_replaced and factory == "ner"]
        return iter(self.nlp.pipe(items, batch_size=BATCH, disable=unused))

    def _adopted(self, doc: Doc) -> Doc:
        """A copy in the pipeline's vocabulary, which has the strings of its labels."""
        copy = Doc(self.nlp.vocab).from_bytes(doc.to_bytes(exclude=["tensor", "user_data"]))
        copy.user_data.update(doc.user_data)
        return copy

    def _is_done(self, doc: Doc) -> bool:
        return all(records.written(doc, RECORDS[name]) for name in self.pipes)

    def _count(self, docs: Iterable[Doc]) -> Iterator[Counts]:
        for batch in minibatch(docs, BATCH):
            for name, pipe in self.pipes.items():
                deque(pipe.pipe([doc for doc in batch if not records.written(doc, RECORDS[name])]), maxlen=0)
            yield from map(self.count, batch)


def _is_parsed(doc: Doc) -> bool:
    return doc.has_annotation("DEP")


def _state(pipe: Any) -> Hashable:
    """Changes when a pipe is replaced, or is given types, idioms, patterns, rules or training."""
    if isinstance(pipe, TablePipe):
        return id(pipe), repr(pipe.settings()), *pipe.to_files().values()
    layers = pipe.model.walk() if hasattr(getattr(pipe, "model", None), "walk") else ()
    biases = sum(float(layer.get_param("b").sum()) for layer in layers if layer.has_param("b"))
    return id(pipe), biases, len(getattr(pipe, "patterns", ())), len(getattr(pipe, "rules", None) or ())
