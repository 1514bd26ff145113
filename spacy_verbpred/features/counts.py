"""What each group of features counts in a Doc."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean

from spacy.tokens import Doc

from ..fragments.attributes import surprisals
from ..predicates.predicate import Predicate

GROUPS = ("clusters", "coarse", "arguments", "senses", "idioms", "surprisal")
BITS_A_BAND, LAST_BAND = 2, 20


@dataclass(frozen=True)
class Counts:
    groups: dict[str, Counter[str]]
    senses: list[str]  # for the mean vector
    tables: set[str]


def count(doc: Doc, broad: Mapping[str, str]) -> Counts:
    """`broad` maps each argument type to the one that it is crossed as."""
    predicates: list[Predicate] = doc._.predicates
    # A verb with several predicates counts once for each thing that they share.
    found = dict.fromkeys((p.start, *feature) for p in predicates for feature in _of_predicate(p, broad))
    groups: dict[str, Counter[str]] = {group: Counter() for group in GROUPS}
    for _, group, name in found:
        groups[group][name] += 1
    for use in doc._.idioms:
        groups["idioms"].update([f"idiom={use.idiom}|{use.label}", f"idiom|{use.label}"])
    context = {start: bits[1] for start, bits in surprisals(doc).items()}
    for sentence in doc.sents:
        if bits := [value for token in sentence if (value := context.get(token.idx)) is not None]:
            groups["surprisal"].update([_band(fmean(bits))] + ["fragment"] * sentence._.is_fragment)
    return Counts(groups, [p.sense for p in predicates if p.sense], {p.table for p in predicates})


def _band(bits: float) -> str:
    low = min(int(bits // BITS_A_BAND) * BITS_A_BAND, LAST_BAND)
    return f"surprisal={low}+" if low == LAST_BAND else f"surprisal={low}-{low + BITS_A_BAND}"


def _of_predicate(predicate: Predicate, broad: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    subject = predicate.subject_type or ("none" if predicate.subject is None else None)
    if subject and predicate.verb.dep_ == "ROOT":
        yield "arguments", f"main clause|subject={subject}"
    roles = {"subject": subject, "oblique" if predicate.preposition else "object": predicate.object_type}
    crossings = [f"{role}={broad.get(name, name)}" for role, name in roles.items() if name]
    pair = "|".join(crossings)
    crossings += ["negated"] * predicate.negated + ["passive"] * predicate.passive
    yield from (("arguments", f"{role}={name}") for role, name in roles.items() if name)
    yield from (("arguments", name) for name in [pair, *crossings, "modal" if predicate.modality else ""] if name)
    if predicate.sense is None:
        return
    negation = "|negated" * predicate.negated
    yield "senses", f"sense={predicate.sense}{negation}"
    for group, label in (("clusters", str(predicate.label)), ("coarse", f"coarse:{predicate.coarse_label}")):
        yield group, label
        yield from (("arguments", f"{label}|{crossing}") for crossing in crossings)
