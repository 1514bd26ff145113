"""The component's scores, for `nlp.evaluate` and `spacy evaluate`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token
from spacy.training import Example

from .predicate import predicates_in


def score(examples: Iterable[Example], gold: Callable[[Doc], Doc | None]) -> dict[str, Any]:
    """A predicate is right if its verb, subject, preposition, object and negation are. `gold` annotates a reference."""
    counts, has_gold = PRFScore(), False
    for example in examples:
        if (reference := gold(example.reference)) is not None:
            aligned = example.alignment.x2y
            found = _keys(example.predicted, lambda token: max(aligned[token.i].tolist(), default=-1))  # noqa: B023
            counts.score_set(found, _keys(reference, lambda token: token.i))
            has_gold = True
    values = {"predicates_p": counts.precision, "predicates_r": counts.recall, "predicates_f": counts.fscore}
    return values if has_gold else dict.fromkeys(values)


def _keys(doc: Doc, place: Callable[[Token], int]) -> set[tuple[Any, ...]]:
    keys = set()
    for predicate in predicates_in(doc):
        tokens = predicate.verb, predicate.subject, predicate.object
        places = [None if token is None else place(token) for token in tokens]
        keys.add((*places, predicate.preposition, predicate.negated))
    return keys
