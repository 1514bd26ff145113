"""A Doc as the report shows it: marked words, and under each sentence what was found in it."""

from itertools import groupby
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..idioms.idiom import Idiom
from ..predicates.predicate import Predicate
from .graph import drawing

TEXT_TOKENS = 5_000
HOTTEST = 20  # bits at the dark end of the heat strip
COMPLETIONS = 3
ROLES = ("object", "subject", "verb")  # a word with several is marked as the last
MEASURES = {
    "context_surprisal": "bits in context",
    "unigram_surprisal": "bits alone",
    "surprisal_reduction": "bits saved on the next word",
    "lm_surprisal": "bits by the language model",
}


def shown(doc: Doc) -> dict[str, Any]:
    sentences = [doc[s.start : min(s.end, TEXT_TOKENS)] for s in doc.sents if s.start < TEXT_TOKENS]
    return {
        "sentences": [_sentence(sentence) for sentence in sentences if sentence.text.strip()],
        "script": getattr(doc._, "script", None),
        "tokens": min(len(doc), TEXT_TOKENS),
        "left_out": max(len(doc) - TEXT_TOKENS, 0),
    }


def _sentence(sentence: Span) -> dict[str, Any]:
    predicates, idioms = getattr(sentence._, "predicates", []), getattr(sentence._, "idioms", [])
    roles = {token.i: role for role in ROLES for found in predicates if (token := getattr(found, role)) is not None}
    idiom_at = {token.i: number for number, use in enumerate(idioms) for token in use.span}
    return {
        "runs": [
            {"label": None if number is None else idioms[number].label, "words": [_word(t, roles) for t in tokens]}
            for number, tokens in groupby(sentence, lambda token: idiom_at.get(token.i))
        ],
        "predicates": [_predicate(predicate) for predicate in predicates],
        "idioms": [_idiom(use) for use in idioms],
        "is_fragment": getattr(sentence._, "is_fragment", False),
        "completions": [_completion(*found[:3]) for found in getattr(sentence._, "completions", [])[:COMPLETIONS]],
    }


def _word(token: Token, roles: dict[int, str]) -> dict[str, Any]:
    bits = {name: value for name in MEASURES if (value := getattr(token._, name, None)) is not None}
    heat = bits.get("context_surprisal")
    return {
        "i": token.i,
        "text": token.text,
        "space": token.whitespace_,
        "role": roles.get(token.i),
        "heat": None if heat is None else round(100 * min(heat / HOTTEST, 1)),
        "note": "\n".join(f"{value:.1f} {MEASURES[name]}" for name, value in bits.items()),
    }


def _predicate(predicate: Predicate) -> dict[str, Any]:
    tokens = (getattr(predicate, role) for role in ROLES)
    return predicate.to_dict() | {"tokens": [token.i for token in tokens if token is not None]}


def _idiom(use: Idiom) -> dict[str, Any]:
    values = {name: getattr(use, name) for name in ("idiom", "label", "p_literal", "delta", "ties")}
    return values | {"graph": drawing(use.graph())}


def _completion(message: tuple[str, ...], probability: float, omitted: tuple[str, ...]) -> dict[str, Any]:
    words = [(word.replace(".", " ").replace("_", " "), word in omitted) for word in message]
    return {"words": words, "probability": probability}
