"""A Doc's annotations as the values that files hold."""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc

from ...fragments.attributes import completions, is_fragment, surprisals
from ...idioms.idiom import idioms
from ...predicates.predicate import predicates_in
from ...rows import COLUMNS, SURPRISALS, Row, rows

FOUND = ["typed_verbs", "cluster_labels", "idioms_found"]
WHOLE_NUMBERS = {
    *("verb_start", "subject_start", "object_start", "cluster", "coarse_cluster", "start", "end", "polarity"),
    *("words", "sentences", "predicates", "negated", "passive", "by_self", "idioms", "figurative", "fragments"),
    *("happened", "questions", "commands"),
}
FRACTIONS = {"p_happened", "p_literal", "delta", "probability", *SURPRISALS, *(f"mean_{name}" for name in SURPRISALS)}
OTHERWISE: dict[str, dict[str, type]] = {"predicate": {"negated": bool, "passive": bool}, "word": {"sentence": int}}


def nested(doc: Doc) -> list[Any]:
    """The values of a JSONL line, in the order of its fields."""
    found = rows(doc, "predicate"), rows(doc, "idiom"), _surprisal(doc), _fragments(doc)
    return [*map(list, found), doc._.script, doc._.likely_script]


def _fragments(doc: Doc) -> Iterator[Row]:
    for sentence in filter(is_fragment, doc.sents):
        found = [completion._asdict() for completion in completions(sentence)]
        yield {"text": sentence.text, "start": sentence.start_char, "end": sentence.end_char, "completions": found}


def _surprisal(doc: Doc) -> Iterator[Row]:
    bits = surprisals(doc)
    names = SURPRISALS if any(values[-1] is not None for values in bits.values()) else SURPRISALS[:-1]
    for token in doc:
        if (start := token.idx) in bits:
            yield {"word": token.text, "start": start, **dict(zip(names, bits[start], strict=False))}


def columns(per: str) -> dict[str, type]:
    """Our columns in a table, with their types. The text is among the user's."""
    names = [name for name in COLUMNS[per] if name != "text"] + FOUND * (per == "document")
    types = {name: int if name in WHOLE_NUMBERS else float if name in FRACTIONS else str for name in names}
    return types | OTHERWISE.get(per, {})


def flat(doc: Doc, per: str) -> Iterator[Row]:
    for row in rows(doc, per):
        if per == "document":
            predicates = predicates_in(doc)
            row["typed_verbs"] = ["not " * predicate.negated + predicate.typed_verb for predicate in predicates]
            row["cluster_labels"] = [predicate.label for predicate in predicates if predicate.label]
            row["idioms_found"] = [f"{use.idiom} ({use.label})" for use in idioms(doc)]
        yield {name: "; ".join(value) if isinstance(value, list) else value for name, value in row.items()}
