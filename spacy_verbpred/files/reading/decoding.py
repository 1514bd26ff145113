"""Bytes to lines of text."""

import io
import re
from collections.abc import Iterator
from typing import IO

from charset_normalizer import from_bytes

from ...errors import InputError

# In order of trust. An open guess among all encodings misreads è and ñ.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNDECODED = re.compile("[\udc80-\udcff]|\0[^\0]\0")  # NULs between letters: UTF-16 that lacks its byte-order mark
_UTF_8_SIGNS = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80|\xf0\x9f|\xef\xbb\xbf")
_ADVICE = "Save it as UTF-8, or name its encoding with --encoding."


def decoded_lines(file: IO[bytes], source: str, encoding: str | None) -> Iterator[str]:
    """Each line, ended by a plain line feed whichever system wrote it."""
    encoding = encoding or _encoding(file, source)
    try:
        text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
    except LookupError as error:
        raise InputError(f"{encoding!r} is not an encoding. Examples: utf-8, cp1250, shift_jis.") from error
    try:
        for number, line in enumerate(text, 1):
            if _UNDECODED.search(line):
                raise InputError(f"{source}, line {number}: this is not {encoding} text. {_ADVICE}")
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(f"{source} is not {encoding} text throughout. {_ADVICE}") from error


def _encoding(file: IO[bytes], source: str) -> str:
    sample = _sample(file)
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    readable = [name for name in ENCODINGS if any(name in match.could_be_from_charset for match in matches)]
    if not readable:
        raise InputError(f"{source} is not UTF-8, UTF-16 or Windows-1252 text. {_ADVICE}")
    if readable[0] == "cp1252" and _UTF_8_SIGNS.search(sample):
        raise InputError(f"{source} mixes UTF-8 with another encoding. {_ADVICE}")
    return readable[0]


def _sample(file: IO[bytes]) -> bytes:
    """The first block that isn't plain ASCII, read on to the end of a character."""
    sample = bytearray(next((block for block in iter(lambda: file.read(1 << 16), b"") if not block.isascii()), b""))
    while not sample[-2:].isascii() and (pair := file.read(2)):
        sample += pair
    file.seek(0)
    return bytes(sample)
