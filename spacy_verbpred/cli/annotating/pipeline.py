"""A worker's pipeline, and the Docs that it makes of a shard."""

import gc
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ...errors import InputError
from ...social.component import add_social_text
from ...storage.pipe import load_pipeline
from .settings import Settings
from .texts import PIECE, Text, pieces

COMPONENTS = ("verb_predicate", "idiom_cohesion", "fragment_surprisal")
NEW_STRINGS = 60_000  # a pipeline keeps every word that it has seen, so it is loaded afresh after this many
WHOLE = 5 * PIECE  # a longer text is parsed in pieces

_held = threading.local()  # a Dask worker may run several threads, which can't share a pipeline


def pipeline(settings: Settings, *, components: bool = True) -> Language:
    """The pipeline, kept from one shard to the next."""
    key = replace(settings, script=None).stamp(), components  # the script is set on each Doc
    if getattr(_held, "key", None) != key or len(_held.nlp.vocab.strings) > _held.most_strings:
        vars(_held).clear()
        gc.collect()
        nlp = load_pipeline(settings.model)
        nlp = add_social_text(nlp) if settings.social else nlp
        if components:
            _add_components(nlp, settings)
        _held.key, _held.nlp, _held.most_strings = key, nlp, len(nlp.vocab.strings) + NEW_STRINGS
    return _held.nlp


def _add_components(nlp: Language, settings: Settings) -> None:
    configs: list[dict[str, Any]] = [
        {"table": settings.table},
        {"method": settings.idiom_method},
        {"scripts": settings.scripts, "lm": settings.lm},
    ]
    present = {nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    for factory, config in zip(COMPONENTS, configs, strict=True):
        asked = {name: value for name, value in config.items() if value}
        if factory not in present:
            nlp.add_pipe(factory, config=asked)
        elif asked:
            raise InputError(f"{settings.model} has its own {factory}, so its {' and '.join(asked)} can't be changed.")


def annotate(texts: Sequence[Text], settings: Settings) -> list[Doc]:
    nlp = pipeline(settings)
    try:
        return _docs(nlp, texts, settings.script)
    except ValueError:
        # A fault that a harmless text has too lies in the settings, and not in any row.
        _docs(nlp, [Text(0, "It breaks the ice.", None, {}, "", None)], settings.script)
        for text in texts:
            try:
                _docs(nlp, [text], settings.script)
            except ValueError as error:
                raise InputError(f"{text.where}: {error}") from error
        raise


def _docs(nlp: Language, texts: Sequence[Text], script: str | None) -> list[Doc]:
    ours = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory in COMPONENTS]
    docs = [_start(nlp, text, ours) for text in texts]
    unparsed = [i for i, doc in enumerate(docs) if not doc.has_annotation("DEP")]
    for i, doc in zip(unparsed, nlp.pipe((docs[i] for i in unparsed), disable=ours), strict=True):
        docs[i] = doc
    for text, doc in zip(texts, docs, strict=True):
        if text.script or script:
            doc._.script = text.script or script
    return list(nlp.pipe(docs, disable=[name for name in nlp.pipe_names if name not in ours]))


def _start(nlp: Language, text: Text, ours: list[str]) -> Doc:
    if text.stored:
        return next(DocBin().from_bytes(text.stored).get_docs(nlp.vocab))
    if len(text.text) <= WHOLE:
        return nlp.make_doc(text.text)
    parsed = []
    for piece in nlp.pipe(pieces(text.text), batch_size=1, disable=ours):
        piece.tensor = piece.tensor[:0].copy()
        parsed.append(piece)
    return Doc.from_docs(parsed, ensure_whitespace=False, exclude=["tensor", "user_data"])  # type: ignore[call-arg]
