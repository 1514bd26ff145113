"""Utterances as messages: their content lemmas, with prepositions and case on the noun."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from types import ModuleType

from spacy.tokens import Doc, Span

from ..errors import InputError, PipelineError
from ..storage.pipe import require_parse
from . import english, german, lexicon
from .words import Message, Sentence, Word, as_message

GRAMMARS: dict[str, ModuleType] = {"en": english, "de": german}


def sentences(doc: Doc) -> list[Sentence]:
    require_grammar(doc, "fragment_surprisal")
    return GRAMMARS[doc.lang_].sentences(doc, lexicon.shipped()) if len(doc) else []


def require_grammar(doc: Doc, name: str) -> None:
    if doc.lang_ not in GRAMMARS:
        raise PipelineError(f"{name} supports 'en' and 'de', but this Doc's language is {doc.lang_!r}.")
    require_parse(doc, name)


def words_by_sentence(utterances: Iterable[Doc | Span]) -> Iterator[list[Word]]:
    """The words of each sentence in the utterances. Spans that follow each other in a Doc share one reading of it."""
    doc, found, starts = None, [], []
    for utterance in utterances:
        if not isinstance(utterance, Doc | Span):
            raise InputError(f"Messages come from parsed Docs, not a {type(utterance).__name__}: pass nlp.pipe(texts).")
        span = utterance[:]
        if span.doc is not doc:
            doc, found = span.doc, sentences(span.doc)
            starts = [sentence.offset for sentence in found]
        if len(span):
            for sentence in found[bisect_right(starts, span.start_char) - 1 : bisect_left(starts, span.end_char)]:
                yield [word for word in sentence.words if span.start <= word.token < span.end]


def message(utterance: Doc | Span) -> Message:
    """The message of a parsed utterance, before any script pools its synonyms or resolves its pronouns."""
    return as_message(chain.from_iterable(words_by_sentence([utterance])))
