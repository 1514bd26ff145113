"""A Doc's annotations as rows of plain values, for DataFrames and files."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import Any

from spacy.tokens import Doc

from .errors import InputError
from .fragments.attributes import surprisals

Row = dict[str, Any]
SURPRISALS = ["unigram_surprisal", "context_surprisal", "surprisal_reduction", "lm_surprisal"]
COLUMNS = {
    "predicate": [
        *("verb", "verb_start", "subject", "subject_start", "object", "object_start", "lemma", "preposition"),
        *("negated", "passive", "modality", "subject_type", "object_type", "typed_verb", "sense"),
        *("cluster", "label", "coarse_cluster", "coarse_label", "match", "table"),
    ],
    "idiom": ["idiom", "span", "start", "end", "label", "p_literal", "delta", "ties"],
    "word": ["sentence", "word", "start", "lemma", "pos", *SURPRISALS],
    "document": [
        *("text", "words", "sentences", "predicates", "negated", "passive", "by_self", "idioms", "figurative"),
        *("fragments", "script", "likely_script", "mean_unigram_surprisal", "mean_context_surprisal"),
    ],
}


def rows(doc: Doc, per: str) -> Iterator[Row]:
    """A row with `COLUMNS[per]` for each predicate, idiom or word, or one for the document. Offsets are characters."""
    if per not in _MAKERS:
        raise InputError(f"A table has a row per {', '.join(map(repr, _MAKERS))}, and not per {per!r}.")
    return _MAKERS[per](doc)


def _of(doc: Doc, name: str) -> Any:
    """None where the attribute's component was never loaded."""
    return getattr(doc._, name, None)


def _predicates(doc: Doc) -> Iterator[Row]:
    return (predicate.to_dict() for predicate in _of(doc, "predicates") or [])


def _idioms(doc: Doc) -> Iterator[Row]:
    for use in _of(doc, "idioms") or []:
        span = use.span
        values = use.idiom, span.text, span.start_char, span.end_char, use.label, use.p_literal, use.delta, use.ties
        yield dict(zip(COLUMNS["idiom"], values, strict=True))


def _words(doc: Doc) -> Iterator[Row]:
    bits, unscored = surprisals(doc), [None] * len(SURPRISALS)
    for number, sentence in enumerate(doc.sents):
        for token in sentence:
            if not token.is_space:
                values = number, token.text, token.idx, token.lemma_, token.pos_, *bits.get(token.idx, unscored)
                yield dict(zip(COLUMNS["word"], values, strict=True))


def _document(doc: Doc) -> Iterator[Row]:
    predicates, idioms, sentences = _of(doc, "predicates") or [], _of(doc, "idioms") or [], list(doc.sents)
    row = {
        "text": doc.text,
        "words": sum(not (token.is_space or token.is_punct) for token in doc),
        "sentences": len(sentences),
        "predicates": len(predicates),
        "negated": sum(predicate.negated for predicate in predicates),
        "passive": sum(predicate.passive for predicate in predicates),
        "by_self": sum(predicate.subject_type == "self" for predicate in predicates),
        "idioms": len(idioms),
        "figurative": sum(use.label == "figurative" for use in idioms),
        "fragments": sum(getattr(sentence._, "is_fragment", False) for sentence in sentences),
        "script": _of(doc, "script"),
        "likely_script": _of(doc, "likely_script"),
    }
    scored = surprisals(doc).values()
    for column, name in enumerate(SURPRISALS[:2]):
        bits = [value for values in scored if (value := values[column]) is not None]
        row[f"mean_{name}"] = fmean(bits) if bits else None
    yield row


_MAKERS: dict[str, Callable[[Doc], Iterator[Row]]] = {
    "predicate": _predicates,
    "idiom": _idioms,
    "word": _words,
    "document": _document,
}
