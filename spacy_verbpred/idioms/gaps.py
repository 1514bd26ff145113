"""What may stand between two fixed words of an idiom. Each function names the changes, or gives None for a misfit."""

from spacy.tokens import Token

from .english import ARTICLES, PERSONS, POSSESSIVES, is_content
from .patterns import OBJECT, POSSESSIVE, Word
from .words import Words, lefts, rights

BEFORE_NOUN = {"det", "predet", "amod", "compound", "nmod", "poss", "nummod", "quantmod", "case"}
_OBJECTS = {"dobj", "dative", "nsubj"}
_ADVERBS = {"advmod", "neg", "aux", "auxpass", "prt"}


def fronted(noun: Token, verb: Token) -> list[str] | None:
    """The verb comes after its object: "the ice was broken", "the ice that he broke"."""
    if any(child.dep_ == "dobj" for child in rights(verb)):
        return None
    if noun.head == verb:
        return [] if noun.dep_ in ("nsubjpass", "dobj") or (noun.dep_ == "nsubj" and verb.tag_ == "VBN") else None
    if verb.head == noun and verb.dep_ in ("relcl", "acl"):
        subjects = [child.tag_ for child in lefts(verb) if child.dep_ == "nsubj"]
        is_object = subjects[0] not in ("WDT", "WP") if subjects else verb.tag_ == "VBN"
        return ["relative"] if is_object else None
    return None


def between(words: Words, word: Word, left: int, right: int, *, after_first: bool) -> list[str] | None:
    """The words after position `left`, up to the fixed `word` at position `right`."""
    forms = words.forms
    if not word.slot and forms[left + 1 : right] == word.article.split():
        return []
    gap = [position for position in range(left + 1, right) if not _is_mark(words, position, word)]
    changes = []
    if after_first and gap and forms[gap[0]] == "of" and forms[left].endswith("ing"):
        gap, changes = gap[1:], ["nominal"]
    texts = ["a" if forms[position] == "an" else forms[position] for position in gap]
    if _is_as_written(texts, word):
        return changes
    if word.noun and words.token(right).pos_ in ("VERB", "AUX") and not word.text.endswith(("ing", "ed")):
        return None
    article = "".join([text for text in texts if text in ARTICLES][-1:])
    if article != word.article and not (word.slot and article):
        changes.append("no article" if not article else "other article" if word.article else "new article")
    takes_object = word.slot == OBJECT or (after_first and words.token(left).pos_ in ("VERB", "AUX"))
    roles = _roles(words, gap, left, right, takes_object=takes_object)
    if roles is None or (word.slot == POSSESSIVE and POSSESSIVES.isdisjoint(texts)):
        return None
    if word.slot == OBJECT and OBJECT not in roles:
        # A passive has its object in front, and a name is often taken for part of the next noun.
        is_passive = words.token(left).tag_ == "VBN" and texts in ([], [word.article])
        is_name = bool(gap) and all(words.token(p).pos_ == "PROPN" or forms[p] == word.article for p in gap)
        return changes if is_passive or (is_name and texts != [word.article]) else None
    return changes + [role for role in roles if role != word.slot]


def _is_as_written(texts: list[str], word: Word) -> bool:
    if word.slot == POSSESSIVE:
        is_name = len(texts) == 2 and texts[1] in ("'s", "'") and is_content(texts[0])
        return is_name or (bool(texts) and texts[0] in POSSESSIVES and texts[1:] in ([], ["own"]))
    if word.slot == OBJECT:
        return bool(texts) and texts[0] in PERSONS and texts[1:] == word.article.split()
    return texts == word.article.split()


def _is_mark(words: Words, position: int, word: Word) -> bool:
    form = words.forms[position]
    if form == "'":
        after_s = word.slot == POSSESSIVE and words.forms[position - 1].endswith("s")
        return not after_s and words.token(position).tag_ != "POS"
    return form == '"' or (form == "," and word.comma) or (form == "–" and not words.token(position).whitespace_)


def _roles(words: Words, gap: list[int], left: int, right: int, *, takes_object: bool) -> list[str] | None:
    """Each phrase in a gap must modify the next noun, or be the verb's object or an adverb."""
    first, last = words.indices[left], words.indices[right]
    governor = words.doc[last].head.i
    roles = []
    for position in gap:
        token, form = words.token(position), words.forms[position]
        head, dep = token.head.i, token.dep_
        if form in ARTICLES:
            continue
        if form in "()[];:" or (token.i == governor and dep not in _ADVERBS and dep not in _OBJECTS):
            return None
        if first < head < last and head != token.i:
            continue
        if token.i == last or (head >= last and dep in BEFORE_NOUN):
            roles.append(POSSESSIVE if dep == "poss" else dep if dep in BEFORE_NOUN else "compound")
        elif takes_object and dep in _OBJECTS and head >= first:
            roles.append(OBJECT)
        elif dep in _ADVERBS and head >= first:
            roles.append("adverb")
        elif not (form == "," and head >= last):
            return None
    return roles
