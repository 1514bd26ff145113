"""From the word order of a question to that of a statement, with a helping verb in every clause."""

from ...language import words
from .phrases import before_time, phrase_end, whole_end
from .terms import (
    BE,
    CLAUSE_OPENERS,
    DETERMINERS,
    DO,
    HAVE,
    MIDDLE_ADVERBS,
    TIME_ADVERBS,
    Term,
    Terms,
    find,
    is_at,
    new,
    skip,
)  # fmt: skip

NO_VERBS = MIDDLE_ADVERBS | words.PARTICLES


def without_subject(rest: Terms, asks: str) -> Terms | None:
    """The rest of a question that asks for its subject, such as "broke the window" or "is in the box"."""
    first = skip(rest, MIDDLE_ADVERBS)
    if first == len(rest):
        return None
    adverbs, helper = rest[:first], rest[first]
    if not helper.is_auxiliary:
        return [*adverbs, *with_helper(rest[first:])] if helper.is_verb or helper.can_be_finite else None
    place = skip(rest, MIDDLE_ADVERBS, first + 1)
    if place == len(rest):
        return None
    verb, tag = rest[place], _form_after(helper, rest[place])
    is_subject = not verb.is_verb and _main_verb(rest, place + 1, is_sure=True) < len(rest)  # "What does | work mean"
    if verb.norm in ("be", "been") or (tag and not is_subject):
        if verb.dep == "amod" or is_subject:
            return None
        is_active = verb.norm in ("been", "got") or phrase_end(rest, place + 1) > place + 1
        if helper.dep == "'s" and tag == "VBN" and is_active:
            helper = helper.spelled("has")
        return [*adverbs, _helping(helper), *rest[first + 1 : place], verb.as_verb(tag or "VB"), *rest[place + 1 :]]
    if helper.norm in BE:
        return [_helping(helper), *rest[first + 1 :]] if _is_place_or_quality(rest, place, asks) else None
    is_inverted = verb.norm in words.SUBJECT_PRONOUNS and verb.norm != "it"
    if helper.norm in DO | HAVE and not is_inverted and _main_verb(rest, place + 1) == len(rest):
        return [*adverbs, *with_helper(rest[first:])]  # "Who did the dishes?"
    return None


def _is_place_or_quality(terms: Terms, start: int, asks: str) -> bool:
    first, last = terms[start], terms[max(start, phrase_end(terms, start) - 1)]
    if first.norm == "there":
        return asks == "who"
    return first.is_preposition or first.norm == "here" or {first.pos, last.pos} <= {"ADJ", "ADV"}


def uninverted(terms: Terms, is_complement: bool = False) -> Terms | None:
    """From "did she order" to "she did order". With `is_complement`, all after a lone "be" may be its subject."""
    start = 2 if is_at(terms, 1, ("not",)) else 1
    helper, terms = terms[:start], terms[start:]
    if not terms:
        return None
    verb = _main_verb([*helper, *terms], start + 1) - start
    if verb < len(terms):
        tag = _form_after(helper[0], terms[verb]) or "VB"
        terms[verb] = terms[verb].as_verb(tag)
        helper[0] = _meant(helper[0], terms[0], terms[verb])
        end = verb
        while end > 1 and (terms[end - 1].norm in MIDDLE_ADVERBS or terms[end - 1].tag == "RB"):
            end -= 1
    elif helper[0].norm in BE:
        end = _subject_of_be(terms, is_complement)
    else:
        return None
    return [*terms[:end], _helping(helper[0]), *helper[1:], *terms[end:]] if end else None


def _subject_of_be(terms: Terms, is_complement: bool) -> int:
    """The end of the subject that opens `terms`."""
    if terms[0].norm in words.SUBJECT_PRONOUNS or terms[0].norm == "there":
        return max(whole_end(terms, 0, ["and"]), 1)
    stands_alone = is_at(terms, 1, DETERMINERS) or (len(terms) == 2 and not is_complement)
    if terms[0].norm in words.DEMONSTRATIVES and stands_alone:
        return 1
    end = max(whole_end(terms, 0, ("of", "and")), 1)
    if is_complement and (not terms[-1].is_preposition or any(term.is_finite for term in terms[2:])):
        return max(end, before_time(terms)) if terms[-1].norm in TIME_ADVERBS else len(terms)
    if not is_complement and end > 1 and (end == len(terms) or terms[end].norm == "or"):
        return end - 1  # "Is the lid | red", where the tagger saw one phrase
    return end


