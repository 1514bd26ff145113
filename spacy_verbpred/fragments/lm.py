"""A language model's bits for each spaCy token."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

from ..errors import InputError

if TYPE_CHECKING:
    from .causal import CausalModel


def token_surprisals(
    name: str, docs: Sequence[Doc], stories: Sequence[str], boundary_correction: bool
) -> list[dict[int, float]]:
    """For each Doc, the bits of each token by its offset."""
    model = _load(name)
    by_story = defaultdict(list)
    for index, (doc, story) in enumerate(zip(docs, stories, strict=True)):
        if len(doc):
            by_story[story.strip()].append(index)
    results: list[dict[int, float]] = [{} for _ in docs]
    for story, indices in by_story.items():
        scored = _score(model, [docs[index] for index in indices], story, boundary_correction)
        for index, bits in zip(indices, scored, strict=True):
            results[index] = bits
    return results


def require_room(name: str, story: str) -> None:
    _load(name).story(story)


def _load(name: str) -> "CausalModel":
    try:
        from .causal import load
    except ImportError as error:
        raise InputError(
            'lm_surprisal needs the extra "transformers". In your clone, run: pip install ".[transformers]"'
        ) from error
    return load(name)


def _score(model: "CausalModel", docs: list[Doc], story: str, correct: bool) -> Iterator[dict[int, float]]:
    texts = [doc.text for doc in docs]
    joints = [" " if story and not text[0].isspace() else "" for text in texts]
    pieces, spans = model.encode([joint + text for joint, text in zip(joints, texts, strict=True)])
    scored = model.run(pieces, story, to_the_end=correct)
    for doc, text, joint, ids, offsets, slots in zip(docs, texts, joints, pieces, spans, scored, strict=True):
        starts, lengths = doc.to_array([IDX, LENGTH]).astype(np.int64).T
        # A piece belongs to the token that holds its first visible character, so that every bit is counted once.
        letters = [_first_visible(text, max(0, start - len(joint)), end - len(joint)) for start, end in offsets]
        owners = np.minimum(np.searchsorted(starts + lengths, letters, side="right"), len(doc) - 1)
        bits = np.bincount(owners, slots.piece[: len(ids)], len(doc))
        if correct and ids:
            # Pimentel and Meister: that a word has ended is news about that word, not about the next one.
            opens = model.opens_word[ids]
            ends = np.flatnonzero(np.append(opens[1:], True))
            np.add.at(bits, owners[ends], slots.boundary[ends + 1])
            np.subtract.at(bits, owners[opens], slots.boundary[: len(ids)][opens])
            if not opens[0]:
                bits[owners[0]] -= slots.inside[0]
        yield dict(zip(starts.tolist(), np.maximum(bits, 0.0).tolist(), strict=True))


def _first_visible(text: str, start: int, end: int) -> int:
    piece = text[start : max(start, end)]
    return start + len(piece) - len(piece.lstrip()) if piece.strip() else max(start, end - 1)
