"""Which spellings, across texts, name one entity. Where two readings are plausible, the spellings stay apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, TypeVar

from ..language.inflection import is_lemma, singular
from ..language.words import word_set
from ..predicates import table as tables
from .acts import Kind

Item = TypeVar("Item")

HONORIFICS = word_set("mr ms miss dr sir dame")
WIVES = word_set("mrs lady")  # "Mrs. Obama" isn't the one Obama whom the corpus names in full
GENDERS = {"mr": "man", "sir": "man"} | dict.fromkeys(["ms", "miss", "dame", *WIVES], "woman")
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
ENDINGS = word_set("inc incorporated corp corporation co ltd limited llc plc party")
LINKS = word_set("of and for the on")
# Two letters are the initials of too many names to be matched by rule.
INITIALS = {"us": "unitedstates", "usa": "unitedstates", "unitedstatesofamerica": "unitedstates",
            "uk": "unitedkingdom", "un": "unitednations", "eu": "europeanunion", "ussr": "sovietunion"}  # fmt: skip
SHORTEST_INITIALS = 3
CLEAR_LEAD = 0.9  # the share of mentions with which a full name takes a short one from its rivals
_SEPARATORS = re.compile(r"(?:[\s,_\-‐-―@]|(?<!\w)#|\.(?!\d))+")
_PEOPLES = re.compile("(ican|ian|..ean|ese|ist|muslim|jew|arab)s?$")
_DOUBLED = re.compile(r"([b-df-hj-np-tv-z])(?=\1)")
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
    proper = [name for name in dict.fromkeys(names.values()) if name.words and not _is_noun(name.spelling)]
    _join_people([name for name in proper if name.kind == "person"])
    _join_bodies([name for name in proper if name.kind != "person" or len(name.words) == 1])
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
    names = {}
    for spellings in _grouped(mentions, lambda spelling: "".join(_words(spelling)) or spelling):
        capitalised = _kind(mentions[spelling] for spelling in spellings if not spelling.islower())
        # An apple isn't Apple, while the congress is Congress.
        lower = [spelling for spelling in spellings if spelling.islower() and _is_noun(spelling)]
        nouns = [spelling for spelling in lower if _differ(_kind([mentions[spelling]]), capitalised)]
        for same in filter(None, [nouns, [spelling for spelling in spellings if spelling not in nouns]]):
            best = min(same, key=lambda s: (bool(re.search("[@#_]", s)), -mentions[s].total(), s.isupper(), s))
            counts = [mentions[spelling] for spelling in same]
            names |= dict.fromkeys(same, Name(best, _words(best), _kind(counts), sum(map(Counter.total, counts))))
    return names


def _join_people(people: list[Name]) -> None:
    people = [person for person in people if not _is_role(person.words[-1])]
    as_first_name = _counted(people, lambda person: _untitled(person)[0] if _untitled(person)[1:] else None)
    for family in _grouped(people, lambda person: _untitled(person)[-1]):
        family.sort(key=lambda person: (bool(_titles(person)), -person.count, person.spelling))
        named = [person for person in family if WIVES.isdisjoint(_titles(person))]
        in_full = [person for person in named if len(_untitled(person)) > 1]
        for namesakes in _grouped(in_full, lambda person: _untitled(person)[0]):
            _join_namesakes(namesakes)
        bearers = _counted(in_full, lambda person: person.root)
        bearers[None] = as_first_name[_untitled(family[0])[-1]]  # "Paul" may be Ron Paul or Paul Ryan
        if all(map(_has_one_leader, [bearers, _counted(family, _office), _counted(family, _gender)])):
            short = [person for person in named if person not in in_full]
            bearer = bearers.most_common(1)[0][0]
            for person in short:
                person.join(bearer or short[0], "surname" if bearer else "title")


def _join_namesakes(namesakes: list[Name]) -> None:
    """They share a first name and a surname. "George Bush" may be either of two, and then joins neither."""
    by_middle = _grouped(namesakes, lambda person: "".join(word[0] for word in _untitled(person)[1:-1]))
    is_one = sum(len(_untitled(same[0])) > 2 for same in by_middle) <= 1
    for first, *others in [namesakes] if is_one else by_middle:
        for person in others:
            has_middle_name = len(_untitled(person)) + len(_untitled(first)) > 4
            person.join(first, "title" if _titles(person) else "middle name" if has_middle_name else "spelling")


def _join_bodies(bodies: list[Name]) -> None:
    by_key = {"".join(body.words): body for body in bodies}
    for companies in _grouped(bodies, lambda body: "".join(_without_ending(body.words))):
        companies.sort(key=lambda body: (len(body.words), -body.count, body.spelling))
        for company in companies[1:]:
            if companies[0].kind == "group" and company.kind == "group":
                company.join(companies[0], "ending")
    for same in _grouped([key for key in by_key if key in INITIALS], INITIALS.get):
        in_full = by_key.get(INITIALS[same[0]]) or by_key[max(sorted(same), key=lambda key: by_key[key].count)]
        for key in same:
            by_key[key].join(in_full, "initials")
    spelled_out = [body for body in bodies if body.kind == "group" and len(_initials(body)) >= SHORTEST_INITIALS]
    for candidates in _grouped(spelled_out, _initials):
        short, bearers = by_key.get(_initials(candidates[0])), _counted(candidates, lambda body: body.root)
        if short and short.spelling.isupper() and short.kind in ("group", None) and _has_one_leader(bearers):
            short.join(bearers.most_common(1)[0][0], "initials")


def _counted(names: list[Name], key: Callable[[Name], Any]) -> Counter[Any]:
    """The mentions of each value but None."""
    return Counter({key(same[0]): sum(name.count for name in same) for same in _grouped(names, key) if key(same[0])})


def _has_one_leader(counts: Counter[Any]) -> bool:
    """In a large corpus, slips give every common name a few rivals."""
    return max(counts.values(), default=0) >= CLEAR_LEAD * counts.total()


def folded(text: str) -> str:
    """The same for any letter case, and for any way that Unicode has to write it."""
    return unicodedata.normalize("NFKD", text).casefold()


def _words(spelling: str) -> list[str]:
    plain = _IGNORED.sub("", folded(spelling)).replace("&", " and ")
    words = _SEPARATORS.sub(" ", plain).split()
    return words[1:] if words[:1] == ["the"] else words


def _kind(counts: Iterable[Counter[Kind | None]]) -> Kind | None:
    total: Counter[Kind | None] = sum(counts, Counter())
    return max(sorted(filter(None, total)), key=total.__getitem__, default=None)


def _is_noun(spelling: str) -> bool:
    """As against a name, which posts write in lower case too."""
    return is_lemma(singular(spelling.rpartition(" ")[2]), "noun")


def _differ(first: Kind | None, second: Kind | None) -> bool:
    """A nation is both a place and a group."""
    return bool(first and second) and first != second and {first, second} != {"place", "group"}


def _titles(person: Name) -> list[str]:
    """The words up to the last title: all but "Gore" in "Vice President Gore"."""
    return person.words[: max((i for i, word in enumerate(person.words[:-1], 1) if word in TITLES), default=0)]


def _untitled(person: Name) -> list[str]:
    """Long words lose their doubled consonants, which people misremember: "Miliband" and "Milliband"."""
    words = [_DOUBLED.sub("", word) if len(word) > 5 else word for word in person.words[len(_titles(person)) :]]
    return [*words[:-2], " ".join(words[-2:])] if words[-1] in GENERATIONS else words


def _office(person: Name) -> str | None:
    """By its first letters, so that "Sen." is "Senator"."""
    return next((title[:3] for title in _titles(person)[-1:] if title not in HONORIFICS | WIVES), None)


def _gender(person: Name) -> str | None:
    return next((GENDERS[title] for title in _titles(person) if title in GENDERS), None)


def _is_role(word: str) -> bool:
    """Such a word is short for no longer name: not "Americans" for "African Americans", nor "Secretary"."""
    is_noun = not {word, singular(word)}.isdisjoint(_nouns_for_people())
    return word in TITLES or bool(_PEOPLES.search(word)) or (is_noun and word.removesuffix("s") not in TRADES)


@cache
def _nouns_for_people() -> frozenset[str]:
    table = tables.load()
    return frozenset(w for name, nouns in table.table["nouns"].items() if table.broad[name] == "person" for w in nouns)


def _without_ending(words: list[str]) -> list[str]:
    return words[:-1] if len(words) > 1 and words[-1] in ENDINGS else words


def _initials(body: Name) -> str:
    return "".join(word[0] for word in body.words if word not in LINKS)


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())
