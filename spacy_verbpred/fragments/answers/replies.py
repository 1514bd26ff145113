"""A reply, without the words around it that only agree, hedge or thank."""

import re
from typing import NamedTuple

from ...language import inflection, words
from ...language.words import word_set
from ..formulas import is_formula
from .phrases import has_main_clause, is_phrase, whole_end
from .terms import DETERMINERS, Terms, find, is_at, spelling

YES = word_set("yes yeah yea ya yep yup sure certainly absolutely definitely")
NO = word_set("no nope nah")
ADDING = word_set("and also plus too but") | {"as well"}
CORRECTING = word_set("actually rather sorry instead or") | {"make that"}
PROPOSING = frozenset({"how about", "what about"})
# Words that may close a reply, or stand anywhere in it between commas.
CLOSING = word_set("please thanks too also then though actually mostly instead maybe probably lol haha") | {
    *("i think", "i guess", "i suppose", "i believe", "of course", "as well", "thank you"),
}
ASIDES = YES | ADDING | CORRECTING | PROPOSING | CLOSING | {
    *word_set("well oh ah um uh ok okay alright so perhaps possibly mainly apparently obviously naturally honestly"),
    *word_set("preferably hopefully sir madam why nope nah wait heck hell"),
    *("i mean", "i would say", "i think so", "i am afraid", "sure do", "pretty much", "you know", "for sure"),
    *("if possible", "for example"),
}  # fmt: skip
LONGEST_ASIDE = 3
# Some are asides only beside a comma, unlike in "well done" and "too hot".
OPENING = ASIDES - word_set("well so why wait sorry too rather sure")
ANSWERING_FORMULAS = ASIDES | {"no thanks", "yes thanks", "no thank you"}
HESITATION = re.compile("h+m+|m+|u+h*m*|a+h+|o+h*|er+m*")
DIVIDERS = word_set(", ; -- — – ... …")
INSIDE = word_set("- : % & ' /")  # marks that a phrase may hold
LONGEST = 16


class Reply(NamedTuple):
    terms: Terms
    agrees: bool | None = None  # by a yes or a no
    adds: bool = False
    corrects: bool = False
    denies: bool = False  # its own phrase, as in "But not the helmet"
    is_subject: bool = False  # "Tom did"
    goes_on: bool = False  # with a clause of its own
    proposes: bool = False  # "How about Thai?"
    requests: bool = False  # "Coffee, please."

    @property
    def is_cued(self) -> bool:
        """Whether a word of its own ties it to what was said."""
        return self.adds or self.corrects or self.denies or self.proposes or self.agrees is False


def reply(terms: Terms) -> Reply | None:
    """None for a whole sentence or a set phrase, such as "No idea"."""
    asides: set[str] = set()
    found = _without_rest(terms, asides)
    if found is None:
        return None
    core, text = found.terms, spelling(found.terms)
    is_subject = found.is_subject or ("too" in asides and text in words.PERSONS | words.INDEPENDENT_POSSESSIVES)
    is_thanks = not core and bool(asides & {"thanks", "thank you"})
    asks_back = is_at(core, 0, words.QUESTION_WORDS) and len(core) < 3
    says_nothing = (asides & YES and asides & NO) or (text == "it" and not is_subject)
    if len(core) > LONGEST or is_thanks or asks_back or says_nothing:
        return None
    opens_with_not = len(core) > 1 and core[0].norm == "not"
    phrase = core[1:] if opens_with_not else core
    return Reply(
        [term._replace(said=True, joined=term.joined and place > 0) for place, term in enumerate(phrase)],
        agrees=False if asides & NO else True if asides & YES or "of course" in asides else None,
        adds=bool(asides & ADDING),
        corrects=bool(asides & CORRECTING) or "i mean" in asides,
        denies=opens_with_not or "not" in asides,
        is_subject=is_subject,
        goes_on=found.goes_on,
        proposes=bool(asides & PROPOSING),
        requests="please" in asides,
    )


def _without_rest(terms: Terms, asides: set[str]) -> Reply | None:
    """The phrase that answers, up to any clause or name after it. The words around it are added to `asides`."""
    core: Terms = []
    is_subject = False
    for comma, part in _parts(terms):
        if spelling(part) in ANSWERING_FORMULAS or not is_formula(spelling(part)):
            part = _without_asides(part, asides, is_first=not core)
        if not part:
            continue
        part = _ending_in_noun(part)
        if is_at(core, 0, ["not"]) and is_phrase(part):
            core = []  # "Not Tom, Jerry."
            asides.add("rather")
        if not core and (echo := _echo(part)):
            if part[0].norm in words.SUBJECT_PRONOUNS and asides & (YES | NO):
                continue  # "Yes, I did."
            core, is_subject = echo, True
            asides.update(term.norm for term in part[len(echo) :])
        elif is_formula(spelling(part)):
            return Reply(core, is_subject=is_subject) if core else None
        elif has_main_clause(part):
            # A phrase before a clause mostly belongs to it: "For many books, the topic helps."
            is_apart = core and core[0].pos not in ("ADP", "SCONJ", "ADV", "PART")
            return Reply(core, is_subject=is_subject, goes_on=True) if is_apart else None
        elif not core:
            core = part
        elif part[0].norm == "not" or (len(part) == 1 and part[0].pos == "PROPN" and core[-1].pos != "PROPN"):
            break  # "Tea, not coffee", or a form of address
        else:
            core = [*core, *comma, *part]
    return Reply(core, is_subject=is_subject)


def _parts(terms: Terms) -> list[tuple[Terms, Terms]]:
    """The stretches between commas and dashes, each with the mark before it."""
    parts: list[tuple[Terms, Terms]] = [([], [])]
    for term in terms:
        if term.norm in DIVIDERS or (term.norm == "-" and not term.joined):
            parts.append(([term], []))
        elif term.norm[0] in "([#" or "://" in term.norm:
            break
        elif term.norm in INSIDE or term.pos == "SYM" or (term.norm[0] != "@" and any(map(str.isalnum, term.norm))):
            parts[-1][1].append(term)
    return parts


def _without_asides(part: Terms, asides: set[str], is_first: bool) -> Terms:
    """What is taken off is added to `asides`."""
    while part:
        whole = spelling(part)
        if whole in ASIDES or whole in NO or HESITATION.fullmatch(whole):
            asides.add(whole)
            return []
        for length in range(min(LONGEST_ASIDE, len(part) - 1), 0, -1):
            opening, closing = spelling(part[:length]), spelling(part[-length:])
            is_no = opening == "no" and (part[1].pos in ("DET", "ADP", "PRON") or spelling(part[1:]) in ASIDES)
            if is_first and (is_no or opening in OPENING):
                asides.add(opening)
                part = part[length:]
                break
            if closing in CLOSING:
                asides.add(closing)
                part = part[:-length]
                break
        else:
            break
    return part


def _ending_in_noun(part: Terms) -> Terms:
    """Only a noun can close "the fish" or "my lower back", whatever its tag."""
    last = part[-1]
    before = next((term for term in reversed(part[:-1]) if term.pos != "ADJ"), last)
    if before.norm in DETERMINERS and last.pos in ("VERB", "ADV", "ADP", "INTJ"):
        noun = last.as_noun()._replace(dep="")
        return [*part[:-1], noun] if inflection.is_lemma(noun.lemma, "noun") else part
    return part


def _echo(part: Terms) -> Terms:
    """The subject of "Tom did" or "I do not"."""
    verb = find(part, lambda term: term.is_auxiliary, 1)
    return part[:verb] if whole_end(part, 0) == verb < len(part) and spelling(part[verb + 1 :]) in ("", "not") else []
