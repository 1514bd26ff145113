"""The formats that need no guess about their layout: plain text, JSONL, Parquet and `.spacy`."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Literal

from ...errors import InputError
from .row import Row

Split = Literal["line", "paragraph", "file"]


def text_rows(lines: Iterator[str], source: str, split: Split) -> Iterator[Row]:
    if split == "file":
        yield Row({"text": "".join(lines).strip("\n")}, source, 1)
        return
    for filled, run in groupby(enumerate(lines, 1), key=lambda numbered: bool(numbered[1].strip())):
        if filled and split == "line":
            yield from (Row({"text": line.rstrip("\n")}, source, number) for number, line in run)
        elif filled:
            numbers, paragraph = zip(*run, strict=True)
            yield Row({"text": " ".join(line.strip() for line in paragraph)}, source, numbers[0])


def jsonl_rows(lines: Iterator[str], source: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            values = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            raise InputError(f"{source}, line {number}: not JSON ({cause}). Write one object a line.") from error
        if not isinstance(values, dict):
            raise InputError(f'{source}, line {number}: each line must be a JSON object, such as {{"text": "..."}}.')
        yield Row(values, source, number)


def parquet_rows(file: IO[bytes], source: str) -> Iterator[Row]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError as error:
        raise InputError(f"Reading {source} needs pyarrow. Install it with: pip install pyarrow") from error
    try:
        batches = parquet.ParquetFile(file).iter_batches(batch_size=1024)
        for number, values in enumerate((values for batch in batches for values in batch.to_pylist()), 1):
            yield Row(values, source, number)
    except ArrowException as error:
        raise InputError(f"{source} is damaged, or not a Parquet file ({error}).") from error


def docbin_rows(file: IO[bytes], source: str) -> Iterator[Row]:
    """A Doc's values are its text, and what its `user_data` holds under plain names."""
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        stored = DocBin().from_bytes(file.read())
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{source} is damaged, or not a file of spaCy Docs.") from error
    for number, doc in enumerate(stored.get_docs(Vocab()), 1):
        values = {name: value for name, value in doc.user_data.items() if isinstance(name, str)}
        if values.get("text", doc.text) != doc.text:
            values["user_data_text"] = values.pop("text")
        yield Row({"text": doc.text} | values, source, number, DocBin(docs=[doc], store_user_data=True).to_bytes())
