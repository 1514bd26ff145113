"""The words of a message, such as `pour`, `pasta` and `in.pot`."""

from collections.abc import Iterable
from typing import NamedTuple

VERB, NOUN, MODIFIER, PRONOUN = "verb", "noun", "modifier", "pronoun"

Message = tuple[str, ...]


class Word(NamedTuple):
    """`text` is a mark and a lemma. A pronoun's is its mark alone, until it is resolved."""

    text: str
    kind: str
    token: int
    offset: int


class Sentence(NamedTuple):
    offset: int
    words: list[Word]
    is_fragment: bool


def without_pronouns(words: Iterable[Word]) -> list[Word]:
    return [word for word in words if word.kind != PRONOUN]


def as_message(words: Iterable[Word]) -> Message:
    return tuple([word.text for word in words if word.kind != PRONOUN])


def split_mark(word: str) -> tuple[str, str]:
    """`in.pot` gives `in.` and `pot`."""
    cut = word.rfind(".") + 1
    return word[:cut], word[cut:]


def plain(lemma: str) -> str:
    """A lemma without the characters that divide words and marks. Empty for a link, handle or symbol."""
    if not lemma[:1].isalnum() or "://" in lemma:
        return ""
    return "_".join(lemma.replace(".", "").split())
