"""Using the parse to tell an idiom and its variants from words that meet by chance."""

from ..language.tree import each, ids
from ..language.words import ARTICLES
from .gaps import BEFORE_NOUN
from .match import Match
from .patterns import is_participle_or_past
from .words import Words

NOUN, VERB, VBD, PREP, DOBJ, ADVMOD, RELCL = each("NOUN VERB VBD prep dobj advmod relcl")
_COMPLEMENTS, _MODIFIERS, _COMPARATIVES = ids("dobj ccomp xcomp intj"), ids("advmod amod"), ids("JJR RBR")
_SLIGHT = {"amod", "adverb", "other article", "possessive"}
_ALSO_PREPOSITIONS = {"on", "in", "over", "around", "about", "along"}
_OBJECTS, _ARGUMENTS = ids("pobj dobj"), ids("pobj dobj nsubj")


def holds_together(words: Words, match: Match) -> bool:
    span = match.span(words)
    if any(token.is_sent_start for token in span[1:]) or _takes_noun_for_comparative(words, match):
        return False
    if not match.pattern.may_be_verbal and len(match.positions) < 4 and _acts_as_verb(words, match):
        return False  # "doubled their standards" is no "double standard", nor "broke a leg" a wish
    if (match.changes or match.has_other_number(words)) and not _is_variant(words, match):
        return False
    if match.pattern.is_exclamation and len(match.pattern.content) < 2 and not _stands_apart(words, match):
        return False
    # The parser often misreads a long or hyphenated idiom, whose words seldom meet by chance.
    is_hyphenated = len(span) > 1 and span[1].text == "-"
    return (len(match.positions) > 2 and not match.changes) or is_hyphenated or not _runs_on(words, match)


def _takes_noun_for_comparative(words: Words, match: Match) -> bool:
    """As "a cooler" would pass for a form of "cool"."""
    for word, position in zip(match.pattern.words, match.positions, strict=True):
        form = words.forms[position]
        if form != word.text and form.endswith("er") and words.pos(position) == NOUN:
            return True
    return False


def _acts_as_verb(words: Words, match: Match) -> bool:
    word, first = match.pattern.words[0], match.positions[0]
    lost_its_article = bool(word.article) and match.start == first  # "pick me up" for "a pick-me-up"
    is_changed = words.forms[first] != word.text or bool(match.changes) or lost_its_article
    return (is_changed and words.pos(first) == VERB) or "passive" in match.changes


def _stands_apart(words: Words, match: Match) -> bool:
    """Whether a remark is unchanged, and no part of a longer clause, as it is in "I can't even find it"."""
    tree, inside = words.tree, match.tokens(words)
    last = inside[-1]
    goes_on = any(child > last and tree.dep[child] in _COMPLEMENTS for child in tree.children[last])
    is_part = tree.head[last] not in inside and tree.dep[last] in _ARGUMENTS | _MODIFIERS
    return not (match.changes or goes_on or is_part)


def _is_variant(words: Words, match: Match) -> bool:
    """Whether changed words still form one phrase, with enough of the idiom left to know it by."""
    fixed, tree = match.pattern.words, words.tree
    if match.pattern.is_prepositional and len(fixed) == 2:
        # A preposition with one noun has little to know it by: "in a plastic bag", "on the edge" for "on edge".
        departures = len(match.changes) + match.goes_on_with_of(words)
        if departures > 1 or match.has_other_number(words) or not _SLIGHT.issuperset(match.changes):
            return False
    if "particle" in match.changes and fixed[-1].text in _ALSO_PREPOSITIONS and match.positions[-1] < match.end - 1:
        moved = words.indices[match.positions[-1]]
        if tree.dep[moved] == PREP:
            return False  # "wrap a scarf around her head" is no "wrap one's head around"
    inside = match.tokens(words)
    tokens = [words.indices[position] for position in match.positions]
    first, last = tokens[0], tokens[-1]
    if is_participle_or_past(fixed[0].text) and tree.tag[first] == VBD and tree.dep[last] == DOBJ:
        return False  # "she closed her book" is no "closed book"
    if "no article" in match.changes and words.forms[match.start].endswith("ing") and tree.head[first] == last:
        return False  # "a playing field"
    roots = {token for token in tokens if tree.head[token] == token or tree.head[token] not in inside}
    return len(roots) < 2 or not match.changes or "nominal" in match.changes


def _runs_on(words: Words, match: Match) -> bool:
    """Whether the last word belongs with words outside the match, as it doesn't in the idiom."""
    tree, inside = words.tree, match.tokens(words)
    first, last = inside[0], inside[-1]
    head, dep = tree.head[last], tree.dep[last]
    is_prepositional = match.pattern.is_prepositional
    if dep in BEFORE_NOUN and head > last and tree.head[head] in inside:
        # "In the red car" is about a car, but "an over the counter drug" can't be read that way.
        before = words.form(match.start - 1)
        return not (is_prepositional and (before in ARTICLES or before == "of"))
    if match.pattern.is_exclamation and dep in _ARGUMENTS:
        return head not in inside
    if dep == ADVMOD and head == last + 1 and tree.tag[head] in _COMPARATIVES:
        return True  # "get even worse"
    later = {tree.dep[child] for child in tree.children[last] if child > last}
    if is_prepositional and RELCL in later and words.form(match.end) != ",":
        return True  # "by the way you talk"
    takes_object = words.forms[match.end - 1] in ("of", "for", "with", "to")
    is_short = len(match.positions) == 2 and tree.pos[first] != VERB
    return is_short and not takes_object and not _OBJECTS.isdisjoint(later)  # "a spot on the wall"
