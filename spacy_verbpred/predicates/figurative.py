"""A figurative idiom gives its verb the sense of its meaning: "spill the beans" is to reveal."""

from typing import Any

from spacy.tokens import Doc

from ..idioms import idiom
from ..storage import records
from .predicate import RECORDS
from .senses import sense_fields
from .table import PredicateTable


def link_idioms(doc: Doc) -> None:
    """Both components call this last, so their order doesn't matter, and either may run again."""
    if not (records.written(doc, idiom.RECORDS) and records.written(doc, RECORDS)):
        return
    stored = dict(records.read(doc, RECORDS))
    by_verb = {verb: _unlinked(found) for verb, found in stored.items()}
    for start, use in records.read(doc, idiom.RECORDS):
        if use["label"] == "figurative":
            own_words = {start + distance for distance in use.get("words", ())}
            for verb in own_words.intersection(by_verb):
                by_verb[verb] = [_linked(record, verb, use, start, own_words) for record in _unlinked(by_verb[verb])]
    if by_verb != stored:
        records.write(doc, RECORDS, by_verb)


def _unlinked(found: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [record | record["literal"] for record in found] if found[0].get("literal") else found


def _linked(record: dict[str, Any], verb: int, use: dict[str, Any], start: int, own_words: set[int]) -> dict[str, Any]:
    changes: dict[str, Any] = {"idiom": use["idiom"], "idiom_start": start - verb}
    for role in ("subject", "object"):
        if record[role] is not None and verb + record[role] in own_words:
            changes |= {f"{role}_type": None, f"{role}_entity": None}
    table = PredicateTable.loaded(record["table"]) if use["synset"] and use["verb"] == verb - start else None
    if table and (sense := table.sense_of_synset(use["synset"])) is not None:
        changes |= sense_fields(table, sense, "idiom", use["synset"])
    return record | changes | {"literal": {name: record.get(name) for name in [*changes, "literal"]}}
