"""A Doc as the report shows it: marked words, and under each sentence what was found in it."""

from itertools import groupby
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..fragments import attributes as fragments
from ..fragments.model import Completion
from ..idioms.idiom import Idiom, idioms
from ..predicates.predicate import Predicate, predicates_in
from ..rows import sentences
from .graph import drawing

TEXT_TOKENS = 5_000
HOTTEST = 20  # bits at the dark end of the heat strip
COMPLETIONS = 3
ROLES = ("object", "subject", "verb")  # a word with several is marked as the last
POLARITIES = {-1: "negative", 1: "positive"}
MEASURES = ("bits alone", "bits in context", "bits saved on the next word", "bits by the language model")
Bits = dict[int, list[float | None]]  # the `MEASURES`, by a word's offset


def shown(doc: Doc) -> dict[str, Any]:
    first = [doc[s.start : min(s.end, TEXT_TOKENS)] for s in sentences(doc) if s.start < TEXT_TOKENS]
    bits = fragments.surprisals(doc)
    return {
        "sentences": [_sentence(sentence, bits) for sentence in first if sentence.text.strip()],
        "script": getattr(doc._, "script", None),
        "tokens": min(len(doc), TEXT_TOKENS),
        "left_out": max(len(doc) - TEXT_TOKENS, 0),
    }


def _sentence(sentence: Span, bits: Bits) -> dict[str, Any]:
    predicates, uses = predicates_in(sentence), idioms(sentence)
    roles = {token.i: role for role in ROLES for found in predicates if (token := getattr(found, role)) is not None}
    idiom_at = {token.i: number for number, use in enumerate(uses) for token in use.span}
    return {
        "runs": [
            {"label": None if number is None else uses[number].label, "words": [_word(t, roles, bits) for t in tokens]}
            for number, tokens in groupby(sentence, lambda token: idiom_at.get(token.i))
        ],
        "predicates": [_predicate(predicate) for predicate in predicates],
        "idioms": [_idiom(use) for use in uses],
        "is_fragment": fragments.is_fragment(sentence),
        "completions": [_completion(found) for found in fragments.completions(sentence)[:COMPLETIONS]],
    }


def _word(token: Token, roles: dict[int, str], bits: Bits) -> dict[str, Any]:
    values = dict(zip(MEASURES, bits.get(token.idx, ()), strict=False))
    heat = values.get("bits in context")
    return {
        "i": token.i,
        "text": token.text,
        "space": token.whitespace_,
        "role": roles.get(token.i),
        "heat": None if heat is None else round(100 * min(heat / HOTTEST, 1)),
        "note": "\n".join(f"{value:.1f} {measure}" for measure, value in values.items() if value is not None),
    }


def _predicate(predicate: Predicate) -> dict[str, Any]:
    """Its `tokens` are the verb's and those of its phrases."""
    heads = [token.i for role in ROLES if (token := getattr(predicate, role)) is not None]
    phrases = [token.i for span in (predicate.subject_span, predicate.object_span) for token in span or ()]
    return predicate.to_dict() | {"tokens": sorted({*heads, *phrases})}


def _idiom(use: Idiom) -> dict[str, Any]:
    values = {name: getattr(use, name) for name in ("idiom", "label", "p_literal", "delta", "meaning", "register")}
    return values | {"polarity": POLARITIES.get(use.polarity or 0), "graph": drawing(use.graph())}


def _completion(completion: Completion) -> dict[str, Any]:
    words = [(word.replace(".", " ").replace("_", " "), word in completion.omitted) for word in completion.message]
    return {"words": words, "probability": completion.probability, "text": completion.text}
