"""Each spelling's entity: by its form, then by the rules for people and bodies, and last by the user's entries."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ...language.inflection import is_lemma, singular
from ..acts import Kind
from .bodies import join_bodies
from .name import Name, folded, grouped, words_of
from .people import join_people


class Merge(NamedTuple):
    entity: str
    reason: str | None


def merges(mentions: Mapping[str, Counter[Kind | None]], own: Mapping[str, str]) -> dict[str, Merge]:
    """Each spelling's entity. `mentions` counts the kinds that it was typed as, and `own` outranks the rules."""
    names = _by_form(mentions)
    proper = [name for name in dict.fromkeys(names.values()) if name.words and not _is_noun(name.spelling)]
    join_people([name for name in proper if name.kind == "person"])
    join_bodies([name for name in proper if name.kind != "person" or len(name.words) == 1])
    chosen = _own_entries(names, own)
    steps = {spelling: _next_spelling(spelling, name) for spelling, name in names.items()} | chosen
    found = {}
    for spelling, name in names.items():
        entity = _followed(spelling, steps, chosen)
        reason = name.reason or (None if spelling == name.spelling else "spelling")
        found[spelling] = Merge(entity, reason if entity == name.root.spelling else "yours")
    return found


def _own_entries(spellings: Collection[str], own: Mapping[str, str]) -> dict[str, str]:
    """An entry in another letter case holds too, unless it is a spelling in its own right."""
    loosely = {folded(spelling): entity for spelling, entity in own.items() if spelling not in spellings}
    return {spelling: loosely[folded(spelling)] for spelling in spellings if folded(spelling) in loosely} | dict(own)


def _next_spelling(spelling: str, name: Name) -> str:
    """A variant leads to its name's best spelling, and that one to the name that it joined."""
    return (name.joined or name).spelling if spelling == name.spelling else name.spelling


def _followed(spelling: str, steps: Mapping[str, str], chosen: Mapping[str, str]) -> str:
    """The end of the steps from a spelling. Where the user's lead back to one of ours, the user's name wins."""
    path = [spelling]
    while (step := steps.get(path[-1], path[-1])) not in path:
        path.append(step)
    circle = path[path.index(step) :]
    return min((chosen[each] for each in circle if each in chosen), default=step)


def _by_form(mentions: Mapping[str, Counter[Kind | None]]) -> dict[str, Name]:
    names: dict[str, Name] = {}
    for spellings in grouped(mentions, lambda spelling: "".join(words_of(spelling)) or spelling):
        capitalised = _kind(mentions[spelling] for spelling in spellings if not spelling.islower())
        # An apple isn't Apple, while the congress is Congress.
        lower = [spelling for spelling in spellings if spelling.islower() and _is_noun(spelling)]
        nouns = [spelling for spelling in lower if _differ(_kind([mentions[spelling]]), capitalised)]
        for same in filter(None, [nouns, [spelling for spelling in spellings if spelling not in nouns]]):
            names |= dict.fromkeys(same, _name(same, mentions))
    return names


def _name(spellings: list[str], mentions: Mapping[str, Counter[Kind | None]]) -> Name:
    """Its spelling is the commonest that isn't a handle or hashtag."""
    best = min(spellings, key=lambda s: (bool(re.search("[@#_]", s)), -mentions[s].total(), s.isupper(), s))
    counts = [mentions[spelling] for spelling in spellings]
    return Name(best, words_of(best), _kind(counts), sum(map(Counter.total, counts)))


def _is_noun(spelling: str) -> bool:
    """As against a name, which posts write in lower case too."""
    return is_lemma(singular(spelling.rpartition(" ")[2]), "noun")


def _kind(counts: Iterable[Counter[Kind | None]]) -> Kind | None:
    total: Counter[Kind | None] = sum(counts, Counter())
    return max(sorted(filter(None, total)), key=total.__getitem__, default=None)


def _differ(first: Kind | None, second: Kind | None) -> bool:
    """A nation is both a place and a group."""
    return bool(first and second) and first != second and {first, second} != {"place", "group"}
