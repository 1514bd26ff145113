"""The formats that need no guess about their layout: JSON, Parquet and `.spacy`."""

import io
import json
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from ...errors import InputError
from .decoding import LONGEST_LINE
from .packing import check_unpacked, most_unpacked
from .row import Row

DEEPEST = 50  # levels of lists and objects


def json_rows(lines: Iterator[str], source: str) -> Iterator[Row]:
    """An object on each line, or an array of them, whose items then count as the lines."""
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("[") or line.strip() == "{":
            line = _whole(chain([line], lines), source)
        if line.strip():
            yield from _objects(line, source, number)


def _whole(lines: Iterator[str], source: str) -> str:
    whole = io.StringIO()
    for line in lines:
        whole.write(line)
        if whole.tell() > LONGEST_LINE:
            raise InputError(f"{source} has an array of over {LONGEST_LINE:,} characters. Write one object a line.")
    return whole.getvalue()


def _objects(text: str, source: str, number: int) -> Iterator[Row]:
    try:
        found = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        number += text.rstrip().count("\n", 0, getattr(error, "pos", 0))
        cause = getattr(error, "msg", error)
        raise InputError(f"{source}, line {number}: not JSON ({cause}). Write one object a line.") from error
    for index, values in enumerate(found if isinstance(found, list) else [found]):
        row = Row(values, source, number + index)
        if not isinstance(values, dict):
            raise InputError(f'{row.where}: each row must be a JSON object, such as {{"text": "..."}}.')
        if _too_deep(values):
            raise InputError(f"{row.where}: its lists and objects are nested over {DEEPEST} deep. Leave those out.")
        yield row


def _too_deep(value: Any, room: int = DEEPEST) -> bool:
    inner = value.values() if isinstance(value, dict) else value
    return not room or any(_too_deep(each, room - 1) for each in inner if isinstance(each, list | dict))


def parquet_rows(file: IO[bytes], source: str) -> Iterator[Row]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError as error:
        raise InputError(f"Reading {source} needs pyarrow. Install it with: pip install pyarrow") from error
    try:
        table = parquet.ParquetFile(file)
        unpacked = sum(table.metadata.row_group(group).total_byte_size for group in range(table.num_row_groups))
        check_unpacked(source, file.seek(0, io.SEEK_END), unpacked)
        batches = table.iter_batches(batch_size=1024)
        for number, values in enumerate((values for batch in batches for values in batch.to_pylist()), 1):
            yield Row(values, source, number)
    except ArrowException as error:
        raise InputError(f"{source} is damaged, or not a Parquet file ({error}).") from error


def docbin_rows(file: IO[bytes], source: str) -> Iterator[Row]:
    """A Doc's values are its text, and what its `user_data` holds under plain names."""
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    packed = file.read()
    try:
        check_unpacked(source, len(packed), len(zlib.decompressobj().decompress(packed, most_unpacked(len(packed)))))
        stored = DocBin().from_bytes(packed)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, zlib.error) as error:
        raise InputError(f"{source} is damaged, or not a file of spaCy Docs.") from error
    for number, doc in enumerate(stored.get_docs(Vocab()), 1):
        values = {name: value for name, value in doc.user_data.items() if isinstance(name, str)}
        if values.get("text", doc.text) != doc.text:
            values["user_data_text"] = values.pop("text")
        yield Row({"text": doc.text} | values, source, number, DocBin(docs=[doc], store_user_data=True).to_bytes())
