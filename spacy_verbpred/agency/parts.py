"""The part that each entity has in an act, once names are merged."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .acts import Act
from .names import Merge


class Part(NamedTuple):
    entity: str
    role: str
    label: str
    verb: str  # as a reader would name it: "look at", "spill the beans"
    preposition: str | None
    others: list[str]  # the entities in the other role


def parts(act: Act, merges: Mapping[str, Merge]) -> Iterator[Part]:
    """An entity has a role once in each act, however often it is named there."""
    subjects = {merges[party.spelling].entity: act.preposition for party in act.subjects}
    objects = {merges[party.spelling].entity: party.preposition for party in act.objects}
    for role, entities, others in (("subject", subjects, objects), ("object", objects, subjects)):
        for entity, preposition in entities.items():
            # A recipient has "to" even where the text has none, as in "told him".
            shown = preposition if preposition in objects.values() and preposition != "to" else None
            verb = act.idiom or (f"{act.verb} {shown}" if shown else act.verb)
            yield Part(entity, role, act.label, verb, preposition, list(others))
