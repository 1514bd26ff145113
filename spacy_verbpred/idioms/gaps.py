"""What may stand between two fixed words of an idiom. Each function names the changes, or gives None for a misfit."""

from ..language.tree import Tree, each, ids
from ..language.words import ARTICLES, INDEFINITE_PERSONS, PERSONS, POSSESSIVES, is_content
from .patterns import OBJECT, POSSESSIVE, Word
from .words import Words

BEFORE_NOUN = ids("det predet amod compound nmod poss nummod quantmod case")
DOBJ, NSUBJ, NSUBJPASS, POSS, POS, PROPN, ADJ, VBN = each("dobj nsubj nsubjpass poss POS PROPN ADJ VBN")
VERBS = ids("VERB AUX")
_ANYONE = PERSONS | INDEFINITE_PERSONS
_OBJECTS = ids("dobj dative nsubj")
_ADVERBS = ids("advmod neg aux auxpass prt")
_BREAKS = frozenset("()[];:")
_RELATIVE_CLAUSES, _RELATIVE_PRONOUNS = ids("relcl acl"), ids("WDT WP")


def fronted(tree: Tree, noun: int, verb: int) -> list[str] | None:
    """The verb comes after its object: "the ice was broken", "the ice that he broke"."""
    dep, tag = tree.dep, tree.tag
    if tree.head[noun] != verb and (tree.head[verb] != noun or dep[verb] not in _RELATIVE_CLAUSES):
        return None
    if any(dep[child] == DOBJ and child > verb for child in tree.children[verb]):
        return None
    if tree.head[noun] == verb:
        return [] if dep[noun] in (NSUBJPASS, DOBJ) or (dep[noun] == NSUBJ and tag[verb] == VBN) else None
    subjects = [tag[child] for child in tree.children[verb] if dep[child] == NSUBJ and child < verb]
    is_object = subjects[0] not in _RELATIVE_PRONOUNS if subjects else tag[verb] == VBN
    return ["relative"] if is_object else None


def between(words: Words, word: Word, left: int, right: int, *, after_first: bool) -> list[str] | None:
    """The words after position `left`, up to the fixed `word` at position `right`."""
    forms = words.forms
    if not word.slot and forms[left + 1 : right] == word.article.split():
        return []
    if forms[left + 1 : right] == ["'"] and forms[left].endswith("s") and not (word.slot or word.article):
        return []  # "wits' end"
    gap = [position for position in range(left + 1, right) if not _is_mark(words, position, word)]
    changes = []
    if after_first and gap and forms[gap[0]] == "of" and forms[left].endswith("ing"):
        gap, changes = gap[1:], ["nominal"]
    texts = ["a" if forms[position] == "an" else forms[position] for position in gap]
    if _is_as_written(texts, word):
        return changes
    if word.noun and words.pos(right) in VERBS and not word.text.endswith(("ing", "ed")):
        return None
    article = next((text for text in reversed(texts) if text in ARTICLES), "")
    if article != word.article and not (word.slot and article):
        changes.append("no article" if not article else "other article" if word.article else "new article")
    takes_object = word.slot == OBJECT or (after_first and words.pos(left) in VERBS)
    roles = _roles(words, gap, left, right, takes_object=takes_object)
    if roles is None or (word.slot == POSSESSIVE and POSSESSIVES.isdisjoint(texts)):
        return None
    if word.slot == OBJECT and OBJECT not in roles:
        # A passive has its object in front, and a name is often taken for part of the next noun.
        is_passive = words.tag(left) == VBN and texts in ([], [word.article])
        is_name = bool(gap) and all(words.pos(p) == PROPN or forms[p] == word.article for p in gap)
        return changes if is_passive or (is_name and texts != [word.article]) else None
    return changes + [role for role in roles if role != word.slot]


def _is_as_written(texts: list[str], word: Word) -> bool:
    if word.slot == POSSESSIVE:
        is_name = len(texts) == 2 and texts[1] in ("'s", "'") and (is_content(texts[0]) or texts[0] in _ANYONE)
        return is_name or (bool(texts) and texts[0] in POSSESSIVES and texts[1:] in ([], ["own"]))
    if word.slot == OBJECT:
        return bool(texts) and texts[0] in _ANYONE and texts[1:] == word.article.split()
    return texts == word.article.split()


def _is_mark(words: Words, position: int, word: Word) -> bool:
    """Whether it is punctuation that changes nothing before this word."""
    form = words.forms[position]
    if form == "'":
        after_s = word.slot == POSSESSIVE and words.forms[position - 1].endswith("s")
        return not after_s and words.tag(position) != POS
    return form in ('"', "~") or (form == "," and word.comma) or (form == "–" and not words.token(position).whitespace_)


def _roles(words: Words, gap: list[int], left: int, right: int, *, takes_object: bool) -> list[str] | None:
    """Each phrase in a gap must modify the next noun, or be the verb's object or an adverb."""
    tree, first, last = words.tree, words.indices[left], words.indices[right]
    roles = []
    for position in gap:
        token, form = words.indices[position], words.forms[position]
        head, dep = tree.head[token], tree.dep[token]
        if form in ARTICLES:
            continue
        if form in _BREAKS or (token == tree.head[last] and dep not in _ADVERBS and dep not in _OBJECTS):
            return None
        if form == "," and words.pos(position - 1) != ADJ:
            return None
        if first < head < last and head != token:
            continue
        if token == last or (head >= last and dep in BEFORE_NOUN):
            roles.append(POSSESSIVE if dep == POSS else tree.strings[dep] if dep in BEFORE_NOUN else "compound")
        elif takes_object and dep in _OBJECTS and head >= first:
            roles.append(OBJECT)
        elif dep in _ADVERBS and head >= first:
            roles.append("adverb")
        elif not (form == "," and head >= last):
            return None
    return roles
