"""Carrying spans over to the same text in other tokens."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, SpanGroup


class Mark(NamedTuple):
    """A Span without its Doc, whose tokens may change meanwhile."""

    start: int
    end: int
    label: int
    kb_id: int
    id: int


class Places(NamedTuple):
    """By the number of a token here, where a span that starts or ends at it does so in the other Doc."""

    starts: Sequence[int]
    ends: Sequence[int]

    def spans(self, doc: Doc, marks: Iterable[Mark]) -> list[Span]:
        """Those that have a token left."""
        return [
            Span(doc, start, end, mark.label, kb_id=mark.kb_id, span_id=mark.id)  # type: ignore[call-arg]
            for mark in marks
            if (start := self.starts[mark.start]) < (end := self.ends[mark.end])
        ]

    def add_groups(self, doc: Doc, groups: dict[str, tuple[list[Mark], dict[str, Any]]]) -> None:
        for name, (marks, attrs) in groups.items():
            doc.spans[name] = SpanGroup(doc, name=name, attrs=attrs, spans=self.spans(doc, marks))


def marks_of(spans: Iterable[Span]) -> list[Mark]:
    return [Mark(span.start, span.end, span.label, span.kb_id, span.id) for span in spans]


def groups_of(doc: Doc) -> dict[str, tuple[list[Mark], dict[str, Any]]]:
    return {name: (marks_of(group), group.attrs) for name, group in doc.spans.items()}
