"""A worker's pipeline, and the Docs that it makes of a shard."""

import gc
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ... import register
from ...errors import InputError
from ...pipelines import factories, own_pipe
from ...social.component import add_social_text
from ...storage.pipe import load_pipeline
from .settings import Settings
from .steps import Steps
from .texts import PIECE, Text, pieces

NEW_STRINGS = 60_000  # a pipeline keeps every word that it has seen, so it is loaded afresh after this many
WHOLE = 5 * PIECE  # a longer text is parsed in pieces

_held = threading.local()  # a Dask worker may run several threads, which can't share a pipeline


def pipeline(settings: Settings) -> Language:
    """The pipeline with the components that the settings ask for, kept from one shard to the next."""
    key = replace(settings, script=None, components=(), whole=False, reuse=False).stamp(), bool(settings.components)
    if getattr(_held, "key", None) != key or len(_held.nlp.vocab.strings) > _held.most_strings:
        if vars(_held):  # the old one goes before the new one comes
            vars(_held).clear()
            gc.collect()
        register()
        nlp = load_pipeline(settings.model)
        _held.key, _held.nlp = key, add_social_text(nlp) if settings.social else nlp
        _held.own, _held.most_strings = set(factories(nlp).values()), len(nlp.vocab.strings) + NEW_STRINGS
    for factory in settings.components:
        config = settings.config(factory)
        if config and factory in _held.own:
            raise InputError(f"{settings.model} has its own {factory}, so its {' and '.join(config)} can't be changed.")
        if not own_pipe(_held.nlp, factory):
            _held.nlp.add_pipe(factory, config=config)
    return _held.nlp


def annotate(texts: Sequence[Text], settings: Settings) -> list[Doc]:
    nlp = pipeline(settings)
    try:
        return _docs(nlp, texts, settings)
    except ValueError:
        # A fault that a harmless text has too lies in the settings, and not in any row.
        _docs(nlp, [Text(0, "It breaks the ice.", {}, "")], settings)
        for text in texts:
            try:
                _docs(nlp, [text], settings)
            except ValueError as error:
                raise InputError(f"{text.where}: {error}") from error
        raise


def _docs(nlp: Language, texts: Sequence[Text], settings: Settings) -> list[Doc]:
    steps = Steps(nlp, settings)
    docs = [_start(nlp, text, steps) for text in texts]
    alike = defaultdict(list)
    for number, (text, doc) in enumerate(zip(texts, docs, strict=True)):
        for name, value in (("script", text.script or settings.script), ("story", text.story)):
            if value:
                doc._.set(name, value)
        alike[steps.for_doc(doc, parsed=_is_long(text) or doc.has_annotation("DEP"))].append(number)
    for names, numbers in alike.items():
        for number, doc in zip(numbers, _run(nlp, names, (docs[number] for number in numbers)), strict=True):
            docs[number] = doc
    return docs


def _is_long(text: Text) -> bool:
    return len(text.text) > WHOLE and not text.stored


def _start(nlp: Language, text: Text, steps: Steps) -> Doc:
    if text.stored:
        return next(DocBin().from_bytes(text.stored).get_docs(nlp.vocab))
    if not _is_long(text):
        return nlp.make_doc(text.text)
    parsed = list(_run(nlp, steps.parsing, pieces(text.text), batch_size=1))
    return Doc.from_docs(parsed, ensure_whitespace=False, exclude=["tensor"])  # type: ignore[call-arg]


def _run(nlp: Language, names: frozenset[str], texts: Iterable[str | Doc], **options: Any) -> Iterator[Doc]:
    """Through those pipes, and without their activations, which take a transformer 3 kB a token."""
    for doc in nlp.pipe(texts, disable=set(nlp.pipe_names) - names, **options):
        doc.tensor = doc.tensor[:0].copy()
        doc.user_data.pop(("._.", "trf_data", None, None), None)  # type: ignore[call-overload]
        yield doc
