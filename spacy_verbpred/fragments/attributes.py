"""The records of `fragment_surprisal`, and the attributes that read them."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import InputError
from ..storage import records
from .model import EXACT, SHORTENED, UNIGRAM, UNSEEN, Completion
from .uid import Uid, uid

WORDS, SENTENCES, LM = "fragment_word", "fragment_sentence", "fragment_lm"  # a language model's record is its bits
GENERAL, AUTO = "general", "auto"
_ASKED, _STORY = ("._.", "script", None, None), ("._.", "story", None, None)  # keys in `user_data`
_MATCHES = [EXACT, SHORTENED, UNIGRAM, UNSEEN]  # from the best to the worst


class WordRecord(NamedTuple):
    word: str
    unigram: float
    context: float
    reduction: float
    match: str
    omission: float | None = None


class SentenceRecord(NamedTuple):
    """Anchored at the sentence's first token."""

    script: str | None = None
    likely_script: str | None = None
    is_fragment: bool = False
    completions: Sequence[Sequence[Any]] = ()


def register() -> None:
    of_tokens = {
        **dict.fromkeys([WORDS, SENTENCES, LM]),
        "message_word": partial(_of_words, field="word", combine=" ".join),
        "unigram_surprisal": partial(_of_words, field="unigram", combine=sum),
        "context_surprisal": partial(_of_words, field="context", combine=sum),
        "surprisal_reduction": partial(_of_words, field="reduction", combine=sum),
        "surprisal_match": partial(_of_words, field="match", combine=partial(max, key=_MATCHES.index)),
        "omission_probability": partial(_of_words, field="omission", combine=min),
        "lm_surprisal": _lm_surprisal,
    }
    of_spans = {
        "is_fragment": is_fragment,
        "completions": completions,
        "uid": _uid,
        "lm_uid": _lm_uid,
        "lm_surprisal": _lm_surprisal,
    }
    of_docs = {"likely_script": partial(_shared, field="likely_script"), "story": None, "lm_words": _lm_words}
    records.extend(Token, of_tokens)
    records.extend(Span, of_spans)
    records.extend(Doc, of_docs)
    Doc.set_extension("script", getter=_script, setter=_ask_for_script, force=True)


def asked_script(doc: Doc) -> str | None:
    data: dict[Any, Any] = doc.user_data
    return data.get(_ASKED)


def story(doc: Doc) -> str | None:
    data: dict[Any, Any] = doc.user_data
    found = data.get(_STORY)
    if not isinstance(found, str | None):
        raise InputError(f"doc._.story must be a string, not a {type(found).__name__}.")
    return found


def _ask_for_script(doc: Doc, name: str | None) -> None:
    data: dict[Any, Any] = doc.user_data
    data[_ASKED] = name


def _script(doc: Doc) -> str | None:
    asked = asked_script(doc)
    return asked if asked and asked != AUTO else _shared(doc, "script") or asked


def _shared(doc: Doc, field: str) -> str | None:
    """What all sentences have. They differ only in a Doc that was joined from others."""
    values = {getattr(records.unpack(SentenceRecord, record), field) for _, record in records.read(doc, SENTENCES)}
    return values.pop() if len(values) == 1 else None


def _words(where: Span | Token) -> list[WordRecord]:
    return [records.unpack(WordRecord, record) for _, record in records.read(where, WORDS)]


def _of_words(token: Token, field: str, combine: Callable[[list[Any]], Any]) -> Any:
    """A token that was merged after scoring holds several words."""
    values = [value for record in _words(token) if (value := getattr(record, field)) is not None]
    return combine(values) if values else None


def surprisals(doc: Doc) -> dict[int, list[float | None]]:
    """The unigram, context, reduction and language model's bits of each scored token, by its `idx`.

    This is many times faster than reading those four attributes of every token.
    """
    found: dict[int, list[float | None]] = {}
    starts = doc.to_array("IDX").tolist()
    for name, fields in ((WORDS, slice(0, 3)), (LM, slice(3, 4))):
        for offset, record in records.read(doc, name):
            bits = found.setdefault(starts[bisect_right(starts, offset) - 1], [None] * 4)
            added = record[1:4] if name == WORDS else [record]
            bits[fields] = [new + (old or 0) for new, old in zip(added, bits[fields], strict=True)]
    return found


def _lm_surprisal(where: Span | Token) -> float | None:
    bits = [value for _, value in records.read(where, LM)]
    return sum(bits) if bits else None


def _lm_words(doc: Doc) -> list[Span]:
    """The words between spaces."""
    words, start = [], 0
    for token in doc:
        if token.is_space:
            start = token.i + 1
        elif token.whitespace_ or token.i + 1 == len(doc) or token.nbor().is_space:
            words.append(doc[start : token.i + 1])
            start = token.i + 1
    return words


def _sentence(span: Span) -> SentenceRecord:
    found = next(records.read(span, SENTENCES), None)
    if found is None and len(span) and span.doc.has_annotation("SENT_START"):
        found = next(records.read(span.sent, SENTENCES), None)
    return records.unpack(SentenceRecord, found[1]) if found else SentenceRecord()


def is_fragment(span: Span) -> bool:
    return _sentence(span).is_fragment


def completions(span: Span) -> list[Completion]:
    stored = (records.unpack(Completion, record) for record in _sentence(span).completions)
    return [each._replace(message=tuple(each.message), omitted=tuple(each.omitted)) for each in stored]


def _uid(span: Span) -> Uid | None:
    return uid([record.context for record in _words(span)])


def _lm_uid(span: Span) -> Uid | None:
    return uid([bits for _, bits in records.read(span, LM)])
