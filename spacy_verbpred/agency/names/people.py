"""People's names: titles, middle names and bare surnames."""

import re
from functools import cache

from ...language.inflection import singular
from ...language.words import MENS_TITLES, TITLES, WOMENS_TITLES, word_set
from ...predicates.table import PredicateTable
from .name import Name, counted, grouped, has_one_leader

NO_OFFICES = (MENS_TITLES | WOMENS_TITLES | {"dr", "doctor"}) - {"lord"}
WIVES = word_set("mrs lady")  # "Mrs. Obama" isn't the one Obama whom the corpus names in full
GENDERS = dict.fromkeys(MENS_TITLES, "man") | dict.fromkeys(WOMENS_TITLES, "woman")
TRADES = word_set(  # and other nouns for people that are common surnames
    "archer baker barber brewer butler carpenter carter chandler cook cooper dean farmer fisher fletcher fowler "
    "freeman gardner hunter knight marshall mason miller page palmer porter potter shepherd singer skinner smith "
    "tanner thatcher turner walker ward weaver wheeler wright"
)
GENERATIONS = word_set("jr sr ii iii iv")
_PEOPLES = re.compile("(ican|ian|..ean|ese|ist|muslim|jew|arab)s?$")
_DOUBLED = re.compile(r"([b-df-hj-np-tv-z])(?=\1)")


def join_people(people: list[Name]) -> None:
    people = [person for person in people if not _is_role(person.words[-1])]
    as_first_name = counted(people, lambda person: _untitled(person)[0] if _untitled(person)[1:] else None)
    for family in grouped(people, lambda person: _untitled(person)[-1]):
        family.sort(key=lambda person: (bool(_titles(person)), -person.count, person.spelling))
        named = [person for person in family if WIVES.isdisjoint(_titles(person))]
        in_full = [person for person in named if len(_untitled(person)) > 1]
        for namesakes in grouped(in_full, lambda person: _untitled(person)[0]):
            _join_namesakes(namesakes)
        bearers = counted(in_full, lambda person: person.root)
        bearers[None] = as_first_name[_untitled(family[0])[-1]]  # "Paul" may be Ron Paul or Paul Ryan
        if all(map(has_one_leader, [bearers, counted(family, _office), counted(family, _gender)])):
            short = [person for person in named if person not in in_full]
            bearer = bearers.most_common(1)[0][0]
            for person in short:
                person.join(bearer or short[0], "surname" if bearer else "title")


def _join_namesakes(namesakes: list[Name]) -> None:
    """They share a first name and a surname. "George Bush" may be either of two, and then joins neither."""
    by_middle = grouped(namesakes, lambda person: "".join(word[0] for word in _untitled(person)[1:-1]))
    is_one = sum(len(_untitled(same[0])) > 2 for same in by_middle) <= 1
    for first, *others in [namesakes] if is_one else by_middle:
        for person in others:
            has_middle_name = len(_untitled(person)) + len(_untitled(first)) > 4
            person.join(first, "title" if _titles(person) else "middle name" if has_middle_name else "spelling")


def _titles(person: Name) -> list[str]:
    """The words up to the last title: all but "Gore" in "Vice President Gore"."""
    before_surname = person.words[: -2 if person.words[-1] in GENERATIONS else -1]
    return person.words[: max((i for i, word in enumerate(before_surname, 1) if word in TITLES), default=0)]


def _untitled(person: Name) -> list[str]:
    """Long words lose their doubled consonants, which people misremember: "Miliband" and "Milliband"."""
    words = [_DOUBLED.sub("", word) if len(word) > 5 else word for word in person.words[len(_titles(person)) :]]
    return [*words[:-2], " ".join(words[-2:])] if words[-1] in GENERATIONS else words


def _office(person: Name) -> str | None:
    """By its first letters, so that "Sen." is "Senator"."""
    return next((title[:3] for title in _titles(person)[-1:] if title not in NO_OFFICES), None)


def _gender(person: Name) -> str | None:
    return next((GENDERS[title] for title in _titles(person) if title in GENDERS), None)


def _is_role(word: str) -> bool:
    """Such a word is short for no longer name: not "Americans" for "African Americans", nor "Secretary"."""
    is_noun = not {word, singular(word)}.isdisjoint(_nouns_for_people())
    return word in TITLES or bool(_PEOPLES.search(word)) or (is_noun and word.removesuffix("s") not in TRADES)


@cache
def _nouns_for_people() -> frozenset[str]:
    table = PredicateTable.load()
    return frozenset(w for name, nouns in table.table["nouns"].items() if table.broad[name] == "person" for w in nouns)
