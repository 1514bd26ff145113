"""The words that the encoder reads. They are cut from the text, so they don't depend on how the user's tokens fall."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from ..language.words import word_set
from ..storage import records

QUOTES = str.maketrans(dict.fromkeys("‘’´`ʼ′＇‛\x91\x92", "'") | dict.fromkeys("“”„«»\x93\x94", '"'))
# HTML entities, also when escaped twice, and characters without width.
DEBRIS = re.compile(
    r"&(?:amp;)?(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});|[\u00ad\u200b-\u200f\u2060\ufeff\ufe0f]+"
)
PARAGRAPH = re.compile(r"\n[^\S\n]*\n|\u2029")
LINK = r"(?:https?://|www\.)\S*[\w/]|[\w.+-]{1,64}@\w[\w.-]*\w"
SHORT = 3  # a word of so few letters may be an abbreviation, as may these
ABBREVIATED = word_set("approx assn bros calif capt dept govt incl intl mass messrs sept supt univ")
_LETTER = r"[\w\u0300-\u036f]"
WORD = re.compile(
    rf"""
    (?: the | and | of | to | an? | in | is | for )(?=\ )                   # spares the commonest words the rest
    | {LINK} | @\w+
    | (?:[a-z]\.){{2,}} | [b-hj-z]\.(?=\s)
    | (?: mrs? | ms | dr | st | [js]r | prof | gen | sen | rep | gov | rev | lt | col | mt | inc | corp | ltd | vs )\.
    | \d+(?:[.,:/]\d+)+
    | n't\b | '(?: s | m | d | ll | re | ve )\b
    | (?: do | does | did | is | was | are | were | ai | ca | wo | [cw]ould | should | ha[sd] | have | need | must
        | might | ought | sha )(?=n'?t\b)
    | can(?=not\b) | (?:gon|wan)(?=na\b) | got(?=ta\b)
    | i(?=(?:m|ve)\b) | (?:you|they)(?=(?:re|ve|ll)\b) | (?:that|what|there|s?he)(?=s\b)
    | (?: (?: re | co | e | un | non | pre | anti | ex | mis )- | [odl]'(?=\w{{3}}) )? {_LETTER}+ (?: &{_LETTER}\b )?
    | [.!?]+ | -{{2,}} | '' | [:;]-?[()] | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Words(NamedTuple):
    texts: list[str]
    starts: list[int]  # in the Doc's characters
    ends: list[int]
    paragraphs: list[int]  # the words that follow an empty line


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def words_of(doc: Doc) -> Words:
    text = doc.text
    edits = [
        Edit(offset, token.idx + len(token), f" {word} ")
        for offset, word in records.read(doc, records.STANDARD_WORD)
        if (token := records.token_at(doc, offset)) is not None
    ]
    return split(text, edits)


def split(text: str, edits: Iterable[Edit] = ()) -> Words:
    """The words of a text as it would read after these edits, and without its debris."""
    debris = [Edit(*found.span(), _decoded(found[0])) for found in DEBRIS.finditer(text)]
    edits = sorted([*edits, *debris], key=lambda edit: edit.start)
    tidy, firsts, lasts = _edited(text, edits) if edits else (text, None, None)
    found = list(WORD.finditer(tidy.translate(QUOTES)))
    starts, ends = [word.start() for word in found], [word.end() for word in found]
    paragraphs = _following(starts, (gap.start() for gap in PARAGRAPH.finditer(tidy)))
    if firsts is not None and lasts is not None:
        starts, ends = [firsts[start] for start in starts], [lasts[end - 1] for end in ends]
    return Words([word[0] for word in found], starts, ends, paragraphs)


def sentence_ends(words: Words, first: int, last: int) -> Iterator[int]:
    """Where a sentence surely starts among these words: after a full stop, a space, and no abbreviation or number."""
    texts = words.texts
    for stop in (word for word in range(first + 1, last - 1) if texts[word] == "."):
        after = stop + 1 + (texts[stop + 1] in "\"')" and words.starts[stop + 1] == words.ends[stop])
        spaced = after < last and words.starts[after] > words.ends[after - 1]
        if (
            spaced
            and len(texts[stop - 1]) > SHORT
            and texts[stop - 1].lower() not in ABBREVIATED
            and not texts[after][0].isdigit()
        ):
            yield after


def _decoded(debris: str) -> str:
    return html.unescape(html.unescape(debris.lower())) if debris[0] == "&" else ""


def _edited(text: str, edits: list[Edit]) -> tuple[str, list[int], list[int]]:
    """The new text, and where each of its characters starts and ends in the old."""
    parts, firsts, lasts, done = [], [], [], 0
    for start, end, replacement in [*edits, Edit(len(text), len(text), "")]:
        if start >= done:
            parts += [text[done:start], replacement]
            firsts += [*range(done, start), *[start] * len(replacement)]
            lasts += [*range(done + 1, start + 1), *[end] * len(replacement)]
            done = end
    return "".join(parts), firsts, lasts


def _following(starts: list[int], offsets: Iterable[int]) -> list[int]:
    return [word for offset in offsets if (word := bisect_left(starts, offset)) < len(starts)]
