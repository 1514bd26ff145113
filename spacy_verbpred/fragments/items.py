"""A language model's surprisal for an experiment's items, by words between spaces or by regions."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from pandas import DataFrame
from spacy.util import minibatch
from tqdm import tqdm

from ..errors import InputError
from ..files.reading import Row, find_column
from ..files.writing import free_name
from . import lm as language_model
from .columns import CONTEXT, Data, cell_text, read_columns

LM = "distilbert/distilgpt2"
SENTENCE = ("sentence", "text", "stimulus", "utterance", "target")
BATCH = 256
OURS = {
    "word": ("line", "region_number", "word_number", "word", "length", "surprisal"),
    "region": ("line", "region_number", "region", "words", "length", "surprisal"),
}


class Item(NamedTuple):
    row: Row
    regions: list[list[str]]  # the words of each
    context: str

    def text(self) -> language_model.Text:
        words = [word for region in self.regions for word in region]
        ends = np.array(list(accumulate(len(word) + 1 for word in words))) - 1
        return language_model.Text(" ".join(words), ends, self.context)


def surprisal(
    data: Data,
    *,
    lm: str = LM,
    by: str = "word",
    column: str | None = None,
    context_column: str | None = None,
    delimiter: str = "|",
    boundary_correction: bool = True,
    **reading: Any,
) -> DataFrame:
    """A row for each word or region of each item, with the item's own columns and its `surprisal` in bits.

    `data` is a file, a DataFrame or a list of dicts, with a column `sentence`, in which `delimiter` divides the
    regions. The model reads the column `context` first, if there is one.
    """
    if by not in OURS or not delimiter:
        raise InputError(f'Count by "word" or "region", and with a delimiter, not by {by!r} with {delimiter!r}.')
    items = list(_items(data, column, context_column, delimiter, reading))
    if not items:
        raise InputError("The table has no sentences.")
    model = language_model.load(lm)
    for item in items:
        try:
            model.story_pieces(item.context)
        except InputError as error:
            raise InputError(f"{item.row.where}: {error}") from error
    theirs = list(dict.fromkeys(name for item in items for name in item.row.values))
    rows = []
    for batch in minibatch(tqdm(items, desc="Items", unit="item", delay=2, disable=None), BATCH):
        scored = language_model.surprisals(lm, [item.text() for item in batch], boundary_correction)
        for item, bits in zip(batch, scored, strict=True):
            own = [item.row.values.get(name) for name in theirs]
            rows += [(*own, item.row.line, *cells) for cells in _cells(item, bits.tolist(), by)]
    return DataFrame(rows, columns=[*theirs, *(free_name(name, theirs) for name in OURS[by])])


def _items(
    data: Data, column: str | None, context_column: str | None, delimiter: str, reading: dict[str, Any]
) -> Iterator[Item]:
    role, contexts = column or "sentence", [context_column] if context_column else CONTEXT
    columns = {role: [column] if column else SENTENCE, contexts[0]: contexts}
    for row, cells in read_columns(data, columns, optional=[] if context_column else contexts[:1], **reading):
        regions = [region.split() for region in cells[role].split(delimiter)]
        if any(regions):
            # A context keeps its line breaks, which may divide turns.
            typed = cells[contexts[0]] and str(row.values[find_column(row.values, contexts) or ""])
            yield Item(row, regions, "\n".join(map(cell_text, typed.strip().splitlines())))


def _cells(item: Item, bits: list[float], by: str) -> Iterator[tuple[Any, ...]]:
    done = 0
    for number, words in enumerate(item.regions, 1):
        own = bits[done : done + len(words)]
        if by == "region":
            yield number, " ".join(words), len(words), len(" ".join(words)), sum(own) if words else None
        else:
            yield from ((number, done + i + 1, word, len(word), own[i]) for i, word in enumerate(words))
        done += len(words)
