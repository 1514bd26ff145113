"""Which spellings, across texts, name one entity. Where two readings are plausible, the spellings stay apart."""

from .merging import Merge, merges
from .name import folded

__all__ = ["Merge", "folded", "merges"]
