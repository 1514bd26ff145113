"""`Predicate`, and the attributes that wrap a Doc's records in it."""

from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, Token

from ..storage import records
from .signatures import slot, written

RECORDS = "predicate_records"


def _field(name: str) -> Any:
    return property(lambda self: self._record[name])


class Predicate:
    """One verb with one subject and one object."""

    __slots__ = ("_doc", "_record", "start")

    lemma: str = _field("lemma")
    preposition: str | None = _field("preposition")
    negated: bool = _field("negated")
    passive: bool = _field("passive")
    modality: str | None = _field("modality")
    subject_type: str | None = _field("subject_type")
    object_type: str | None = _field("object_type")
    sense: str | None = _field("sense")
    cluster: int | None = _field("cluster")
    label: str | None = _field("label")
    coarse_cluster: int | None = _field("coarse_cluster")
    coarse_label: str | None = _field("coarse_label")
    match: str = _field("match")
    table: str = _field("table")

    def __init__(self, doc: Doc, offset: int, record: dict[str, Any]) -> None:
        self._doc, self._record = doc, record
        self.start = offset  # of the verb, in characters

    @property
    def verb(self) -> Token:
        verb = records.token_at(self._doc, self.start)
        assert verb is not None  # records are read only from within the Doc
        return verb

    @property
    def subject(self) -> Token | None:
        return self._argument("subject")

    @property
    def object(self) -> Token | None:
        return self._argument("object")

    @property
    def typed_verb(self) -> str:
        slots = (slot(self._record[role] is not None, self._record[f"{role}_type"]) for role in ("subject", "object"))
        return written(self.lemma, self.preposition, *slots)

    @property
    def vector(self) -> np.ndarray | None:
        from .table import by_fingerprint

        if self.sense is None:
            return None
        table = by_fingerprint(self.table)
        return table.vectors[table.sense_numbers[self.sense]]

    def to_dict(self) -> dict[str, Any]:
        """Every attribute but the vector, as JSON values. Tokens are given by their text and its offset."""
        values: dict[str, Any] = {}
        for role in ("verb", "subject", "object"):
            token = getattr(self, role)
            values |= (
                {role: None, f"{role}_start": None} if token is None else {role: token.text, f"{role}_start": token.idx}
            )
        return values | {"typed_verb": self.typed_verb} | {k: v for k, v in self._record.items() if k not in values}

    def _argument(self, role: str) -> Token | None:
        distance = self._record[role]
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


def register(*, force: bool) -> None:
    records.extend(Token, {RECORDS: None, "predicate": main_predicate}, force)
    records.extend(Span, {"predicates": predicates_in}, force)
    records.extend(Doc, {"predicates": predicates_in}, force)
