"""What third-person pronouns stand for, from the encoder's chances for each earlier word."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..language.tree import ids
from ..language.words import NEUTER, THIRD_PLURAL
from .entities import Entities
from .names import PROPER
from .phrases import arguments, extent

PLURAL, IT = ids(" ".join(THIRD_PLURAL)), ids(" ".join(NEUTER))
NOMINAL = ids("NOUN PROPN NUM")
SURE = 0.4  # the chance that an entity must reach
SURE_OF_IT = 0.5  # "it" often stands for nothing
KEPT = 4  # entities for each pronoun, which keeps the cost linear


class Referent(NamedTuple):
    entity: str
    first: int  # word of its name or phrase
    last: int


class Chance(NamedTuple):
    total: float
    mention: int  # the likeliest of the entity's


def referents(antecedents: Mapping[int, Sequence[tuple[int, float]]], entities: Entities) -> dict[int, Referent]:
    """For each pronoun that is sure enough. A chance that falls on an earlier pronoun passes on to its entities."""
    tree = entities.tree
    chances: dict[int, dict[str, Chance]] = {}
    found = {}
    for pronoun, earlier in antecedents.items():
        is_plural = tree.norm[pronoun] in PLURAL
        shares: defaultdict[str, list[Chance]] = defaultdict(list)
        for word, chance in earlier:
            if word in chances:
                for entity, (total, mention) in chances[word].items():
                    shares[entity].append(Chance(chance * total, mention))
            elif tree.pos[word] in NOMINAL and (name := entities.of_group(word) if is_plural else entities.of(word)):
                shares[name].append(Chance(chance, word))
        summed = {name: Chance(sum(part.total for part in parts), max(parts).mention) for name, parts in shares.items()}
        ranked = sorted(summed, key=summed.__getitem__, reverse=True)[:KEPT]
        chances[pronoun] = {name: summed[name] for name in ranked}
        if ranked and summed[ranked[0]].total >= (SURE_OF_IT if tree.norm[pronoun] in IT else SURE):
            found[pronoun] = Referent(ranked[0], *_extent(entities, summed[ranked[0]].mention, is_plural))
            entities.resolved[pronoun] = ranked[0]
    return found


def _extent(entities: Entities, mention: int, is_plural: bool) -> tuple[int, int]:
    tree = entities.tree
    members = arguments(tree, mention) if is_plural else [mention]
    if len(members) > 1:
        return extent(tree, mention)[0], extent(tree, max(members))[1]
    name = entities.core(mention)
    return entities.names.extent(name) if tree.tag[name] in PROPER else extent(tree, mention)
