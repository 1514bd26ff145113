"""A question or statement as a clause in the order of a statement, with a gap where an answer belongs."""

from typing import NamedTuple

from ...language import words
from ...language.words import word_set
from .gaps import place_of_gap
from .order import uninverted, with_helper, without_subject
from .phrases import before_time, whole_end
from .terms import BE, DETERMINERS, PREPOSITIONS, SUBORDINATORS, Terms, find, has, is_at, new, skip, spelling

OPENERS = word_set("and but or so well now then oh ah ok okay hey hi um uh yeah yea ya yes no also , : - -- — ; ... …")
BREAKS = word_set("( ) [ ] : ; -- — – ... … ?")
LONGEST_QUESTION, LONGEST_STATEMENT = 25, 18
SPEAKERS = word_set("i you we they")
SUBJECT_OPENERS = DETERMINERS | words.SUBJECT_PRONOUNS
EMBEDDING = word_set("know me us wonder wondering guess idea remember ask recall say")
INTENSIFIERS = ("else", "exactly", "the hell", "the heck", "on earth", "in the world", "ever")
AFTERTHOUGHTS = word_set("please then anyway exactly though again right too")
WITH_PARTICLE = word_set("put turn switch try take hand fill bring plug pass let have knock")
NOMINAL_QUESTIONS = ("who", "what", "which", "whose", "how many")
INDEFINITES = word_set("someone somebody anyone anybody something anything somewhere anywhere")


class Clause(NamedTuple):
    """The question "What did she order?" has the terms "she did order", `asks` "what", and a `gap` at its end."""

    terms: Terms
    asks: str = ""  # a question word, "how many", "how long" or "how far" for any other degree; "" without a gap
    gap: int = 0
    noun: Terms = []  # that the question word goes with: "which *bus*", "how *tall*"
    is_question: bool = True


def question(terms: Terms, ending: str) -> Clause | None:
    """The clause that a question asks about. Without a question mark, its word order must show that it is one."""
    for start in reversed(range(len(terms))):
        embedded = _is_embedded(terms, start, ending)
        opens = embedded or start == 0 or terms[start - 1].norm in OPENERS
        if opens and (found := _with_question_word(_trimmed(terms[start:]), embedded, ending)):
            return found if _is_plain(found.terms, LONGEST_QUESTION) else None
    for start in range(len(terms)):
        if _asks_yes_or_no(terms, start, ending) and (body := uninverted(_trimmed(terms[start:], keep_lists=True))):
            return Clause(body) if _is_plain(body, LONGEST_QUESTION) else None
    return _asked_in_place(terms) if "?" in ending else None


def _is_embedded(terms: Terms, start: int, ending: str) -> bool:
    """Whether a question may open here inside another clause: "Do you know | where he is?" """
    if not is_at(terms, start - 1, EMBEDDING):
        return False
    is_request = terms[0].is_auxiliary or terms[0].norm in ("tell", "guess")
    return "?" in ending or is_request or terms[start - 1].norm.startswith("wonder")


def _asks_yes_or_no(terms: Terms, start: int, ending: str) -> bool:
    if not terms[start].is_auxiliary or (start > 0 and terms[start - 1].norm not in OPENERS):
        return False
    if "?" in ending:
        is_tag = start > 2 and len(terms) - start < 4 and terms[-1].norm in words.SUBJECT_PRONOUNS
        return not is_tag
    # "Do the dishes" and "Have a seat" open like questions.
    return start == 0 and not ending and (terms[0].norm not in ("do", "have") or is_at(terms, 1, SPEAKERS))


def statement(terms: Terms, is_question: bool = False) -> Clause | None:
    """The last main clause. Its verb is split into "do" and a base form, as in a question, unless it has a helper."""
    terms = _last_clause(_trimmed(terms[skip(terms, OPENERS) :], keep_lists=True))
    if not terms or not _is_plain(terms, LONGEST_STATEMENT):
        return None
    if terms[0].tag == "VB" and terms[0].pos == "VERB" and not is_question:
        return Clause(with_helper(terms), is_question=False)
    verb = find(terms, lambda term: term.is_verb and term.dep not in ("relcl", "acl"), 1)
    if verb == len(terms) < 7:
        verb = find(terms, lambda term: term.can_be_finite, 1 + is_at(terms, 0, DETERMINERS))
    if verb == len(terms) or terms[verb].tag == "VBG" or terms[verb - 1].norm in ("to", ","):
        return None
    subject = terms[:verb]
    if subject[0].is_verb or subject[0].norm in SUBORDINATORS or has(subject, words.QUESTION_WORDS):
        return None
    return Clause([*subject, *with_helper(terms[verb:])], is_question=is_question)


def _last_clause(terms: Terms) -> Terms:
    for link in reversed(range(1, len(terms) - 1)):
        if terms[link].norm in ("and", "but", "so", ",", ";") and terms[link + 1].pos != "ADP":
            verb = whole_end(terms, link + 1)
            if link + 1 < verb < len(terms) and terms[verb].is_finite and any(term.is_finite for term in terms[:link]):
                return terms[link + 1 :]
    return terms


def sluiced(terms: Terms, before: Clause) -> Clause | None:
    """A question word alone asks about the clause before: "Someone called. Who?" """
    asks = spelling(terms[skip(terms, OPENERS) :]).removesuffix(" to")
    if before.asks or asks not in words.QUESTION_WORDS | {"how long"}:
        return None
    gap = find(before.terms, lambda term: term.norm in INDEFINITES)
    if gap == len(before.terms) and asks in ("who", "what", "which", "whose"):
        return None
    return Clause([*before.terms[:gap], *before.terms[gap + 1 :]], asks, gap)


