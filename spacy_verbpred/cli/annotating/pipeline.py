"""A worker's pipeline, and the Docs that it makes of a shard."""

import gc
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ... import register
from ...errors import InputError
from ...predicates.predicate import RECORDS
from ...social.component import add_social_text
from ...storage import records
from ...storage.pipe import load_pipeline
from .settings import COMPONENTS, Settings
from .texts import PIECE, Text, pieces

NEW_STRINGS = 60_000  # a pipeline keeps every word that it has seen, so it is loaded afresh after this many
WHOLE = 5 * PIECE  # a longer text is parsed in pieces

_held = threading.local()  # a Dask worker may run several threads, which can't share a pipeline


def pipeline(settings: Settings) -> Language:
    """The pipeline, kept from one shard to the next."""
    key = replace(settings, script=None, components=(), whole=False, reuse=False).stamp(), bool(settings.components)
    if getattr(_held, "key", None) != key or len(_held.nlp.vocab.strings) > _held.most_strings:
        vars(_held).clear()
        gc.collect()
        register()
        nlp = load_pipeline(settings.model)
        _held.key, _held.nlp = key, add_social_text(nlp) if settings.social else nlp
        _held.own, _held.most_strings = set(_ours(nlp).values()), len(nlp.vocab.strings) + NEW_STRINGS
    configs: dict[str, dict[str, Any]] = {
        "verb_predicate": {"table": settings.table, "method": settings.method},
        "idiom_cohesion": {"method": settings.idiom_method},
        "fragment_surprisal": {"scripts": settings.scripts, "lm": settings.lm},
    }
    for factory in settings.components:
        asked = {name: value for name, value in configs[factory].items() if value}
        if asked and factory in _held.own:
            raise InputError(f"{settings.model} has its own {factory}, so its {' and '.join(asked)} can't be changed.")
        if factory not in _ours(_held.nlp).values():
            _held.nlp.add_pipe(factory, config=asked)
    return _held.nlp


def _ours(nlp: Language) -> dict[str, str]:
    """The factory of each of our components, by its name in the pipeline."""
    return {name: factory for name in nlp.pipe_names if (factory := nlp.get_pipe_meta(name).factory) in COMPONENTS}


def _needless(nlp: Language, settings: Settings) -> list[str]:
    """The parts of a stock pipeline whose work the encoder does. A user's own pipeline may rely on any of them."""
    if settings.whole or not settings.model.startswith("en_core_web_"):
        return []
    if "verb_predicate" in settings.components and getattr(nlp.get_pipe("verb_predicate"), "method", "") != "encoder":
        return []
    if settings.components == ("verb_predicate",):
        return [name for name in nlp.pipe_names if not name.startswith("social_text")]
    return ["ner"]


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
    ours = _ours(nlp)
    off_to_parse = [*ours, *_needless(nlp, settings)]
    off_to_annotate = [name for name in nlp.pipe_names if ours.get(name) not in settings.components]
    docs = [_start(nlp, text, off_to_parse) for text in texts]
    unparsed = [i for i, doc in enumerate(docs) if not doc.has_annotation("DEP") and not _is_long(texts[i])]
    for i, doc in zip(unparsed, nlp.pipe((docs[i] for i in unparsed), disable=off_to_parse), strict=True):
        docs[i] = _lightened(doc)
    for text, doc in zip(texts, docs, strict=True):
        for name, value in (("script", text.script or settings.script), ("story", text.story)):
            if value:
                doc._.set(name, value)
    wanting = [i for i, doc in enumerate(docs) if not (settings.reuse and any(records.read(doc, RECORDS)))]
    for i, doc in zip(wanting, nlp.pipe((docs[i] for i in wanting), disable=off_to_annotate), strict=True):
        docs[i] = doc
    return docs


def _is_long(text: Text) -> bool:
    return len(text.text) > WHOLE and not text.stored


def _start(nlp: Language, text: Text, disable: list[str]) -> Doc:
    if text.stored:
        return next(DocBin().from_bytes(text.stored).get_docs(nlp.vocab))
    if not _is_long(text):
        return nlp.make_doc(text.text)
    parsed = []
    for piece in nlp.pipe(pieces(text.text), batch_size=1, disable=disable):
        piece.tensor = piece.tensor[:0].copy()
        parsed.append(_lightened(piece))
    return Doc.from_docs(parsed, ensure_whitespace=False, exclude=["tensor"])  # type: ignore[call-arg]


def _lightened(doc: Doc) -> Doc:
    """Without a transformer's activations, which take 3 kB a token."""
    doc.user_data.pop(("._.", "trf_data", None, None), None)  # type: ignore[call-overload]
    return doc
