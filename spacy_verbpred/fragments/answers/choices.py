"""A reply that picks one of a question's options: "Do you want tea or coffee? Coffee." """

from typing import NamedTuple

from ...language import inflection, words
from .phrases import phrases, whole_end, with_noun_first
from .terms import DETERMINERS, Term, Terms, ends_in, find, find_helper, is_at, new, spelling
from .wording import agreeing, negated

ORDINALS = {"the former": 0, "the first": 0, "the latter": 1, "the second": 1}


class Choice(NamedTuple):
    before: Terms
    options: list[Terms]
    after: Terms


def choose(terms: Terms, answer: Terms) -> Terms | None:
    """The clause with only the option that the reply names."""
    if spelling(answer) == "neither":
        return negated(terms)
    link = max(place for place, term in enumerate(terms) if term.norm == "or")
    before, options, after = _of_actions(terms, link) or _of_phrases(terms, link)
    option = _named(options, answer) if all(options) else None
    if option is None:
        return None
    is_doubled = option[0].norm in DETERMINERS and ends_in(before, DETERMINERS)
    if is_doubled or (option[0].is_preposition and before and before[-1].is_preposition):
        before = before[:-1]
    return [*before, *option, *after] if before else agreeing(option, after)


def _of_actions(terms: Terms, link: int) -> Choice | None:
    """As in "walk or take a taxi". `link` is the place of the "or"."""
    verb = find(terms, lambda term: term.pos == "VERB", find_helper(terms))
    if verb >= link:
        return None
    second, tag = terms[link + 1], terms[verb].tag
    has_object = is_at(terms, link + 2, DETERMINERS | words.OBJECT_PRONOUNS)
    is_modifier = link + 2 < len(terms) and second.tag in ("VBG", "VBN") and tag == "VB"
    if is_modifier or not (second.is_verb or (has_object and second.can_be(tag))):
        return None
    start = max(i for i in range(verb, link) if i == verb or (terms[i].pos == "VERB" and terms[i].tag != "VBG"))
    return Choice(terms[:start], [terms[start:link], [second.as_verb(terms[start].tag), *terms[link + 2 :]]], [])


def _of_phrases(terms: Terms, link: int) -> Choice:
    """As in "beef, chicken or fish" and "by bus or by train"."""
    last = link + 1 + (terms[link + 1].is_preposition and link + 2 < len(terms))
    end = max(whole_end(terms, last, ["of"]), last + 1)
    starts = {phrase.end: phrase.start for phrase in phrases(terms[:link])}
    edge = link - is_at(terms, link - 1, [","])
    start = starts.get(edge, edge - 1)
    options = [terms[start:edge], terms[link + 1 : end]]
    while is_at(terms, start - 1, [","]) and start - 1 in starts:
        options.insert(0, terms[starts[start - 1] : start - 1])
        start = starts[start - 1]
    if last > link + 1 and start and terms[start - 1].is_preposition:
        start -= 1
        options[0] = [terms[start], *options[0]]
    if terms[edge - 1].pos in ("ADJ", "NUM", "VERB", "ADV") and terms[end - 1].pos == "NOUN" and end - last > 1:
        # "red or white wine" has one noun for both, and "the red or white wine" one article
        if options[0][1:] and is_at(options[0], 0, DETERMINERS) and not is_at(options[-1], 0, DETERMINERS):
            options[0], start = options[0][1:], start + 1
        options = [*([*option, terms[end - 1]] for option in options[:-1]), options[-1]]
    return Choice(terms[:start], options, terms[end:])


def _named(options: list[Terms], answer: Terms) -> Terms | None:
    """The one option that shares most words with the answer, or else the answer as a further option."""
    if spelling(answer) in ORDINALS:
        return options[ORDINALS[spelling(answer)]]
    if spelling(answer) == "both" and len(options) == 2:
        return [*options[0], new("and", "CCONJ"), *options[1]]
    named = {_stem(term) for term in answer if term.norm not in words.ARTICLES} - {"one"}
    overlaps = [len(named & set(map(_stem, option))) for option in options]
    if overlaps.count(max(overlaps)) == 1:
        option = [term._replace(said=_stem(term) in named) for term in options[overlaps.index(max(overlaps))]]
        says_more = len(answer) > len(option) and not option[0].is_verb and answer[-1].norm != "one"
        return answer if says_more else option
    answer, first = with_noun_first(answer), options[0][0]
    is_another = whole_end(answer, 0) == len(answer) and not first.is_verb and words.is_content(answer[-1].norm)
    return [*([first] if first.is_preposition else []), *answer] if is_another else None


def _stem(term: Term) -> str:
    return inflection.verb_base(inflection.singular(term.norm))
