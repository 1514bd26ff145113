"""Putting what the pipeline found in the normalised copy on the user's own Doc."""

from typing import Any

import numpy as np
from spacy.attrs import HEAD, LOWER, ORTH
from spacy.tokens import Doc, Span
from spacy.util import filter_spans
from thinc.api import get_array_module

from ..errors import PipelineError
from ..storage import records
from .copying import ORIGIN, PRESETS, STARTS, carry_whole, is_placed, sentence_starts, set_sentence_starts
from .marks import Places, groups_of, marks_of
from .words import HANDLE

# These hold distances between words, which differ in the user's text.
_MEASURED = {"predicate_records", "idiom_record"}


def restore(copy: Doc) -> Doc:
    if ORIGIN not in copy.user_data:
        return copy
    doc, kept = copy.user_data.pop(ORIGIN)
    if len(kept) != len(copy):
        raise PipelineError('A component merged or split normalised tokens. Add it with after="social_text_restore".')
    kept = np.array(kept, dtype=np.int64)
    carry_whole(copy, doc)
    _restore_attributes(copy, doc, kept)
    if len(doc):
        _restore_tensor(copy, doc, kept)
        _restore_analysis(copy, doc, kept)
        handles = _restore_words(copy, doc, kept)
        _restore_spans(copy, doc, kept.tolist(), handles)
    return doc


def _restore_attributes(copy: Doc, doc: Doc, kept: np.ndarray) -> None:
    found: dict[Any, Any] = copy.user_data
    if any(map(is_placed, found)):
        pairs = [(token, doc[i]) for token, i in zip(copy, kept.tolist(), strict=True)]
        starts = {read.idx: typed.idx for read, typed in pairs}
        ends = {read.idx + len(read): typed.idx + len(typed) for read, typed in pairs}
    for key, value in found.items():
        if is_placed(key):
            prefix, name, start, end = key
            if name in _MEASURED:
                raise PipelineError(
                    'verb_predicate and idiom_cohesion need your own text. Add them with after="social_text_restore".'
                )
            key = prefix, name, starts.get(start, start), ends.get(end, end)
        doc.user_data[key] = value


def _restore_tensor(copy: Doc, doc: Doc, kept: np.ndarray) -> None:
    """Listeners and `similarity` read it. A token that was left out gets zeros."""
    if copy.tensor.ndim == 2 and len(copy.tensor) == len(copy):
        tensor = get_array_module(copy.tensor).zeros((len(doc), copy.tensor.shape[1]), dtype=copy.tensor.dtype)
        tensor[kept] = copy.tensor
        doc.tensor = tensor


def _restore_analysis(copy: Doc, doc: Doc, kept: np.ndarray) -> None:
    """An empty copy counts as analysed, so that the later components take a post of links alone."""
    add = doc.vocab.strings.add
    left_out = {"TAG": add("XX"), "POS": add("X"), "MORPH": doc.vocab.morphology.add(""), "DEP": add("dep")}
    columns = {}
    for name in filter(copy.has_annotation, [*PRESETS, "DEP"]):
        columns[name] = doc.to_array(ORTH) if name == "LEMMA" else np.full(len(doc), left_out[name], dtype=np.uint64)
        columns[name][kept] = copy.to_array(name)
    if "DEP" in columns:
        distances = _heads(copy, doc, kept) - np.arange(len(doc))
        columns["HEAD"] = distances.astype(np.uint64)
        columns["DEP"][distances == 0] = add("ROOT")
    elif copy.has_annotation("SENT_START") and len(copy) > 1:
        starts = sentence_starts(doc)
        # A sentence that the user began at a token that was left out must not begin again at the next.
        follows = np.diff(np.cumsum(starts == STARTS)[kept], prepend=-1) == 0
        starts[kept[follows]] = sentence_starts(copy)[follows]
        set_sentence_starts(doc, starts)
    if columns:
        doc.from_array([*columns], np.column_stack([*columns.values()]))  # type: ignore[arg-type]


def _heads(copy: Doc, doc: Doc, kept: np.ndarray) -> np.ndarray:
    """A token that was left out hangs on the nearest kept one before it in its sentence, or else after it."""
    sentences = np.cumsum(sentence_starts(doc) == STARTS)
    heads = sentences.searchsorted(sentences)  # for a sentence with no kept token, its first
    if len(kept):
        following = kept.searchsorted(np.arange(len(doc)))
        after, before = kept[following.clip(max=len(kept) - 1)], kept[(following - 1).clip(min=0)]
        for neighbours in (after, before):
            heads = np.where(sentences[neighbours] == sentences, neighbours, heads)
        heads[kept] = kept[np.arange(len(copy)) + copy.to_array(HEAD).astype(np.int64)]
    return heads


def _restore_words(copy: Doc, doc: Doc, kept: np.ndarray) -> list[int]:
    """Store the standard word of each token that has another, for the encoder. Returns the handles."""
    read = np.zeros(len(doc), dtype=np.uint64)  # 0 is the empty string
    read[kept] = copy.to_array(ORTH)
    changed = (read != doc.to_array(ORTH)).nonzero()[0].tolist()
    records.write(doc, records.STANDARD_WORD, {doc[i].idx: doc.vocab.strings[int(read[i])] for i in changed})
    handles = []
    for i in (doc.to_array(LOWER)[kept] != copy.to_array(LOWER)).nonzero()[0].tolist():
        token = doc[int(kept[i])]
        if HANDLE.fullmatch(token.text):
            token.lemma = token.orth if token.lemma else 0
            handles.append(token.i)
        else:
            token.norm_ = copy[i].norm_
    return handles


def _restore_spans(copy: Doc, doc: Doc, kept: list[int], handles: list[int]) -> None:
    places = Places([*kept, len(doc)], [0, *(i + 1 for i in kept)])
    places.add_groups(doc, groups_of(copy))
    if copy.has_annotation("ENT_IOB"):
        people = [Span(doc, i, i + 1, "PERSON") for i in handles if not doc[i].ent_type]
        doc.ents = filter_spans([*people, *places.spans(doc, marks_of(copy.ents)), *doc.ents])
