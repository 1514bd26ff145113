"""Batches of one shape: windows packed into rows, and the labels of their words, by task."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from spacy_verbpred.encoder.lexicon import Lexicon
from spacy_verbpred.encoder.outputs import PRONOUN_REACH, ROLES
from spacy_verbpred.encoder.pieces import WINDOW, Pieces, Window

from .labels import Document

ROWS = 12
MISFITS = 8  # passages that a batch turns away before it counts as full


@dataclass
class Names:
    """What the heads choose among."""

    tags: list[str]
    relations: list[str]
    types: list[str]


class Batch:
    """A word's place is its row times `WINDOW`, plus its number among the row's words."""

    def __init__(self) -> None:
        self.pieces, self.shapes, self.positions, self.firsts = np.zeros((4, ROWS, WINDOW), dtype=np.int64)
        self.piece_windows, self.word_windows = np.zeros((2, ROWS, WINDOW), dtype=np.int64)  # 0 where there is none
        self.labels: defaultdict[str, list[Any]] = defaultdict(list)
        self.words = 0
        self._pieces_in, self._words_in = [0] * ROWS, [0] * ROWS

    def place(self, windows: Sequence[Window]) -> list[int] | None:
        """Pack a passage, and return its words' places, or None if it doesn't fit."""
        filled, rows = self._pieces_in.copy(), []
        for window in windows:
            fitting = [row for row in range(ROWS) if filled[row] + len(window.pieces) <= WINDOW]
            if not fitting:
                return None
            rows.append(max(fitting, key=filled.__getitem__))
            filled[rows[-1]] += len(window.pieces)
        return [place for window, row in zip(windows, rows, strict=True) for place in self._put(window, row)]

    def _put(self, window: Window, row: int) -> range:
        start, first = self._pieces_in[row], self._words_in[row]
        pieces, words = slice(start, start + len(window.pieces)), slice(first, first + len(window.firsts))
        self.pieces[row, pieces], self.shapes[row, pieces] = window.pieces, window.shapes
        self.positions[row, pieces], self.firsts[row, words] = range(len(window.pieces)), start + window.firsts
        self.piece_windows[row, pieces] = self.word_windows[row, words] = row * WINDOW + start + 1
        self._pieces_in[row], self._words_in[row] = pieces.stop, words.stop
        self.words += len(window.firsts)
        return range(row * WINDOW + first, row * WINDOW + words.stop)


class Batcher:
    def __init__(self, pieces: Pieces, lexicon: Lexicon, names: Names) -> None:
        self.pieces, self.lexicon = pieces, lexicon
        self.tags, self.relations, self.types = ({name: i for i, name in enumerate(of)} for of in vars(names).values())
        self.meanings = {meaning: i for i, meaning in enumerate(lexicon.meanings)}

    def __call__(self, passages: Iterator[Document]) -> Iterator[Batch]:
        waiting: list[tuple[Document, list[Window]]] = []
        batch, misfits = Batch(), []
        while True:
            passage, windows = waiting.pop(0) if waiting else (new := next(passages), self.windows(new))
            if places := batch.place(windows):
                self._label(batch, passage, places)
            elif len(windows) <= ROWS:
                misfits.append((passage, windows))
            if len(misfits) == MISFITS:
                yield batch
                batch, waiting, misfits = Batch(), misfits + waiting, []

    def windows(self, passage: Document) -> list[Window]:
        paragraphs = [i for i, word in enumerate(passage) if word.starts_paragraph]
        idiom = [i for i, word in enumerate(passage) if word.literal is not None]
        return list(self.pieces.windows([word.text for word in passage], paragraphs, idiom))

    def _label(self, batch: Batch, passage: Document, places: list[int]) -> None:
        labels, windows = batch.labels, batch.word_windows.ravel()
        at = {word.number: place for word, place in zip(passage, places, strict=True)}
        texts = [word.text.lower() for word in passage]
        for i, (word, place) in enumerate(zip(passage, places, strict=True)):
            if word.tag:
                labels["tags"].append((place, self.tags[word.tag]))
            if word.relation and word.head in at and windows[at[word.head]] == windows[place]:
                labels["arcs"].append((place, at[word.head], self.relations[word.relation]))
            if word.arguments is not None:
                roles = np.where(windows.reshape(ROWS, -1)[place // WINDOW] == windows[place], 0, -1)
                roles[:] = roles if word.has_all_arguments else -1
                for number, role in word.arguments.items():
                    if number in at and windows[at[number]] == windows[place]:
                        roles[at[number] % WINDOW] = ROLES.index(role)
                labels["roles"].append((place, roles))
            if word.happened is not None:
                labels["happened"].append((place, word.happened))
            if word.meanings:
                entries = self.lexicon.verb_entries(word.lemma, texts if word.may_be_phrase else [], i)
                choices = [(number, places[last]) for entry, last in entries for number in self.lexicon.entries[entry]]
                right = set(map(self.meanings.get, word.meanings))
                if 0 < sum(number in right for number, _ in choices) < len(choices):
                    labels["meanings"].append((place, [(number, last, number in right) for number, last in choices]))
            if word.types:
                # At times without its phrase, so that "DVD player" is learned from "record player", and at times
                # without any prior, so that the context is learned at all.
                phrase = texts[: i + 1] if place % 2 else texts[i : i + 1]
                rows = self.lexicon.prior_rows(phrase, len(phrase) - 1) if place % 5 else (0, 0)
                labels["types"].append((place, *rows, [self.types[name] for name in word.types]))
            if word.antecedents is not None:
                before = range(i - 1, max(i - PRONOUN_REACH, 0) - 1, -1)
                is_mention = [passage[j].number in word.antecedents for j in before]
                if any(is_mention) or not word.antecedents:
                    labels["pronouns"].append((place, [places[j] for j in before], is_mention))
        if marked := [
            (place, word.literal) for word, place in zip(passage, places, strict=True) if word.literal is not None
        ]:
            labels["idioms"].append(([place for place, _ in marked], marked[0][1]))
