"""`Predicate`, and the attributes that wrap a Doc's records in it."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from spacy.tokens import Doc, Span, Token

from ..storage import records
from .signatures import slots, written

if TYPE_CHECKING:
    from ..idioms.idiom import Idiom

RECORDS, REFERENTS = "predicate_records", "referent_record"
COLUMNS = [
    *("verb", "verb_start", "subject", "subject_start", "object", "object_start", "lemma", "preposition"),
    *("negated", "passive", "modality", "subject_type", "object_type", "typed_verb", "sense"),
    *("cluster", "label", "coarse_cluster", "coarse_label", "match", "table"),
    *("synset", "p_happened", "mood", "subject_span", "object_span", "subject_entity", "object_entity", "idiom"),
]
Stretch = Sequence[int]  # where it starts and ends


class Record(NamedTuple):
    """A verb's token anchors a list of these. Positions are distances from it, in characters."""

    subject: int | None
    object: int | None
    lemma: str
    preposition: str | None
    negated: bool
    passive: bool
    modality: str | None
    subject_type: str | None
    object_type: str | None
    sense: str | None
    cluster: int | None
    label: str | None
    coarse_cluster: int | None
    coarse_label: str | None
    match: str
    table: str
    synset: str | None = None
    p_happened: float | None = None
    mood: str | None = None
    subject_span: Stretch | None = None
    object_span: Stretch | None = None
    subject_entity: str | None = None
    object_entity: str | None = None
    main: bool | None = None
    sentence: Stretch | None = None  # the encoder's, for a Doc that has none of its own
    idiom: str | None = None
    idiom_start: int | None = None
    literal: dict[str, Any] | None = None  # the values that the idiom replaced


def _field(name: str) -> Any:
    return property(attrgetter(f"_record.{name}"))


class Predicate:
    """One verb with one subject and one object."""

    __slots__ = ("_doc", "_record", "start")

    lemma: str = _field("lemma")
    preposition: str | None = _field("preposition")
    negated: bool = _field("negated")
    passive: bool = _field("passive")
    modality: str | None = _field("modality")
    mood: str | None = _field("mood")
    p_happened: float | None = _field("p_happened")
    subject_type: str | None = _field("subject_type")
    object_type: str | None = _field("object_type")
    subject_entity: str | None = _field("subject_entity")
    object_entity: str | None = _field("object_entity")
    synset: str | None = _field("synset")
    sense: str | None = _field("sense")
    cluster: int | None = _field("cluster")
    label: str | None = _field("label")
    coarse_cluster: int | None = _field("coarse_cluster")
    coarse_label: str | None = _field("coarse_label")
    match: str = _field("match")
    table: str = _field("table")

    def __init__(self, doc: Doc, offset: int, record: dict[str, Any]) -> None:
        self._doc, self._record = doc, records.unpack(Record, record)
        self.start = offset  # of the verb, in characters

    @property
    def verb(self) -> Token:
        verb = records.token_at(self._doc, self.start)
        assert verb is not None  # records are read only from within the Doc
        return verb

    @property
    def subject(self) -> Token | None:
        return self._token(self._record.subject)

    @property
    def object(self) -> Token | None:
        return self._token(self._record.object)

    @property
    def subject_span(self) -> Span | None:
        return _span(self._doc, self.start, self._record.subject_span)

    @property
    def object_span(self) -> Span | None:
        return _span(self._doc, self.start, self._record.object_span)

    @property
    def sentence(self) -> Span:
        """The Doc's own sentence, or the one that the encoder found where the pipeline marks none."""
        doc, verb = self._doc, self.verb
        # Not `has_annotation`, which would scan a whole book for each of its predicates.
        marks = doc[max(verb.i, 1) : verb.i + 3]
        if marks and all(token.is_sent_start is None for token in marks):
            if found := _span(doc, self.start, self._record.sentence):
                return found
            if not doc.has_annotation("SENT_START"):
                return doc[:]
        return verb.sent

    @property
    def main(self) -> bool:
        """Whether its verb is the root of its sentence."""
        return self.verb.dep_ == "ROOT" if self._record.main is None else self._record.main

    @property
    def idiom(self) -> "Idiom | None":
        from ..idioms.idiom import idioms

        first = self._token(self._record.idiom_start)
        uses = [] if first is None else idioms(self._doc[first.i : first.i + 1])
        return next((use for use in uses if use.idiom == self._record.idiom), None)

    @property
    def typed_verb(self) -> str:
        record = self._record
        signature = slots(record.subject, record.subject_type, record.object, record.object_type)
        return written(self.lemma, self.preposition, *signature)

    @property
    def vector(self) -> np.ndarray | None:
        from .table import by_fingerprint

        if self.sense is None:
            return None
        table = by_fingerprint(self.table)
        return table.vectors[table.sense_numbers[self.sense]]

    def to_dict(self) -> dict[str, Any]:
        """The `COLUMNS`, as JSON values. Tokens are given by their text and its offset, and phrases by their text."""
        values = self._record._asdict() | {"typed_verb": self.typed_verb}
        for role, token in ("verb", self.verb), ("subject", self.subject), ("object", self.object):
            values[role], values[f"{role}_start"] = (None, None) if token is None else (token.text, token.idx)
        for name, span in ("subject_span", self.subject_span), ("object_span", self.object_span):
            values[name] = None if span is None else span.text
        return {name: values[name] for name in COLUMNS}

    def _token(self, distance: int | None) -> Token | None:
        return None if distance is None else records.token_at(self._doc, self.start + distance)

    def __eq__(self, other: Any) -> bool:
        same_place = isinstance(other, Predicate) and self._doc is other._doc and self.start == other.start
        return same_place and self._record == other._record

    def __hash__(self) -> int:
        return hash((id(self._doc), self.start))

    def __repr__(self) -> str:
        verb = " ".join(filter(None, ["not" if self.negated else None, self.lemma, self.preposition]))
        return f"Predicate({self.subject}, {verb}, {self.object})"


def predicates_in(where: Doc | Span | Token) -> list[Predicate]:
    doc = where.doc
    return [Predicate(doc, offset, record) for offset, found in records.read(where, RECORDS) for record in found]


def main_predicate(token: Token) -> Predicate | None:
    for offset, found in records.read(token, RECORDS):
        return Predicate(token.doc, offset, found[0])
    return None


def referent(token: Token) -> Span | None:
    for offset, stretch in records.read(token, REFERENTS):
        return _span(token.doc, offset, stretch)
    return None


def _span(doc: Doc, anchor: int, stretch: Stretch | None) -> Span | None:
    """None too if the Doc was cut from a larger one that had it."""
    if stretch is None:
        return None
    start, end = anchor + stretch[0], anchor + stretch[1]
    span = doc.char_span(start, end, alignment_mode="expand") if start >= 0 else None
    return span if span and span.end_char >= end else None


def register() -> None:
    records.extend(Token, {RECORDS: None, REFERENTS: None, "predicate": main_predicate, "referent": referent})
    records.extend(Span, {"predicates": predicates_in})
    records.extend(Doc, {"predicates": predicates_in})
