"""From a Doc's verbs to the records that are stored on it."""

from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.attrs import IDX
from spacy.tokens import Doc

from ..language.tree import Tree
from .entities import Entities
from .extract import Verb
from .happened import chances
from .phrases import Edges, extent
from .predicate import Stretch
from .referents import Resolver
from .senses import SenseFinder
from .types import ArgumentTypes

if TYPE_CHECKING:
    from ..encoder.reading import Reading


class Prediction(NamedTuple):
    """By the offset of the token that anchors each."""

    predicates: dict[int, list[dict[str, Any]]]
    referents: dict[int, Stretch]


ABSENT = None, None, None


class Describer:
    def __init__(
        self, doc: Doc, tree: Tree, reading: "Reading | None", types: ArgumentTypes, senses: SenseFinder
    ) -> None:
        self.tree, self.reading, self.senses = tree, reading, senses
        self.entities = Entities(tree, types, reading)
        self._edges: Edges = {}
        if self.reading:
            self._token_starts = doc.to_array(IDX).tolist()
            self._sentences = _sentences(tree)

    def prediction(self, verbs: list[Verb]) -> Prediction:
        prediction, tree = Prediction({}, {}), self.tree
        for pronoun, referent in Resolver(self.entities).referents(self.reading.antecedents) if self.reading else ():
            anchor = self._anchor(pronoun)
            prediction.referents[anchor] = [tree.offset[referent.first] - anchor, tree.end[referent.last] - anchor]
        for verb in verbs:
            anchor = self._anchor(verb.kernel.verb)
            prediction.predicates.setdefault(anchor, []).extend(self._records(verb, anchor))
        return prediction

    def _records(self, verb: Verb, anchor: int) -> list[dict[str, Any]]:
        """Each has the fields of a `Record`. Building one first would cost a tenth of the fast method's time."""
        tree, reading, kernel = self.tree, self.reading, verb.kernel
        senses = self.senses.in_context(tree, verb, reading) if reading else self.senses.by_types(tree, verb)
        records, described = [], None
        subject, subject_span, subject_entity = ABSENT
        for typed, sense in zip(verb.typed, senses, strict=True):
            if typed.subject != described:
                described = typed.subject
                subject, subject_span, subject_entity = self._argument(described, anchor)
            target, object_span, object_entity = self._argument(typed.object, anchor)
            record: dict[str, Any] = {
                "subject": subject,
                "object": target,
                "lemma": kernel.lemma,
                "preposition": typed.preposition,
                "negated": typed.negated,
                "passive": kernel.passive,
                "modality": kernel.modality,
                "mood": kernel.mood,
                "main": tree.head[kernel.verb] == kernel.verb,
                "subject_type": typed.subject_type,
                "object_type": typed.object_type,
                "subject_span": subject_span,
                "object_span": object_span,
                "subject_entity": subject_entity,
                "object_entity": object_entity,
            }
            record |= sense
            records.append(record)
        if reading:
            sentence = self._sentence(kernel.verb, anchor)
            for record, chance in zip(records, chances(tree, verb, reading.happened[kernel.verb]), strict=True):
                record |= {"p_happened": chance, "sentence": sentence}
        return records

    def _argument(self, word: int | None, anchor: int) -> tuple[int | None, Stretch | None, str | None]:
        """Its distance, its phrase and its entity."""
        if word is None:
            return ABSENT
        tree = self.tree
        first, last = extent(tree, word, self._edges)
        return (
            tree.offset[word] - anchor,
            [tree.offset[first] - anchor, tree.end[last] - anchor],
            self.entities.of(word),
        )

    def _anchor(self, word: int) -> int:
        """The encoder's word may start inside a token, as in "I'M"."""
        offset = self.tree.offset[word]
        return self._token_starts[bisect_right(self._token_starts, offset) - 1] if self.reading else offset

    def _sentence(self, word: int, anchor: int) -> Stretch:
        number = bisect_right(self._sentences, word)
        first, following = self._sentences[number - 1 : number + 1]
        return [self.tree.offset[first] - anchor, self.tree.end[following - 1] - anchor]


def _sentences(tree: Tree) -> list[int]:
    """The first word of each sentence, and lastly the number of words. No arc crosses from one to the next."""
    reaches = list(range(len(tree.head)))
    for word, head in enumerate(tree.head):
        if head > word:
            reaches[word] = max(reaches[word], head)
        else:
            reaches[head] = max(reaches[head], word)
    return [0, *(word + 1 for word, reach in enumerate(accumulate(reaches, max)) if reach == word)]
