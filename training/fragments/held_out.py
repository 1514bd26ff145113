"""The twentieth of the corpus that no table is built from, so that the shipped tables can be measured."""

import zlib

from spacy.tokens import Doc


def is_held_out(doc: Doc) -> bool:
    return zlib.crc32(doc[:20].text.encode()) % 20 == 0