def _is_plain(terms: Terms, longest: int) -> bool:
    return len(terms) <= longest and not has(terms, BREAKS)


def _trimmed(terms: Terms, keep_lists: bool = False) -> Terms:
    """Without a form of address, a tag or a list of options at the end."""
    commas = [i for i, term in enumerate(terms) if term.norm in (",", ":", "-", "--", "—") and i > 1]
    for comma in reversed(commas):
        if terms[comma].joined and terms[comma].norm == "-":
            continue
        tail = terms[comma + 1 :]
        is_short = len(tail) <= 4 and not has(tail[:2], ("or", "and"))
        is_aside = is_short and (not any(term.is_preposition for term in tail) or tail[0].is_auxiliary)
        if is_aside or (not keep_lists and has(tail, ("or", "and"))):
            terms = terms[:comma]
        elif keep_lists:
            break
    while len(terms) > 3 and terms[-1].norm in AFTERTHOUGHTS:
        terms = terms[:-1]
    return terms


def _with_question_word(terms: Terms, embedded: bool, ending: str) -> Clause | None:
    preposition = [new(terms[0].norm, "ADP")] if is_at(terms, 0, PREPOSITIONS) else []
    terms = terms[len(preposition) :]
    if len(terms) < 2 or terms[0].norm not in words.QUESTION_WORDS or terms[1].norm in ("about", "if", "a", "an"):
        return None
    for extra in INTENSIFIERS:
        if spelling(terms[1:]).startswith(f"{extra} "):
            terms = [terms[0], *terms[extra.count(" ") + 2 :]]
    end = _question_phrase_end(terms, embedded)
    asks, noun = _asked_for(terms[:end])
    rest = terms[end:]
    if not rest or not (embedded or _reads_as_question(rest, ending)):
        return None
    if spelling(rest[1:3]) in ("it that", "it who") and rest[0].norm in BE and len(rest) > 3:
        rest = rest[3:]  # "Who was it that called?"
    is_opinion = asks == "what" and spelling(rest[2:4]) in ("think", "think of", "think about", "mean", "mean by")
    if is_opinion or spelling(terms) in ("what is up", "what is new", "what is good"):
        return None
    if spelling(terms[:2]) == "how come":
        found, asks = statement(terms[2:]), "why"
        body = found and found.terms
    elif asks in NOMINAL_QUESTIONS and not preposition and (body := without_subject(rest, asks)):
        return Clause(body, asks, 0, noun)
    elif rest[0].is_auxiliary:
        body = uninverted(rest, is_complement=asks != "why" and not preposition)
        if body and asks == "what" and body[-1].norm == "like" and body[-2].norm in BE:
            body, asks = body[:-1], "how"
    else:
        found = statement(rest) if embedded or rest[0].norm in words.SUBJECT_PRONOUNS else None
        body = found and found.terms
    return _with_gap(body, asks, noun, preposition) if body else None


def _reads_as_question(rest: Terms, ending: str) -> bool:
    """`rest` follows the question word. "What a day!" and "When he left." ask nothing."""
    return "?" in ending or not ending or ("!" not in ending and rest[0].is_auxiliary)


def _with_gap(body: Terms, asks: str, noun: Terms, preposition: Terms) -> Clause:
    """`preposition` has the one that stood before the question word, if any."""
    if preposition:
        gap = before_time(body)
        return Clause([*body[:gap], *preposition, *body[gap:]], asks, gap + 1, noun)
    gap = place_of_gap(body, asks, is_nominal=asks in NOMINAL_QUESTIONS)
    if is_at(body, gap - 1, ("on", "in", "about", "over")) and body[gap - 2].lemma not in WITH_PARTICLE:
        body[gap - 1] = body[gap - 1]._replace(pos="ADP", dep="prep")  # "work on", unlike "put on"
    return Clause(body, asks, gap, noun)


def _asked_in_place(terms: Terms) -> Clause | None:
    """A statement with a question mark, perhaps with a question word in place: "You went where?" """
    found = statement(terms, is_question=True)
    if found and (asks := found.terms[-1].norm) in words.QUESTION_WORDS:
        return found._replace(terms=found.terms[:-1], asks=asks, gap=len(found.terms) - 1)
    return found if found and not has(found.terms, words.QUESTION_WORDS) else None


def _question_phrase_end(terms: Terms, embedded: bool) -> int:
    """Of "which bus", "how many eggs" or "what kind of music"."""
    word = terms[0].norm
    if word not in ("what", "which", "whose", "how") or terms[1].is_auxiliary:
        return 1
    least = 1 if word == "what" or (word == "how" and embedded) else 2
    for place in range(1, len(terms)):
        term = terms[place]
        opens_subject = term.norm in SUBJECT_OPENERS and terms[place - 1].norm != "of"
        if term.is_auxiliary or (opens_subject and embedded and not terms[place - 1].is_verb):
            return place
        if opens_subject:
            break
    verb = find(terms, lambda term: term.is_verb, least)
    return verb if verb < len(terms) else find(terms, lambda term: term.can_be_finite, least)


def _asked_for(phrase: Terms) -> tuple[str, Terms]:
    """A Clause's `asks` and `noun`."""
    word, noun = phrase[0].norm, phrase[1:]
    if word == "how" and noun:
        degree = noun[0].norm
        if degree in ("many", "much"):
            return "how many", noun[1:]
        if degree == "long":
            return "how long", []
        return ("when", []) if degree in ("often", "soon") else ("how far", noun)
    if is_at(noun, 0, ("time", "day", "year", "date", "month")) and len(noun) == 1:
        return "when", noun
    if word == "what" and noun:
        return "which", noun
    return ("who" if word == "whom" else word), noun
