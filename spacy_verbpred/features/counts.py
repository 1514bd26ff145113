"""What each group of features counts in a Doc."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from spacy.tokens import Doc

from ..fragments.attributes import completions, is_fragment, surprisals
from ..idioms.idiom import idioms
from ..predicates.predicate import RECORDS, Predicate
from ..predicates.table import PredicateTable
from ..storage import records

GROUPS = ("clusters", "coarse", "arguments", "senses", "polarity", "entities", "idioms", "surprisal")
BITS_A_BAND, LAST_BAND = 2, 20
HAPPENED = ("no", "maybe", "yes")  # by thirds of the chance
POLARITIES = {-1: "negative", 1: "positive"}
Feature = tuple[str, str]  # its group and its name


@dataclass(frozen=True)
class Counts:
    groups: dict[str, Counter[str]]
    senses: list[str]  # for the mean vector
    tables: set[str]


@dataclass(frozen=True)
class Counting:
    table: PredicateTable
    literally: bool = False  # whether the verb of a figurative idiom keeps its own sense

    def __call__(self, doc: Doc) -> Counts:
        predicates = [
            Predicate(doc, offset, record | record["literal"] if self.literally and record.get("literal") else record)
            for offset, found in records.read(doc, RECORDS)
            for record in found
        ]
        # A verb with several predicates counts once for each thing that they share.
        shared = dict.fromkeys((p.start, feature) for p in predicates for feature in self._of_predicate(p))
        groups: dict[str, Counter[str]] = {group: Counter() for group in GROUPS}
        for _, (group, name) in shared:
            groups[group][name] += 1
        if polarities := sorted(set(filter(None, map(self._polarity, predicates)))):
            groups["polarity"][f"all verbs={'+'.join(polarities)}"] = 1
        if not predicates and not all(token.is_space for token in doc):
            groups["arguments"]["no predicate"] = 1
        groups["idioms"].update(_of_idioms(doc))
        groups["surprisal"].update(_of_sentences(doc))
        return Counts(groups, [p.sense for p in predicates if p.sense], {p.table for p in predicates})

    def _of_predicate(self, predicate: Predicate) -> Iterator[Feature]:
        subject = predicate.subject_type or ("none" if predicate.subject is None else None)
        target = "oblique" if predicate.preposition else "object"
        roles = {role: name for role, name in [("subject", subject), (target, predicate.object_type)] if name}
        arguments = [f"{role}={self._broad(name)}" for role, name in roles.items()]
        crossings = arguments + ["negated"] * predicate.negated + ["passive"] * predicate.passive
        names = [*(f"{role}={name}" for role, name in roles.items()), "|".join(arguments), *crossings]
        if subject and predicate.main:
            names.append(f"main clause|subject={subject}")
        names += _of_stance(predicate, arguments[0] if subject else None)
        yield from (("arguments", name) for name in names if name)
        for role, entity in ("subject", predicate.subject_entity), (target, predicate.object_entity):
            if entity:
                yield "entities", f"{role}:{entity}"
        if predicate.sense is None:
            return
        yield "senses", f"sense={predicate.sense}" + "|negated" * predicate.negated
        for group, label in (("clusters", str(predicate.label)), ("coarse", f"coarse:{predicate.coarse_label}")):
            yield group, label
            yield from (("arguments", f"{label}|{crossing}") for crossing in crossings)
        if polarity := self._polarity(predicate):
            clause = [predicate.mood, "main clause" * predicate.main, "negated" * predicate.negated]
            yield "polarity", f"verb={polarity}"
            yield from (("polarity", f"verb={polarity}|{name}") for name in [*arguments, *clause] if name)

    def _polarity(self, predicate: Predicate) -> str | None:
        """Its sense's, or the opposite if it is negated."""
        sense = self.table.sense_numbers.get(predicate.sense or "")
        own = 0 if sense is None else self.table.polarities[sense]
        return POLARITIES.get(-own if predicate.negated else own)

    def _broad(self, name: str) -> str:
        return name if name == "self" else self.table.broad.get(name, name)


def _of_stance(predicate: Predicate, subject: str | None) -> Iterator[str]:
    if predicate.modality:
        yield from ("modal", f"modality={predicate.modality}")
    if predicate.mood in ("question", "command"):
        yield predicate.mood
    if predicate.p_happened is not None:
        yield (happened := f"happened={HAPPENED[min(int(predicate.p_happened * 3), 2)]}")
        if subject:
            yield f"{happened}|{subject}"


def _of_idioms(doc: Doc) -> Iterator[str]:
    for use in idioms(doc):
        yield from (f"idiom={use.idiom}|{use.label}", f"idiom|{use.label}")
        if use.label == "figurative" and use.polarity:
            yield f"idiom|{POLARITIES[use.polarity]}"
        if use.label == "figurative" and use.register not in (None, "neutral"):
            yield f"idiom|{use.register}"


def _of_sentences(doc: Doc) -> Iterator[str]:
    context = {start: bits[1] for start, bits in surprisals(doc).items()}
    for sentence in doc.sents if context else ():
        if bits := [value for token in sentence if (value := context.get(token.idx)) is not None]:
            yield _band(fmean(bits))
            if is_fragment(sentence):
                yield "fragment"
                if any(completion.text for completion in completions(sentence)):
                    yield "fragment|answer"


def _band(bits: float) -> str:
    low = min(int(bits // BITS_A_BAND) * BITS_A_BAND, LAST_BAND)
    return f"surprisal={low}+" if low == LAST_BAND else f"surprisal={low}-{low + BITS_A_BAND}"
