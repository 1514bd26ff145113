"""Which spellings, across texts, name one entity. Where two readings are plausible, the spellings stay apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeVar

from ..language.inflection import singular
from ..language.words import word_set
from ..predicates import table as tables
from .acts import Kind

Item = TypeVar("Item")

HONORIFICS = word_set("mr ms miss dr sir dame")
WIVES = word_set("mrs lady")  # "Mrs. Obama" isn't the one Obama whom the corpus names in full
TITLES = HONORIFICS | WIVES | word_set(
    "president minister chancellor premier secretary senator sen representative rep congressman congresswoman governor "
    "gov mayor ambassador chairman chairwoman speaker leader judge justice general gen admiral colonel col captain "
    "capt lieutenant sergeant sgt officer professor prof reverend rev bishop pope lord king queen prince princess"
)  # fmt: skip
TRADES = word_set(  # and other nouns for people that are common surnames
    "archer baker barber brewer butler carpenter carter chandler cook cooper dean farmer fisher fletcher fowler "
    "freeman gardner hunter knight marshall mason miller page palmer porter potter shepherd singer skinner smith "
    "tanner thatcher turner walker ward weaver wheeler wright"
)
GENERATIONS = word_set("jr sr ii iii iv")
COMPANY_ENDINGS = word_set("inc incorporated corp corporation co ltd limited llc plc")
LINKS = word_set("of and for the on")
# Two letters are the initials of too many names to be matched by rule.
INITIALS = {"us": "unitedstates", "usa": "unitedstates", "unitedstatesofamerica": "unitedstates",
            "uk": "unitedkingdom", "un": "unitednations", "eu": "europeanunion", "ussr": "sovietunion"}  # fmt: skip
SHORTEST_INITIALS = 3
_SEPARATORS = re.compile(r"(?:[\s,_\-‐-―@]|(?<!\w)#|\.(?!\d))+")
_PEOPLES = re.compile("(ican|ian|..ean|ese|ist|muslim|jew|arab)s?$")
_IGNORED = re.compile("[\u0300-\u036f\u200b-\u200d\ufeff]|['’]s$|['’]")


class Merge(NamedTuple):
    entity: str
    reason: str | None


@dataclass(eq=False)
class Name:
    """The spellings that differ only in case, accents and punctuation."""

    spelling: str
    words: list[str]
    kind: Kind | None
    count: int
    joined: "Name | None" = field(default=None, repr=False)
    reason: str | None = None

    @property
    def root(self) -> "Name":
        return self.joined.root if self.joined else self

    def join(self, other: "Name", reason: str) -> None:
        if self.joined is None and other.root is not self:
            self.joined, self.reason = other, reason


def merges(mentions: Mapping[str, Counter[Kind | None]], own: Mapping[str, str]) -> dict[str, Merge]:
    """Each spelling's entity. `mentions` counts the kinds that it was typed as, and `own` outranks the rules."""
    names = _by_form(mentions)
    proper = [name for name in dict.fromkeys(names.values()) if not name.spelling.islower() and name.words]
    _join_people([name for name in proper if name.kind == "person"])
    _join_bodies([name for name in proper if name.kind != "person" or len(name.words) == 1])
    steps = {s: (name.joined or name).spelling if s == name.spelling else name.spelling for s, name in names.items()}
    # An entry in another letter case holds too, unless it is a spelling in its own right.
    loosely = {spelling.casefold(): entity for spelling, entity in own.items() if spelling not in names}
    chosen = {s: loosely[s.casefold()] for s in names if s.casefold() in loosely} | dict(own)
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
    names = {}
    for spellings in _grouped(mentions, lambda spelling: "".join(_words(spelling)) or spelling):
        capitalised = _kind(mentions[spelling] for spelling in spellings if not spelling.islower())
        # An apple isn't Apple, while the congress is Congress.
        nouns = [
            s for s in spellings if s.islower() and capitalised and _kind([mentions[s]]) not in (None, capitalised)
        ]
        for same in filter(None, [nouns, [spelling for spelling in spellings if spelling not in nouns]]):
            best = min(same, key=lambda s: (bool(re.search("[@#_]", s)), -mentions[s].total(), s.isupper(), s))
            counts = [mentions[spelling] for spelling in same]
            names |= dict.fromkeys(same, Name(best, _words(best), _kind(counts), sum(map(Counter.total, counts))))
    return names


