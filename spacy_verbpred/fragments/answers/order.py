"""From the word order of a question to that of a statement, with a helping verb in every clause."""

from ...language import words
from ...language.words import word_set
from .terms import (
    BE,
    DETERMINERS,
    SUBORDINATORS,
    TIME_ADVERBS,
    Term,
    Terms,
    before_time,
    find,
    is_at,
    new,
    phrase_end,
    whole_end,
)

DO, HAVE = word_set("do does did"), word_set("have has had")
MIDDLE_ADVERBS = word_set("not ever never just already always usually really still also often actually even normally")


def without_subject(rest: Terms, asks: str) -> Terms | None:
    """The rest of a question that asks for its subject, such as "broke the window" or "is in the box"."""
    first = find(rest, lambda term: term.norm not in MIDDLE_ADVERBS)
    if first == len(rest):
        return None
    helper = rest[first]
    if not helper.is_auxiliary:
        is_verb = helper.is_verb or helper.can_be("VBD") or helper.can_be("VBZ")
        return [*rest[:first], *with_helper(rest[first:])] if is_verb else None
    place = find(rest, lambda term: term.norm not in MIDDLE_ADVERBS, first + 1)
    if place == len(rest):
        return None
    after, tag = rest[place], _form_after(helper, rest[place])
    is_inverted = _main_verb(rest, place + 1, is_sure=True) < len(rest)
    if after.norm in ("be", "been") or (tag and (after.is_verb or not is_inverted)):
        if after.dep == "amod" or (is_inverted and not after.is_verb):
            return None
        if (
            helper.dep == "'s"
            and tag == "VBN"
            and (after.norm in ("been", "got") or phrase_end(rest, place + 1) > place + 1)
        ):
            helper = helper.spelled("has")
        return [
            *rest[:first],
            _helping(helper),
            *rest[first + 1 : place],
            after.as_verb(tag or "VB"),
            *rest[place + 1 :],
        ]
    if helper.norm in BE:
        end = phrase_end(rest, place)
        is_place = after.is_preposition or after.norm == "here" or (after.norm == "there" and asks == "who")
        is_quality = rest[max(place, end - 1)].pos in ("ADJ", "ADV") and after.pos in ("ADJ", "ADV")
        return [_helping(helper), *rest[first + 1 :]] if is_place or (is_quality and after.norm != "there") else None
    if helper.norm in DO | HAVE and _main_verb(rest, place + 1) == len(rest):
        return [*rest[:first], *with_helper(rest[first:])]  # "Who did the dishes?"
    return None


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
    if terms[0].norm in words.SUBJECT_PRONOUNS | {"there"}:
        return 1
    if terms[0].norm in words.DEMONSTRATIVES and (
        is_at(terms, 1, DETERMINERS) or len(terms) == 2 and not is_complement
    ):
        return 1
    end = max(whole_end(terms, 0, ("of", "and")), 1)
    if is_complement and (not terms[-1].is_preposition or any(term.is_finite for term in terms[2:])):
        return max(end, before_time(terms)) if terms[-1].norm in TIME_ADVERBS else len(terms)
    if not is_complement and end > 1 and (end == len(terms) or terms[end].norm == "or"):
        return end - 1  # "Is the lid | red", where the tagger saw one phrase
    return end


def _main_verb(terms: Terms, start: int, is_sure: bool = False) -> int:
    """The place of the verb that the helper at the head of `terms` goes with, or the end."""
    helper = terms[find(terms, lambda term: term.is_auxiliary)]
    options = []
    for place in range(start, len(terms)):
        term, before = terms[place], terms[place - 1]
        if term.norm in SUBORDINATORS - {"as", "so"} or (before.norm == "to" and term.can_be("VB")):
            break
        if helper.norm in BE and term.tag in ("VBZ", "VBP", "MD"):
            break  # "the best film you have seen"
        is_inside = before.norm in DETERMINERS or before.tag == "POS" or before.is_preposition or before.norm == "-"
        if _form_after(helper, term) and not is_inside and before.norm not in ("who", "which"):
            is_in_relative = (
                before.norm in words.SUBJECT_PRONOUNS and place > start + 1 and terms[place - 2].pos == "NOUN"
            )
            if (
                before.norm in words.SUBJECT_PRONOUNS
                and not is_in_relative
                and (helper.norm not in BE or term.pos != "ADJ")
            ):
                return place
            if not is_in_relative:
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
    if helper.norm in BE:
        tags = ["VBG", "VBN"]
    else:
        tags = ["VBN"] if helper.norm in HAVE else ["VB", "VBN"] if helper.dep == "'d" else ["VB"]
    if verb.norm in MIDDLE_ADVERBS | words.PARTICLES:
        return ""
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
    after = terms[min(find(terms, lambda term: term.norm not in MIDDLE_ADVERBS, 1), len(terms) - 1)]
    if verb.norm in words.MODALS and len(terms) > 1 and terms[1].can_be("VB") and not terms[1].is_verb:
        return [_helping(verb), terms[1].as_verb("VB"), *terms[2:]]
    if verb.is_auxiliary and (
        verb.norm not in DO | HAVE or after.is_verb and after is not verb or is_at(terms, 1, ["not"])
    ):
        return [_helping(verb), *terms[1:]]
    is_past = verb.can_be("VBD") or verb.tag == "VBD"
    tag, helper = ("VBD", "did") if is_past else ("VBZ", "does") if verb.can_be("VBZ") else ("VBP", "do")
    base = verb.as_verb(tag)
    return [new(helper, "AUX", "MD"), base._replace(norm=base.lemma, tag="VB"), *terms[1:]]
