"""A reply in the place of a phrase like it: "Did Mary phone John? No, Peter." """

from collections.abc import Iterator

from ...language import inflection, words
from ...language.words import word_set
from ..lexicon import Lexicon
from .phrases import Phrase, is_phrase, is_time, phrases, whole_end, with_noun_first
from .questions import INDEFINITES
from .replies import Reply
from .terms import DETERMINERS, Terms, find, find_helper, has, is_at
from .wording import agreeing

ANIMATE = word_set("person group")
OPEN = word_set("any another other different")  # of a phrase that invites a choice
OWNERS = {"mine": "my", "yours": "your", "his": "his", "hers": "her", "ours": "our", "theirs": "their"}
PRONOUNS = words.SUBJECT_PRONOUNS | words.OBJECT_PRONOUNS
# A likeness is a log of odds. Below the least, a phrase is no option. Without a cue, it must be clear.
LEAST_LIKENESS, CLEAR_LIKENESS = 0.0, 3.0


def substitutions(terms: Terms, answer: Terms, reply: Reply, lexicon: Lexicon) -> Iterator[tuple[Terms, float]]:
    """The clause with the reply in the place of each phrase that it may stand for, and how alike the two are."""
    preposition = answer[0].norm if answer[0].is_preposition and len(answer) > 1 else ""
    answer = with_noun_first(answer) if inflection.singular(answer[0].norm) in lexicon.noun_classes else answer
    own = next(iter(phrases(answer)), None)
    if own is None or not is_phrase(answer):
        return
    ours = answer[own.start : own.end]
    for phrase, end, is_subject in _places(terms, is_main_only=not preposition):
        if preposition and (not phrase.preposition or (reply.adds and preposition != phrase.preposition)):
            continue
        if reply.is_subject and not is_subject:
            continue
        theirs = terms[phrase.start : phrase.end]
        likeness = _likeness(theirs, ours, lexicon) + 0.3 * (not is_subject) + 0.4 * (end == len(terms))
        likeness += 3 * reply.is_subject + _preposition_likeness(phrase.preposition, preposition)
        if likeness >= LEAST_LIKENESS:
            new = _keeping_noun(answer, ours, theirs, terms[phrase.end : end])
            before = terms[: phrase.start - bool(preposition)]
            yield (agreeing(new, terms[end:]) if is_subject else [*before, *new, *terms[end:]]), likeness


def _places(terms: Terms, is_main_only: bool) -> Iterator[tuple[Phrase, int, bool]]:
    """Each phrase that may be replaced, the end of all that goes with it, and whether it is the subject."""
    helper, reached = find_helper(terms), 0
    last_start = find(terms, lambda term: term.pos == "SCONJ") if is_main_only else len(terms)
    for phrase in phrases(terms):
        if not reached <= phrase.start <= last_start or terms[phrase.start].norm == "there":
            continue
        is_subject, end = phrase.end <= helper and not reached, whole_end(terms, phrase.start)
        if is_subject and terms[helper - 1].pos != "ADV":
            end = helper
        elif terms[phrase.head].norm in INDEFINITES and is_at(terms, end, ("else", "different", "new", "special")):
            end += 1
        reached = end
        yield phrase, end, is_subject


def _keeping_noun(answer: Terms, ours: Terms, theirs: Terms, rest: Terms) -> Terms:
    """An answer without a noun keeps that of `theirs`, and the `rest` after it: "Mine too", "No, four"."""
    last = ours[-1]
    if last.pos in ("NUM", "ADJ") and theirs[-1].pos == "NOUN" and ours[0].norm not in words.ARTICLES:
        place = find(theirs, lambda term: term.pos == last.pos)
        if place < len(theirs) and theirs[place].norm not in OPEN and theirs[0].norm not in OPEN:
            return [*theirs[:place], *answer, *theirs[place + 1 :], *rest]
    if last.norm in OWNERS and theirs[0].tag == "PRP$":
        return [last.spelled(OWNERS[last.norm])._replace(tag="PRP$"), *theirs[1:], *rest]
    return answer


def _preposition_likeness(theirs: str, ours: str) -> float:
    if ours:
        return 3.0 if ours == theirs else -0.5
    return -0.8 if theirs else 0.0


def _likeness(theirs: Terms, ours: Terms, lexicon: Lexicon) -> float:
    """How well two phrases fit one place: by their kind of thing, and by their shape."""
    first, second = (_kind(phrase, lexicon) for phrase in (theirs, ours))
    if theirs[-1].norm in INDEFINITES or has(theirs, OPEN):
        return 4.0
    if ours[-1].pos in ("NUM", "ADJ") and len(ours) == 1 and first != "time":
        if any(term.pos == ours[-1].pos for term in theirs):
            return CLEAR_LIKENESS
        return 0.0 if theirs[-1].pos == "PROPN" else -1.0
    if (first == "time") != (second == "time"):
        return 1.0 if ours[-1].pos == "NUM" else -3.0
    shared = {term.norm for term in theirs if words.is_content(term.norm)} & {term.norm for term in ours}
    is_their_pronoun, is_our_pronoun = theirs[-1].norm in PRONOUNS, ours[-1].norm in PRONOUNS
    return (
        1.5 * (first == second and bool(first))
        + (1.0 if (first in ANIMATE) == (second in ANIMATE) else -0.5)
        + 2.0 * (bool(shared) or (ours[-1].norm in ("one", "ones") and any(term.pos == "ADJ" for term in theirs)))
        + 0.7 * (theirs[-1].pos == ours[-1].pos == "PROPN")
        + 0.3 * (theirs[0].norm == ours[0].norm)
        + 0.8 * (is_their_pronoun and is_our_pronoun)
        - (2.4 if theirs[-1].norm in ("i", "we", "you") else 1.6) * (is_their_pronoun and not is_our_pronoun)
    )


def _kind(phrase: Terms, lexicon: Lexicon) -> str:
    head = phrase[-1]
    if is_time(phrase):
        return "time"
    listed = lexicon.noun_classes.get(inflection.singular(head.norm), "")
    is_name = head.pos == "PROPN" and phrase[0].norm not in DETERMINERS and listed != "location"
    is_name = is_name and (head.text.istitle() or not listed)
    return "person" if is_name or (head.norm in PRONOUNS and head.norm != "it") else listed
