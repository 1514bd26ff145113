"""What third-person pronouns stand for, from the encoder's chances for each earlier word."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..language import words
from ..language.tree import ids
from .entities import Entities
from .phrases import PROPER, arguments, extent

HE, SHE, IT, THEY = range(4)
OPPOSITE = {HE: SHE, SHE: HE}
CLASSES = {
    number: kind
    for kind, members in enumerate([words.MASCULINE, words.FEMININE, words.NEUTER, words.THIRD_PLURAL])
    for number in ids(members)
}
NOMINAL, PLURAL, OBJECT_FORMS = ids("NOUN PROPN NUM"), ids("NNS NNPS"), ids("him her it them")
SUBJECTS, OBJECTS = ids("nsubj nsubjpass"), ids("dobj dative")
SURE = 0.4  # the chance that an entity must reach
SURE_OF_IT = 0.6
UNLIKELY = 0.15  # what is left of a chance that goes against gender, number or grammar
DOUBT = 0.05  # added to all entities' chances together, so that the best of a few poor ones isn't sure
TRUST, FADING, SALIENT = 0.4, 0.5, 1.8  # fitted on half of the dev data
KEPT = 4  # entities for each pronoun, which keeps the cost linear


class Referent(NamedTuple):
    entity: str
    first: int  # word of its name or phrase
    last: int


class Chance(NamedTuple):
    total: float
    mention: int  # the likeliest of the entity's


class Resolver:
    """Takes pronouns in text order. A chance that falls on an earlier pronoun passes on to that one's entities."""

    def __init__(self, entities: Entities) -> None:
        self.tree, self.entities = entities.tree, entities
        self._chances: dict[int, dict[str, Chance]] = {}
        self._uses: defaultdict[str, Counter[int]] = defaultdict(Counter)  # of each class of pronoun, for each entity

    def referents(self, antecedents: Mapping[int, Sequence[tuple[int, float]]]) -> Iterator[tuple[int, Referent]]:
        """For each pronoun that is sure enough. The entities learn of it too."""
        for pronoun, earlier in antecedents.items():
            kind = CLASSES.get(self.tree.norm[pronoun], THEY)
            self._chances[pronoun] = chances = self._ranked(pronoun, kind, earlier)
            entity = next(iter(chances), None)
            if entity is not None and chances[entity].total >= (SURE_OF_IT if kind == IT else SURE):
                self.entities.resolved[pronoun] = entity
                self._uses[entity][kind] += 1
                yield pronoun, Referent(entity, *self._extent(chances[entity].mention, kind))

    def _ranked(self, pronoun: int, kind: int, earlier: Sequence[tuple[int, float]]) -> dict[str, Chance]:
        shares: defaultdict[str, list[Chance]] = defaultdict(list)
        for word, chance in self._tempered(pronoun, earlier):
            if word in self._chances:
                chance *= UNLIKELY if CLASSES.get(self.tree.norm[word], THEY) != kind else 1
                for entity, (total, mention) in self._chances[word].items():
                    shares[entity].append(Chance(chance * total, mention))
            elif name := self._entity(word, kind):
                shares[name].append(Chance(chance * (1 if self._agrees(word, kind) else UNLIKELY), word))
        totals = {
            entity: sum(part.total for part in parts) * (UNLIKELY if self._is_ruled_out(pronoun, kind, entity) else 1)
            for entity, parts in shares.items()
        }
        # "It" often stands for nothing, where the others nearly always stand for something.
        scale = 1 if kind == IT else 1 / (sum(totals.values()) + DOUBT)
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)[:KEPT]
        return {entity: Chance(totals[entity] * scale, max(shares[entity]).mention) for entity in ranked}

    def _tempered(self, pronoun: int, earlier: Sequence[tuple[int, float]]) -> list[tuple[int, float]]:
        """The encoder is too sure of itself, and makes too little of nearness and of subjects."""
        tree, weights = self.tree, {}
        for word, chance in earlier:
            if word in self._chances or tree.pos[word] in NOMINAL:
                weights[word] = chance**TRUST / (pronoun - word) ** FADING
                weights[word] *= SALIENT ** ((tree.dep[word] in SUBJECTS) + (word in self._chances))
        scale = sum(chance for word, chance in earlier if word in weights) / (sum(weights.values()) or 1)
        return [(word, weight * scale) for word, weight in weights.items()]

    def _entity(self, word: int, kind: int) -> str | None:
        return self.entities.of_group(word) if kind == THEY else self.entities.of(word)

    def _agrees(self, word: int, kind: int) -> bool:
        tag, is_a = self.tree.tag[word], self.entities.is_a
        is_name, is_plural = tag in PROPER, tag in PLURAL
        if kind == THEY:
            is_one_person = is_name and not is_plural and is_a(word, "person")
            return not is_one_person or len(arguments(self.tree, word)) > 1
        if is_plural and not is_name:
            return False
        return kind == IT or is_a(word, "agent") or (is_name and not is_a(word, "place"))

    def _is_ruled_out(self, pronoun: int, kind: int, entity: str) -> bool:
        """A woman isn't "he", and in "Tom hit him", Tom wasn't hit."""
        tree, uses = self.tree, self._uses.get(entity)
        if uses and kind in OPPOSITE and uses[OPPOSITE[kind]] > uses[kind]:
            return True
        if tree.norm[pronoun] not in OBJECT_FORMS or tree.dep[pronoun] not in OBJECTS:
            return False
        subject = tree.child(tree.head[pronoun], SUBJECTS)
        return subject is not None and self.entities.of(subject) == entity

    def _extent(self, mention: int, kind: int) -> tuple[int, int]:
        tree = self.tree
        members = arguments(tree, mention) if kind == THEY else [mention]
        if len(members) > 1:
            return extent(tree, mention)[0], extent(tree, max(members))[1]
        name = self.entities.core(mention)
        return self.entities.names.extent(name) if tree.tag[name] in PROPER else extent(tree, mention)