def _join_people(people: list[Name]) -> None:
    people = [person for person in people if not _is_role(person.words[-1])]
    first_names = {untitled[0] for person in people if len(untitled := _untitled(person)) > 1}
    for family in _grouped(people, lambda person: _untitled(person)[-1]):
        family.sort(key=lambda person: (bool(_titles(person)), -person.count, person.spelling))
        in_full = [person for person in family if len(_untitled(person)) > 1 and WIVES.isdisjoint(_titles(person))]
        for namesakes in _grouped(in_full, lambda person: _untitled(person)[0]):
            # "George Bush" may be either of two, and then joins neither.
            middles = _grouped(namesakes, lambda person: "".join(word[0] for word in _untitled(person)[1:-1]))
            is_one = sum(len(_untitled(same[0])) > 2 for same in middles) <= 1
            for same in [namesakes] if is_one else middles:
                for person in same[1:]:
                    person.join(same[0], "title" if _titles(person) else "middle name")
        titles = {titles[-1] for person in family if (titles := _titles(person))}
        offices = {title[:3] for title in titles - HONORIFICS - WIVES}  # "Sen." is "Senator"
        has_two_bearers = (
            len({person.root for person in in_full}) > 1
            or len(offices) > 1
            or ("mr" in titles and not titles.isdisjoint({"ms", "miss", *WIVES}))
            or _untitled(family[0])[-1] in first_names
        )
        short = [person for person in family if len(_untitled(person)) == 1 and WIVES.isdisjoint(_titles(person))]
        for person in [] if has_two_bearers else short:
            person.join((in_full or short)[0], "surname" if in_full else "title")


def _join_bodies(bodies: list[Name]) -> None:
    by_key = {"".join(body.words): body for body in bodies}
    for companies in _grouped(bodies, lambda body: "".join(_without_ending(body.words))):
        companies.sort(key=lambda body: (len(body.words), -body.count, body.spelling))
        for company in companies[1:]:
            if companies[0].kind == "group" and company.kind == "group":
                company.join(companies[0], "company ending")
    for same in _grouped([key for key in by_key if key in INITIALS], INITIALS.get):
        in_full = by_key.get(INITIALS[same[0]]) or by_key[max(sorted(same), key=lambda key: by_key[key].count)]
        for key in same:
            by_key[key].join(in_full, "initials")
    spelled_out = [body for body in bodies if body.kind == "group" and len(_initials(body)) >= SHORTEST_INITIALS]
    for candidates in _grouped(spelled_out, _initials):
        short = by_key.get(_initials(candidates[0]))
        if (
            short
            and short.spelling.isupper()
            and short.kind in ("group", None)
            and len({c.root for c in candidates}) == 1
        ):
            short.join(candidates[0], "initials")


def _words(spelling: str) -> list[str]:
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", spelling).casefold()).replace("&", " and ")
    words = _SEPARATORS.sub(" ", plain).split()
    return words[1:] if words[:1] == ["the"] else words


def _kind(counts: Iterable[Counter[Kind | None]]) -> Kind | None:
    total: Counter[Kind | None] = sum(counts, Counter())
    return max(sorted(filter(None, total)), key=total.__getitem__, default=None)


def _titles(person: Name) -> list[str]:
    """The words up to the last title: all but "Gore" in "Vice President Gore"."""
    return person.words[: max((i for i, word in enumerate(person.words[:-1], 1) if word in TITLES), default=0)]


def _untitled(person: Name) -> list[str]:
    words = person.words[len(_titles(person)) :]
    return [*words[:-2], " ".join(words[-2:])] if words[-1] in GENERATIONS else words


def _is_role(word: str) -> bool:
    """Such a word is short for no longer name: not "Americans" for "African Americans", nor "Secretary"."""
    is_noun = not {word, singular(word)}.isdisjoint(_nouns_for_people())
    return word in TITLES or bool(_PEOPLES.search(word)) or (is_noun and word.removesuffix("s") not in TRADES)


@cache
def _nouns_for_people() -> frozenset[str]:
    table = tables.load()
    return frozenset(w for name, nouns in table.table["nouns"].items() if table.broad[name] == "person" for w in nouns)


def _without_ending(words: list[str]) -> list[str]:
    return words[:-1] if len(words) > 1 and words[-1] in COMPANY_ENDINGS else words


def _initials(body: Name) -> str:
    return "".join(word[0] for word in body.words if word not in LINKS)


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())
