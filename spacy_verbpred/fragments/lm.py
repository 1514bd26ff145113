"""A language model's bits for each part of a text: its tokens, or its words between spaces."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

from ..errors import InputError

if TYPE_CHECKING:
    from .causal import CausalModel, Pieces, Slots


class Text(NamedTuple):
    text: str
    ends: np.ndarray  # of its parts, in characters
    story: str


def load(name: str) -> "CausalModel":
    try:
        from .causal import load
    except ImportError as error:
        raise InputError(
            'A language model needs the extra "transformers". In your clone, run: pip install ".[transformers]"'
        ) from error
    return load(name)


def token_surprisals(
    name: str, docs: Sequence[Doc], stories: Sequence[str], boundary_correction: bool
) -> list[dict[int, float]]:
    """For each Doc, the bits of each token by its offset."""
    places = [doc.to_array([IDX, LENGTH]).astype(np.int64).reshape(-1, 2) for doc in docs]
    texts = [Text(doc.text, found.sum(axis=1), story) for doc, found, story in zip(docs, places, stories, strict=True)]
    return [
        dict(zip(found[:, 0].tolist(), bits.tolist(), strict=True))
        for found, bits in zip(places, surprisals(name, texts, boundary_correction), strict=True)
    ]


def surprisals(name: str, texts: Sequence[Text], boundary_correction: bool) -> list[np.ndarray]:
    """The bits of each part of each text. White space at a text's end isn't read, and has none."""
    model = load(name)
    stories = [text.story for text in texts]
    encoded = model.encode([text.text.rstrip() for text in texts], stories)
    scored = model.run([pieces.ids for pieces in encoded], stories, to_the_end=boundary_correction)
    return [_by_part(model, *found, boundary_correction) for found in zip(texts, encoded, scored, strict=True)]


def _by_part(model: "CausalModel", text: Text, pieces: "Pieces", slots: "Slots", correct: bool) -> np.ndarray:
    size, parts = len(pieces.ids), len(text.ends)
    if not size:
        return np.zeros(parts)
    # A piece belongs to the part that holds its first visible character, so that every bit is counted once.
    letters = [_first_visible(text.text, start, end) for start, end in pieces.spans]
    owners = np.minimum(np.searchsorted(text.ends, letters, side="right"), parts - 1)
    bits = np.bincount(owners, slots.piece[:size], parts)
    if correct:
        # Pimentel and Meister: that a word has ended is news about that word, not about the next one.
        opens = model.opens_word[pieces.ids]
        ends = np.flatnonzero(np.append(opens[1:], True))
        np.add.at(bits, owners[ends], slots.boundary[ends + 1])
        np.subtract.at(bits, owners[opens], slots.boundary[:size][opens])
        if not opens[0]:
            bits[owners[0]] -= slots.inside[0]
    return np.maximum(bits, 0.0)


def _first_visible(text: str, start: int, end: int) -> int:
    piece = text[start : max(start, end)]
    return start + len(piece) - len(piece.lstrip()) if piece.strip() else max(start, end - 1)
