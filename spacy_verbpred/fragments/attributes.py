"""The attributes of `fragment_surprisal`, read from its records.

A word's record is [word, unigram, context, reduction, match], and its chance of omission where a study gives one.
A sentence's is [script, likely script, is a fragment, completions], at its first token. A language model's is its bits.
"""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..storage import records
from .model import EXACT, SHORTENED, UNIGRAM, UNSEEN, Completion
from .uid import Uid, uid

WORDS, SENTENCES, LM = "fragment_word", "fragment_sentence", "fragment_lm"
GENERAL, AUTO = "general", "auto"
_ASKED = ("._.", "script", None, None)
_MATCHES = [EXACT, SHORTENED, UNIGRAM, UNSEEN]


def register(*, force: bool) -> None:
    of_tokens = {
        **dict.fromkeys([WORDS, SENTENCES, LM]),
        "message_word": partial(_of_words, field=0, combine=" ".join),
        "unigram_surprisal": partial(_of_words, field=1, combine=sum),
        "context_surprisal": partial(_of_words, field=2, combine=sum),
        "surprisal_reduction": partial(_of_words, field=3, combine=sum),
        "surprisal_match": partial(_of_words, field=4, combine=partial(max, key=_MATCHES.index)),
        "omission_probability": partial(_of_words, field=5, combine=min),
        "lm_surprisal": _lm_surprisal,
    }
    records.extend(Token, of_tokens, force)
    records.extend(Span, {"is_fragment": _is_fragment, "completions": _completions, "lm_uid": _lm_uid}, force)
    records.extend(Doc, {"likely_script": partial(_shared, field=1)}, force)
    if force:  # Unrelated programs are likely to want these names, and spaCy refuses them one that is taken.
        records.extend(Span, {"uid": _uid}, force)
        records.extend(Doc, {"story": None}, force)
        Doc.set_extension("script", getter=_script, setter=_ask_for_script, force=True)


def asked_script(doc: Doc) -> str | None:
    data: dict[Any, Any] = doc.user_data
    return data.get(_ASKED)


def _ask_for_script(doc: Doc, name: str | None) -> None:
    data: dict[Any, Any] = doc.user_data
    data[_ASKED] = name


def _script(doc: Doc) -> str | None:
    asked = asked_script(doc)
    return asked if asked and asked != AUTO else _shared(doc, 0) or asked


def _shared(doc: Doc, field: int) -> str | None:
    """What all sentences have. They differ only in a Doc that was joined from others."""
    values = {record[field] for _, record in records.read(doc, SENTENCES)}
    return values.pop() if len(values) == 1 else None


def _of_words(token: Token, field: int, combine: Callable[[list[Any]], Any]) -> Any:
    """A token that was merged after scoring holds several words."""
    values = [record[field] for _, record in records.read(token, WORDS) if field < len(record)]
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


def _lm_surprisal(token: Token) -> float | None:
    bits = [value for _, value in records.read(token, LM)]
    return sum(bits) if bits else None


def _sentence(span: Span) -> Any:
    found = next(records.read(span, SENTENCES), None)
    if found is None and len(span) and span.doc.has_annotation("SENT_START"):
        found = next(records.read(span.sent, SENTENCES), None)
    return found[1] if found else (None, None, False, ())


def _is_fragment(span: Span) -> bool:
    return _sentence(span)[2]


def _completions(span: Span) -> list[Completion]:
    stored = _sentence(span)[3]
    return [Completion(tuple(message), chance, tuple(omitted), exact) for message, chance, omitted, exact in stored]


def _uid(span: Span) -> Uid | None:
    return uid([record[2] for _, record in records.read(span, WORDS)])


def _lm_uid(span: Span) -> Uid | None:
    return uid([bits for _, bits in records.read(span, LM)])
