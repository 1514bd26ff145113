"""Count the passages that each content word of the corpus occurs in: all that exact NGD needs."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from scipy import sparse
from spacy.attrs import LEMMA, LOWER

from spacy_verbpred.errors import InputError
from spacy_verbpred.idioms.relatedness import KIND
from spacy_verbpred.idioms.words import split
from spacy_verbpred.language.words import is_content
from spacy_verbpred.shards import map_shards
from spacy_verbpred.storage.table import Table
from training import parsed
from training.cache import cached
from training.steps import run


def content_word(text: str) -> str:
    """The text's one word, or nothing if it is not a content word."""
    forms = split(text)
    return forms[0] if len(forms) == 1 and is_content(forms[0]) else ""


def count_shard(shard: Path, length: int, cache: Path) -> Path:
    """Write how often each form has each lemma, and the forms of each passage. Shards are independent."""
    return cached(cache, ".counts", partial(_write_counts, shard, length), shard, length, code=_write_counts)


def _write_counts(shard: Path, length: int, path: Path) -> None:
    passages: list[np.ndarray] = []
    for doc in parsed.read_shard(shard):
        strings = doc.vocab.strings  # a shard's Docs share them
        if len(doc):
            passages += np.array_split(doc.to_array([LOWER, LEMMA]), max(1, round(len(doc) / length)))
    tokens = np.concatenate(passages or [np.zeros((0, 2), np.uint64)])
    keys, columns = np.unique(tokens[:, 0], return_inverse=True)
    lemma_keys, lemmas = np.unique(tokens[:, 1], return_inverse=True)
    forms = [content_word(strings[key]) for key in keys.tolist()]
    pairs = sparse.coo_array((np.ones(len(tokens), np.int32), (columns, lemmas)), (len(keys), len(lemma_keys)))
    pairs.sum_duplicates()
    votes = [
        (forms[column], content_word(strings[int(lemma_keys[lemma])]) or forms[column], count)
        for column, lemma, count in zip(pairs.row.tolist(), pairs.col.tolist(), pairs.data.tolist(), strict=True)
        if forms[column]
    ]
    sizes = np.array([len(passage) for passage in passages], np.int32)
    srsly.write_msgpack(path, [votes, forms, columns.astype(np.int32), sizes])


def _commonest_lemmas(counts: list[Path]) -> dict[str, str]:
    """Each form keeps one lemma, so that no tagger is needed to look a word up."""
    votes: Counter[tuple[str, str]] = Counter()
    for path in counts:
        for form, lemma, count in srsly.read_msgpack(path)[0]:
            votes[form, lemma] += count
    rarest_first = sorted(votes, key=lambda pair: (votes[pair], pair))
    return dict(rarest_first)


def merge(counts: list[Path], min_passages: int) -> dict[str, Any]:
    lemma_of = _commonest_lemmas(counts)
    row_of = {lemma: row for row, lemma in enumerate(sorted(set(lemma_of.values())))}
    blocks = []
    for path in counts:
        _, forms, columns, sizes = srsly.read_msgpack(path)
        rows = np.array([row_of[lemma_of[form]] if form else -1 for form in forms], np.int32)[columns]
        passage_numbers = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        counted = rows >= 0
        cells = np.ones(counted.sum(), bool), (rows[counted], passage_numbers[counted])
        blocks.append(sparse.csc_array(cells, shape=(len(row_of), len(sizes))))
    passages = sparse.hstack(blocks).tocsr()
    frequencies = np.diff(passages.indptr)
    kept = np.argsort(-frequencies, kind="stable")[: (frequencies >= min_passages).sum()]
    if not len(kept):
        raise InputError(f"No content word occurs in {min_passages} passages. Lower --min-passages or add texts.")
    rank = dict(zip(kept.tolist(), range(1, len(kept) + 1), strict=True))
    rows_and_forms = sorted((rank[row_of[lemma]], form) for form, lemma in lemma_of.items() if row_of[lemma] in rank)
    return {
        "forms": [form for _, form in rows_and_forms],
        "form_rows": np.array([row for row, _ in rows_and_forms], np.int32),
        "frequencies": np.array([passages.shape[1], *frequencies[kept]], np.int32),
        "passages": passages[kept].indices.astype(np.int32),
    }


def main(
    manifest: Path,
    output: Path,
    cache: Path,
    length: int = 300,
    min_passages: int = 1,
    jobs: int = 1,
    scheduler: str | None = None,
) -> None:
    """Cut each document into even passages of about LENGTH tokens, and count words over them."""
    if length < 2:
        raise InputError("A passage needs a --length of at least 2 tokens.")
    work = partial(count_shard, length=length, cache=cache.resolve())
    counts = list(map_shards(work, parsed.shards(manifest.resolve()), jobs=jobs, scheduler=scheduler, label="Counting"))
    parts = merge(counts, min_passages)
    Table.build(
        parts,
        kind=KIND,
        sources=parsed.sources(manifest),
        settings={"length": length, "min_passages": min_passages},
        counts={"passages": int(parts["frequencies"][0]), "words": len(parts["frequencies"]) - 1},
    ).write(output)


if __name__ == "__main__":
    run(main)
