"""Each spelling's entity: by its form, then by the rules for people and bodies, and last by the user's entries."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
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
    steps = {s: (name.joined or name).spelling if s == name.spelling else name.spelling for s, name in names.items()}
    # An entry in another letter case holds too, unless it is a spelling in its own right.
    loosely = {folded(spelling): entity for spelling, entity in own.items() if spelling not in names}
    chosen = {s: loosely[folded(s)] for s in names if folded(s) in loosely} | dict(own)
    steps |= chosen
    found = {}
    for spelling, name in names.items():
        entity = _followed(spelling, steps, chosen)
        reason = name.reason or (None if spelling == name.spelling else "spelling")
        found[spelling] = Merge(entity, reason if entity == name.root.spelling else "yours")
    return found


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
            best = min(same, key=lambda s: (bool(re.search("[@#_]", s)), -mentions[s].total(), s.isupper(), s))
            counts = [mentions[spelling] for spelling in same]
            names |= dict.fromkeys(same, Name(best, words_of(best), _kind(counts), sum(map(Counter.total, counts))))
    return names


def _is_noun(spelling: str) -> bool:
    """As against a name, which posts write in lower case too."""
    return is_lemma(singular(spelling.rpartition(" ")[2]), "noun")


def _kind(counts: Iterable[Counter[Kind | None]]) -> Kind | None:
    total: Counter[Kind | None] = sum(counts, Counter())
    return max(sorted(filter(None, total)), key=total.__getitem__, default=None)


def _differ(first: Kind | None, second: Kind | None) -> bool:
    """A nation is both a place and a group."""
    return bool(first and second) and first != second and {first, second} != {"place", "group"}
