"""Matches that have an idiom's words and may still not be that expression: names, titles and loose forms."""

from spacy.tokens import Doc, Token

from ..language.tree import ids
from ..language.words import ARTICLES, PREPOSITIONS, is_content, word_set
from .match import Match
from .words import Words

# The highest `p_literal` at which a match is reported, by the number of doubts about it.
MOST_LITERAL = (1.0, 0.7, 0.4, 0.2)
_LIGHT_VERBS = word_set("get go come take make put give say")
_NOUNS = ids("NOUN PROPN")
_OFTEN_CAPITALISED = word_set("god gods lord christ heaven heavens hell devil earth sun moon nature")
_SMALL_IN_TITLES = ARTICLES | PREPOSITIONS | word_set("and or but nor vs is it")
# How many tokens on each side show whether a line is written with capitals throughout.
_NEAR = 8


def is_name(words: Words, match: Match) -> bool:
    """Whether its capitals make it a name or a title, as they don't in a headline: "the nearest Banana Republic"."""
    capitals = _capitals(words, match)
    has_a_name = not match.pattern.wording.replace("I", "").islower()  # and so is often written "Pandora's Box"
    if not capitals or not all(capitals) or has_a_name:
        return False
    tokens = match.tokens(words)
    before = _same_line(words.doc, range(tokens.start - 1, tokens.start - _NEAR, -1))
    after = _same_line(words.doc, range(tokens.stop, tokens.stop + _NEAR))
    return any(token.is_lower and token.is_alpha and token.text not in _SMALL_IN_TITLES for token in before + after)


def is_the_idiom(words: Words, match: Match, p_literal: float) -> bool:
    """The less there is to know a match by, the likelier it must be figurative: "rock the little boats" is dropped."""
    return p_literal <= MOST_LITERAL[min(_doubts(words, match), len(MOST_LITERAL) - 1)]


def _doubts(words: Words, match: Match) -> int:
    fixed = match.pattern.words
    changes = set(match.changes) - {"passive", "nominal"}
    if "object" in changes and not fixed[1].noun:
        changes.remove("object")  # "bear that in mind"
    has_odd_capitals = len(set(_capitals(words, match))) > 1
    # Without a noun, such words as "get nowhere" draw no picture, and meet in many ways.
    has_noun = any(words.pos(position) in _NOUNS for position in match.positions)
    is_faint = not has_noun and len(set(match.pattern.content) - _LIGHT_VERBS) < 2
    return len(changes) + has_odd_capitals + is_faint + match.has_other_number(words) + match.goes_on_with_of(words)


def _capitals(words: Words, match: Match) -> list[bool]:
    """For each content word that the idiom and the sentence would leave in lower case, whether it has a capital."""
    tokens = (words.token(position) for position in match.positions if is_content(words.forms[position]))
    return [
        token.text[0].isupper() and not token.is_upper
        for token in tokens
        if not token.is_sent_start
        and token.lower_ not in _OFTEN_CAPITALISED
        and token.text.capitalize() not in match.pattern.wording
    ]


def _same_line(doc: Doc, numbers: range) -> list[Token]:
    """These tokens, up to the edge of the sentence or line."""
    tokens = []
    for number in numbers:
        later_of_pair = number if numbers.step > 0 else number + 1
        if not 0 <= number < len(doc) or "\n" in doc[number].text or doc[later_of_pair].is_sent_start:
            break
        tokens.append(doc[number])
    return tokens
