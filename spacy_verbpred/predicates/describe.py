"""From a Doc's verbs to the records that are stored on it."""

from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from spacy.attrs import IDX
from spacy.tokens import Doc

from ..language.tree import Tree
from .entities import Entities
from .extract import Verb
from .happened import chances
from .names import restore_handles
from .phrases import Edges, extent
from .predicate import Stretch
from .referents import Resolver
from .senses import Fields, SenseFinder
from .types import ArgumentTypes

if TYPE_CHECKING:
    from ..encoder.reading import Reading


class Prediction(NamedTuple):
    """By the offset of the token that anchors each."""

    predicates: dict[int, list[Fields]]
    referents: dict[int, Stretch]


class Describer:
    def __init__(self, types: ArgumentTypes, senses: SenseFinder) -> None:
        self.types, self.senses = types, senses

    def of_parse(self, tree: Tree, verbs: list[Verb]) -> Prediction:
        writer, predicates = RecordWriter(tree, Entities(tree, self.types)), {}
        for verb in verbs:
            anchor = tree.offset[verb.kernel.verb]
            predicates[anchor] = writer.records(verb, self.senses.by_types(tree, verb), anchor)
        return Prediction(predicates, {})

    def of_reading(self, doc: Doc, reading: "Reading", verbs: list[Verb]) -> Prediction:
        tree, prediction = reading.tree, Prediction({}, {})
        restore_handles(tree, doc)
        entities = Entities(tree, self.types, reading)
        writer, token_starts, sentences = RecordWriter(tree, entities), doc.to_array(IDX).tolist(), _sentences(tree)

        def anchor_of(word: int) -> int:
            """The encoder's word may start inside a token, as in "I'M"."""
            return token_starts[bisect_right(token_starts, tree.offset[word]) - 1]

        for pronoun, referent in Resolver(entities).referents(reading.antecedents):
            anchor = anchor_of(pronoun)
            prediction.referents[anchor] = writer.stretch(referent.first, referent.last, anchor)
        for verb in verbs:
            word = verb.kernel.verb
            anchor, following = anchor_of(word), bisect_right(sentences, word)
            sentence = writer.stretch(sentences[following - 1], sentences[following] - 1, anchor)
            records = writer.records(verb, self.senses.in_context(verb, reading), anchor)
            for record, chance in zip(records, chances(tree, verb, reading.happened[word]), strict=True):
                record["p_happened"], record["sentence"] = chance, sentence
            prediction.predicates.setdefault(anchor, []).extend(records)
        return prediction


class RecordWriter:
    """Turns one tree's word numbers into distances from an anchor, in characters."""

    def __init__(self, tree: Tree, entities: Entities) -> None:
        self.tree, self.entities = tree, entities
        self._edges: Edges = {}

    def records(self, verb: Verb, senses: list[Fields], anchor: int) -> list[Fields]:
        """Each has the fields of a `Record`. Building one first would cost a tenth of the fast method's time."""
        kernel = verb.kernel
        modality, is_main = kernel.modality, self.tree.head[kernel.verb] == kernel.verb
        records, described = [], None
        subject = subject_span = subject_entity = None
        for typed, sense in zip(verb.typed, senses):  # noqa: B905
            if typed.subject != described:
                described = typed.subject
                subject, subject_span, subject_entity = self._argument(described, anchor)
            target, object_span, object_entity = self._argument(typed.object, anchor)
            record = {
                "subject": subject,
                "object": target,
                "lemma": kernel.lemma,
                "preposition": typed.preposition,
                "negated": typed.negated,
                "passive": kernel.passive,
                "modality": modality,
                "mood": kernel.mood,
                "main": is_main,
                "subject_type": typed.subject_type,
                "object_type": typed.object_type,
                "subject_span": subject_span,
                "object_span": object_span,
                "subject_entity": subject_entity,
                "object_entity": object_entity,
                **sense,
            }
            records.append(record)
        return records

    def stretch(self, first: int, last: int, anchor: int) -> Stretch:
        return [self.tree.offset[first] - anchor, self.tree.end[last] - anchor]

    def _argument(self, word: int | None, anchor: int) -> tuple[int | None, Stretch | None, str | None]:
        """Its distance, its phrase and its entity."""
        if word is None:
            return None, None, None
        first, last = extent(self.tree, word, self._edges)
        return self.tree.offset[word] - anchor, self.stretch(first, last, anchor), self.entities.of(word)


def _sentences(tree: Tree) -> list[int]:
    """The first word of each sentence, and lastly the number of words. No arc crosses from one to the next."""
    reaches = list(range(len(tree.head)))
    for word, head in enumerate(tree.head):
        if head > word:
            reaches[word] = max(reaches[word], head)
        else:
            reaches[head] = max(reaches[head], word)
    return [0, *(word + 1 for word, reach in enumerate(accumulate(reaches, max)) if reach == word)]
