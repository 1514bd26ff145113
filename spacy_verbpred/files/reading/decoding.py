"""Bytes to lines of text."""

import io
import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import IO

import chardet

from ...errors import InputError
from .reading import Reading

LONGEST_LINE = 100_000_000  # characters
# Left to choose among all that it knows, chardet takes "didn’t" for Czech.
ONE_BYTE = ["cp1252", "mac-roman", "cp1250", "cp1251"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", *ONE_BYTE, "cp932", "gb18030", "big5", "cp949"]
_UNDECODED = re.compile("[\udc80-\udcff]|\0[^\0]\0")  # NULs between letters: UTF-16 that lacks its byte-order mark
_UTF_8_SIGNS = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80|\xf0\x9f|\xef\xbb\xbf")
_ADVICE = "Save it as UTF-8, or name its encoding with --encoding."


def decoded_lines(file: IO[bytes], source: str, reading: Reading) -> Iterator[str]:
    """Each line, ended by a plain line feed whichever system wrote it."""
    encoding = reading.encoding or _encoding(file, source)
    reading.note(f"encoding {encoding}")
    try:
        text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
    except LookupError as error:
        raise InputError(f"{encoding!r} is not an encoding. Examples: utf-8, cp1250, shift_jis.") from error
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
            if len(line) == LONGEST_LINE:
                raise InputError(f"{source}, line {number}: a line may have {LONGEST_LINE:,} characters. Divide it.")
            if _UNDECODED.search(line):
                raise InputError(f"{source}, line {number}: this is not {encoding} text. {_ADVICE}")
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(f"{source} is not {encoding} text throughout. {_ADVICE}") from error


def _encoding(file: IO[bytes], source: str) -> str:
    sample = bytearray()
    for line in filterfalse(bytes.isascii, iter(lambda: file.readline(1 << 16), b"")):  # only these lines tell
        sample += line
        if len(sample) > chardet.DEFAULT_MAX_BYTES:
            break
    file.seek(0)
    encoding = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)["encoding"] or "utf-8"
    if encoding in ONE_BYTE and _UTF_8_SIGNS.search(sample):
        raise InputError(f"{source} mixes UTF-8 with another encoding. {_ADVICE}")
    return encoding
