"""Texts to counts, parsing each text once however many vectorizers ask."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc

from ..fragments.attributes import surprisals
from ..predicates.table import PredicateTable
from ..social.component import add_social_text
from ..storage.pipe import load_pipeline
from .counts import Counts, count

CACHED_TEXTS = 100_000  # for each pipeline and table
_ANNOTATORS: WeakKeyDictionary[Language, dict[tuple[str, ...], "Annotator"]] = WeakKeyDictionary()


@cache
def pipeline_named(name: str, social: bool) -> Language:
    nlp = load_pipeline(name)
    return add_social_text(nlp) if social else nlp


def own_pipe(nlp: Language, factory: str) -> Any:
    return next((pipe for name, pipe in nlp.pipeline[::-1] if nlp.get_pipe_meta(name).factory == factory), None)


def counts_of(items: Sequence[str | Doc], nlp: Language, table: PredicateTable) -> list[Counts]:
    annotators, key = _ANNOTATORS.setdefault(nlp, {}), (table.fingerprint, *nlp.pipe_names)
    if key not in annotators:
        annotators[key] = Annotator(nlp, table)
    return annotators[key](items, nlp)


class Annotator:
    """Runs whichever of the three components a pipeline or a Doc lacks, and changes neither."""

    def __init__(self, nlp: Language, table: PredicateTable) -> None:
        self.broad = table.broad | {"self": "self"}
        self.cache: OrderedDict[str, Counts] = OrderedDict()
        factories = ("verb_predicate", "idiom_cohesion", "fragment_surprisal")
        self.pipes: dict[str, Any] = {name: own_pipe(nlp, name) or nlp.create_pipe(name) for name in factories}
        if not own_pipe(nlp, "verb_predicate"):
            self.pipes["verb_predicate"].use(table)

    def __call__(self, items: Sequence[str | Doc], nlp: Language) -> list[Counts]:
        texts = dict.fromkeys(item for item in items if isinstance(item, str))
        found = {text: self.cache[text] for text in texts if text in self.cache}
        new = [text for text in texts if text not in found]
        for text, doc in zip(new, nlp.pipe(new, batch_size=128), strict=True):
            found[text] = self.cache[text] = self._count(doc, copy=False)
            if len(self.cache) > CACHED_TEXTS:
                self.cache.popitem(last=False)
        return [found[item] if isinstance(item, str) else self._count_given(item, nlp) for item in items]

    def _count_given(self, doc: Doc, nlp: Language) -> Counts:
        return self._count(doc, copy=True) if doc.has_annotation("DEP") else self([doc.text], nlp)[0]

    def _count(self, doc: Doc, *, copy: bool) -> Counts:
        done = {
            "verb_predicate": bool(doc._.predicates),
            "idiom_cohesion": bool(doc._.idioms),
            "fragment_surprisal": bool(surprisals(doc)),
        }
        doc = doc.copy() if copy and not all(done.values()) else doc
        for name, pipe in self.pipes.items():
            doc = doc if done[name] else pipe(doc)
        return count(doc, self.broad)
