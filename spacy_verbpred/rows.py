"""A Doc's annotations as rows of plain values, for DataFrames and files."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from statistics import fmean
from typing import Any

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

from .errors import InputError
from .fragments import attributes
from .idioms.idiom import idioms
from .predicates import predicate
from .predicates.predicate import predicates_in

Row = dict[str, Any]
SURPRISALS = ["unigram_surprisal", "context_surprisal", "surprisal_reduction", "lm_surprisal"]
OF_IDIOM = ["label", "p_literal", "delta", "ties", "meaning", "register", "polarity", "synset"]
COLUMNS = {
    "predicate": [*predicate.COLUMNS, "sentence"],
    "idiom": ["idiom", "span", "start", "end", *OF_IDIOM],
    "fragment": ["fragment", "start", "end", "completion", "message", "omitted", "probability"],
    "word": ["sentence", "word", "start", "lemma", "pos", *SURPRISALS],
    "document": [
        *("text", "words", "sentences", "predicates", "negated", "passive", "by_self", "idioms", "figurative"),
        *("fragments", "script", "likely_script", "mean_unigram_surprisal", "mean_context_surprisal"),
        *("happened", "questions", "commands"),
    ],
}
REACH = 1_000  # characters on each side of a verb; a text without full stops would else be repeated in every row


def rows(doc: Doc, per: str) -> Iterator[Row]:
    """A row with `COLUMNS[per]` for each such thing in the Doc, or one for the document. Offsets are characters."""
    if per not in _MAKERS:
        raise InputError(f"A table has a row per {', '.join(map(repr, _MAKERS))}, and not per {per!r}.")
    return _MAKERS[per](doc)


def sentences(doc: Doc) -> list[Span]:
    """The Doc's own, or by its punctuation where the pipeline marks none."""
    if doc.has_annotation("SENT_START"):
        return list(doc.sents)
    starts = [i for i, is_start in enumerate(Sentencizer().predict([doc])[0]) if is_start]
    return [doc[start:end] for start, end in pairwise([*starts, len(doc)])]


def _predicates(doc: Doc) -> Iterator[Row]:
    found = predicates_in(doc)
    text = doc.text if found else ""
    own = list(doc.sents) if found and doc.has_annotation("SENT_START") else []
    starts = [sentence.start_char for sentence in own]
    for one in found:
        sentence = own[bisect_right(starts, one.start) - 1] if own else one.sentence
        yield one.to_dict() | {"sentence": _excerpt(text, sentence, one.start)}


def _excerpt(text: str, sentence: Span, verb: int) -> str:
    start, end = max(sentence.start_char, verb - REACH), min(sentence.end_char, verb + REACH)
    return "…" * (start > sentence.start_char) + text[start:end].strip() + "…" * (end < sentence.end_char)


def _idioms(doc: Doc) -> Iterator[Row]:
    for use in idioms(doc):
        place = {"idiom": use.idiom, "span": use.span.text, "start": use.span.start_char, "end": use.span.end_char}
        yield place | {name: getattr(use, name) for name in OF_IDIOM}


def _fragments(doc: Doc) -> Iterator[Row]:
    """Each with its likeliest completion."""
    for sentence in filter(attributes.is_fragment, sentences(doc)):
        best = next(iter(attributes.completions(sentence)), None)
        found = (best.text, " ".join(best.message), " ".join(best.omitted), best.probability) if best else [None] * 4
        values = sentence.text, sentence.start_char, sentence.end_char, *found
        yield dict(zip(COLUMNS["fragment"], values, strict=True))


def _words(doc: Doc) -> Iterator[Row]:
    bits, unscored = attributes.surprisals(doc), [None] * len(SURPRISALS)
    for number, sentence in enumerate(sentences(doc)):
        for token in sentence:
            if not token.is_space:
                values = number, token.text, token.idx, token.lemma_, token.pos_, *bits.get(token.idx, unscored)
                yield dict(zip(COLUMNS["word"], values, strict=True))


def _document(doc: Doc) -> Iterator[Row]:
    predicates, uses, found = predicates_in(doc), idioms(doc), sentences(doc)
    chances = [one.p_happened for one in predicates]
    scored = attributes.surprisals(doc).values()
    yield {
        "text": doc.text,
        "words": sum(not (token.is_space or token.is_punct) for token in doc),
        "sentences": len(found),
        "predicates": len(predicates),
        "negated": sum(one.negated for one in predicates),
        "passive": sum(one.passive for one in predicates),
        "by_self": sum(one.subject_type == "self" for one in predicates),
        "idioms": len(uses),
        "figurative": sum(use.label == "figurative" for use in uses),
        "fragments": sum(map(attributes.is_fragment, found)) if doc.has_annotation("SENT_START") else 0,
        "script": getattr(doc._, "script", None),
        "likely_script": getattr(doc._, "likely_script", None),
        "mean_unigram_surprisal": _mean(bits[0] for bits in scored),
        "mean_context_surprisal": _mean(bits[1] for bits in scored),
        "happened": None if None in chances else sum(chance > 0.5 for chance in filter(None, chances)),
        "questions": sum(one.mood == "question" for one in predicates),
        "commands": sum(one.mood == "command" for one in predicates),
    }


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


_MAKERS: dict[str, Callable[[Doc], Iterator[Row]]] = {
    "predicate": _predicates,
    "idiom": _idioms,
    "fragment": _fragments,
    "word": _words,
    "document": _document,
}
