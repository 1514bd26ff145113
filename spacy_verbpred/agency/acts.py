"""A Doc's acts: each verb that counts, with the entities that do it and those that it is done to."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, Literal, NamedTuple, get_args

from spacy.attrs import IS_PUNCT, IS_SPACE
from spacy.tokens import Doc

from ..errors import InputError
from ..language.words import word_set
from ..predicates.predicate import RECORDS, Predicate, predicates_in
from ..predicates.signatures import lineage
from ..predicates.table import PredicateTable
from ..storage import records
from .parsed import entity_by_parse, happened_by_parse

Happened = Literal["yes", "no", "any"]
Kind = Literal["person", "group", "place", "thing"]

LIKELY = 0.5
KINDS: dict[str, Kind] = {"person": "person", "group": "group", "building": "thing", "place": "place"}
NO_ENTITIES = word_set("clause quality quantity time reference")  # types, with those below them
# "Shouted at the driver" is done to the driver. "Arrived at noon" and "went with a friend" are done to nobody.
TOWARDS = word_set("to at on upon against")


class Party(NamedTuple):
    spelling: str
    kind: Kind | None
    preposition: str | None


class Act(NamedTuple):
    start: int  # of the verb, in characters
    verb: str
    preposition: str | None  # that of its main predicate
    idiom: str | None
    sense: str | None
    label: str
    subjects: list[Party]
    objects: list[Party]


class Account(NamedTuple):
    """What one text says. It holds plain values, so that it can leave a worker or wait on disk."""

    words: int
    table: str | None
    acts: list[Act]

    @classmethod
    def from_json(cls, values: list[Any]) -> "Account":
        words, table, acts = values
        made = [
            Act._make([*verb, list(map(Party._make, subjects)), list(map(Party._make, objects))])
            for *verb, subjects, objects in acts
        ]
        return cls(words, table, made)


def account(doc: Doc, happened: Happened = "yes", coarse: bool = False) -> Account:
    if happened not in get_args(Happened):
        raise InputError(f'happened is "yes", "no" or "any", and not {happened!r}.')
    predicates = predicates_in(doc)
    # To be something is not to act, and "be" would head every table.
    doing = (each for each in predicates if each.lemma != "be")
    counted = (each for each in doing if happened == "any" or _happened(each) == (happened == "yes"))
    acts = (_act(list(same_verb), coarse) for _, same_verb in groupby(counted, lambda each: each.start))
    words = int((doc.to_array([IS_PUNCT, IS_SPACE]).sum(axis=1) == 0).sum())
    return Account(words, predicates[0].table if predicates else None, [a for a in acts if a.subjects or a.objects])


def annotated(docs: Any) -> Iterator[Doc]:
    """A Doc that `verb_predicate` never saw would pass for one in which nobody does anything."""
    for number, doc in enumerate([docs] if isinstance(docs, Doc | str) else docs):
        if not isinstance(doc, Doc):
            raise InputError(f"Actors are counted in Docs, not in {type(doc).__name__}. Pass nlp.pipe(texts).")
        if len(doc) and not records.written(doc, RECORDS):
            raise InputError(
                f'Doc {number} has no predicates. Annotate it after nlp.add_pipe("verb_predicate"), '
                "and store it with DocBin(store_user_data=True)."
            )
        yield doc


def _happened(predicate: Predicate) -> bool:
    if predicate.negated:
        return False
    return happened_by_parse(predicate) if predicate.p_happened is None else predicate.p_happened >= LIKELY


def _act(predicates: list[Predicate], coarse: bool) -> Act:
    main = predicates[0]
    subjects = dict.fromkeys(party for each in predicates if (party := _party(each, "subject")))
    targets = (_party(each, "object") for each in predicates)
    objects = dict.fromkeys(party for party in targets if party and _is_acted_on(party))
    label = (main.coarse_label if coarse else main.label) or main.lemma
    idiom = main.idiom.idiom if main.idiom else None
    return Act(main.start, main.lemma, main.preposition, idiom, main.sense, label, list(subjects), list(objects))


def _party(predicate: Predicate, role: str) -> Party | None:
    types = _lineages().get(getattr(predicate, f"{role}_type"), ())
    spelling = getattr(predicate, f"{role}_entity")
    if spelling is None and predicate.mood is None and NO_ENTITIES.isdisjoint(types):
        spelling = entity_by_parse(getattr(predicate, role))
    if spelling is None or not NO_ENTITIES.isdisjoint(set(types) - {"reference"}):
        return None
    known = types and "reference" not in types
    kind = next((KINDS[name] for name in types if name in KINDS), "thing" if known else None)
    return Party(spelling, kind, predicate.preposition if role == "object" else None)


def _is_acted_on(party: Party) -> bool:
    is_animate = party.kind in ("person", "group")
    return party.preposition in (None, "against") or (party.preposition in TOWARDS and is_animate)


@cache
def _lineages() -> dict[str, tuple[str, ...]]:
    parents = PredicateTable.load().table["types"]
    return {name: tuple(lineage(name, parents)) for name in parents}