def _main_verb(terms: Terms, start: int, is_sure: bool = False) -> int:
    """The place of the verb that the helper at the head of `terms` goes with, or the end.

    With `is_sure`, a word counts only if its tag or a pronoun before it shows it to be a verb.
    """
    helper = terms[find(terms, lambda term: term.is_auxiliary)]
    options = []
    for place in range(start, len(terms)):
        term, before = terms[place], terms[place - 1]
        if term.norm in CLAUSE_OPENERS or (before.norm == "to" and term.can_be("VB")):
            break
        if helper.norm in BE and term.tag in ("VBZ", "VBP", "MD"):
            break  # "the best film you have seen"
        is_inside = before.norm in DETERMINERS or before.tag == "POS" or before.is_preposition or before.norm == "-"
        if is_inside or before.norm in ("who", "which") or not _form_after(helper, term):
            continue
        if before.norm in words.SUBJECT_PRONOUNS:
            if place > start + 1 and terms[place - 2].pos == "NOUN":
                continue  # in a relative clause
            if helper.norm not in BE or term.pos != "ADJ":
                return place
        options.append(place)
    if tagged := [place for place in options if terms[place].is_verb]:
        return tagged[0]
    if helper.norm in BE | HAVE:
        options = [i for i in options if terms[i - 1].pos in ("NOUN", "PROPN") and terms[i].pos != "ADJ"]
    if is_sure or not options:
        return len(terms)
    # Of "does the bus stop close", the last word in a row that can be a verb.
    return next(place for place in options if place + 1 not in options or terms[place + 1].is_preposition)


def _form_after(helper: Term, verb: Term) -> str:
    """The form that the verb has, if it is one that this helper takes."""
    if verb.norm in NO_VERBS:
        return ""
    if helper.norm in BE:
        tags = ["VBG", "VBN"]
    elif helper.norm in HAVE:
        tags = ["VBN"]
    else:
        tags = ["VB", "VBN"] if helper.dep == "'d" else ["VB"]
    return next((tag for tag in tags if verb.can_be(tag) or (verb.tag == tag and verb.is_verb)), "")


def _meant(helper: Term, subject: Term, verb: Term) -> Term:
    """What "'s" or "'d" stands for before this verb."""
    is_active = verb.norm in ("been", "got") or (subject.norm in ("he", "she") and verb.norm not in ("called", "named"))
    if helper.dep == "'s" and verb.tag == "VBN" and is_active:
        return helper.spelled("has")
    if helper.dep == "'d" and verb.norm not in ("like", "prefer"):
        return helper.spelled("had" if verb.tag == "VBN" else "did")
    return helper


def _helping(helper: Term) -> Term:
    return helper._replace(text=helper.text.lower(), pos="AUX", tag="MD", joined=False)


def with_helper(terms: Terms) -> Terms:
    """A finite verb and what follows it: "broke the window" gives "did break the window"."""
    verb = terms[0]
    if verb.norm in words.MODALS and len(terms) > 1 and terms[1].can_be("VB") and not terms[1].is_verb:
        return [_helping(verb), terms[1].as_verb("VB"), *terms[2:]]
    after = terms[min(skip(terms, MIDDLE_ADVERBS, 1), len(terms) - 1)]
    helps = (after.is_verb and after is not verb) or is_at(terms, 1, ["not"])
    if verb.is_auxiliary and (helps or verb.norm not in DO | HAVE):
        return [_helping(verb), *terms[1:]]
    if verb.can_be("VBD") or verb.tag == "VBD":
        tag, helper = "VBD", "did"
    else:
        tag, helper = ("VBZ", "does") if verb.can_be("VBZ") else ("VBP", "do")
    base = verb.as_verb(tag)
    return [new(helper, "AUX", "MD"), base._replace(norm=base.lemma, tag="VB"), *terms[1:]]
