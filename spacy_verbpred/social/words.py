"""What each token of a post becomes in the copy that the pipeline reads."""

import re
from functools import lru_cache
from itertools import pairwise

from spacy.attrs import IS_ALPHA, SPACY
from spacy.lang.tokenizer_exceptions import emoticons
from spacy.tokens import Doc

from .spelling import Speller

NAME = "John"  # stands in for a handle
HANDLE = re.compile(r"\.?@\w+")
# URL and HTTPURL are what anonymised data sets write for a link.
LINK = re.compile(r"(https?://|www\.|pic\.twitter\.com/)\S*|(HTTP)?URL\d*|\S[^\s@]*@\S+\.\w+")
PICTURE = re.compile("[\u200d\u2190-\u21ff\u2300-\u2bff\ufe0f\U0001f000-\U0001faff]+|[:;=][-']?[()DPp/\\\\|*]+|<3+")
LAUGH = re.compile(r"a?(ha){2,}h?|(he){2,}|lo+l+")
CLITICS = {"nt": "n't", "m": "'m", "s": "'s", "re": "'re", "ve": "'ve", "ll": "'ll", "d": "'d"}
STEMS = {"ca", "wo", "ai", "gon"}
ENTITIES = {"amp", "gt", "lt", "quot"}  # of HTML, as in "&amp;"
MARKUP = {"#", ";", *ENTITIES}
# After these a handle is a subject, not an address; before those, a last hashtag still belongs to its sentence.
AFTER_SUBJECT = {"is", "was", "has", "does", "says", "said", "'s", "’s", "and", "&"}
BEFORE_NOUN = {"the", "a", "an", "my", "your", "of", "in", "on", "at", "to", "for", "with", "from", "about", "is", "so"}


def standard_words(doc: Doc, speller: Speller) -> list[str | None]:
    """For each token, its standard word, or None if it is no part of any sentence."""
    texts = [token.text for token in doc]
    words: list[str | None] = []
    breaks, joined = set(), _joined(doc, texts)
    for i, (text, recase) in enumerate(zip(texts, _caseless(texts), strict=True)):
        lower, kind = text.lower(), _kind(text)
        if kind == "reaction" or lower in speller.asides:
            words.append(None)
            breaks.add(i)
        elif kind == "link" or (text in MARKUP and _is_markup(texts, i)):
            words.append(None)
        elif kind == "handle":
            words.append(NAME)
        elif i - 1 in joined:
            words.append(CLITICS.get(lower.replace("’", "").replace("'", ""), text))
        elif lower in STEMS and i in joined:
            words.append(lower)
        else:
            words.append(_standard(speller, text, recase))
    _drop_addressees(texts, words)
    _drop_last_hashtags(texts, words)
    _add_full_stops(words, breaks)
    return words


@lru_cache(maxsize=1 << 16)
def _kind(text: str) -> str | None:
    if text in emoticons or PICTURE.fullmatch(text) or LAUGH.fullmatch(text.lower()):
        return "reaction"
    return "link" if LINK.fullmatch(text) else "handle" if HANDLE.fullmatch(text) else None


@lru_cache(maxsize=1 << 16)
def _standard(speller: Speller, text: str, recase: bool) -> str:
    return speller.standard(text.replace("’", "'"), recase=recase)


def _joined(doc: Doc, texts: list[str]) -> set[int]:
    """The tokens that are pieces of one word with the next, as in "wont"."""
    spaced, alphabetic = doc.to_array([SPACY, IS_ALPHA])[:-1].T
    return {i for i in (alphabetic > spaced).nonzero()[0].tolist() if texts[i + 1][0].isalpha()}


def _is_markup(texts: list[str], i: int) -> bool:
    if texts[i] == "#":
        return i + 1 < len(texts) and texts[i + 1][0].isalpha()
    entity = i - 1 if texts[i] == ";" else i
    return entity > 0 and texts[entity] in ENTITIES and texts[entity - 1] == "&"


def _caseless(texts: list[str]) -> list[bool]:
    """Which tokens are shouted, or stand in a run of capitalised words as in a headline."""
    places = [i for i, text in enumerate(texts) if text.isalpha()]
    headline = len(places) > 4 and sum(texts[i][0].isupper() for i in places) > 0.8 * len(places)
    caseless = [headline] * len(texts)
    shouted = [texts[i].isupper() and texts[i] != "I" for i in places]
    for n, i in enumerate(places):
        caseless[i] |= shouted[n] and (len(texts[i]) > 3 or sum(shouted[max(n - 1, 0) : n + 2]) > 1)
    return caseless


def _drop_addressees(texts: list[str], words: list[str | None]) -> None:
    for i, text in enumerate(texts):
        if HANDLE.fullmatch(text) and i + 1 < len(texts) and texts[i + 1] in AFTER_SUBJECT:
            return
        if words[i] is not None and text != ":" and not HANDLE.fullmatch(text) and not text.isspace():
            return
        words[i] = None


def _drop_last_hashtags(texts: list[str], words: list[str | None]) -> None:
    for i in reversed(range(len(texts))):
        tagged = i > 0 and texts[i - 1] == "#" and words[i - 1] is None
        if tagged and (i < 2 or texts[i - 2].lower() in BEFORE_NOUN):
            return
        if words[i] is not None and not tagged and not texts[i].isspace():
            return
        words[i] = None


def _add_full_stops(words: list[str | None], breaks: set[int]) -> None:
    """A smiley or an aside between two sentences does the work of one."""
    kept = [(i, word) for i, word in enumerate(words) if word]
    for (before, last), (after, first) in pairwise(kept):
        if last[-1].isalnum() and first[0].isupper() and not breaks.isdisjoint(range(before + 1, after)):
            words[before + 1] = "."
