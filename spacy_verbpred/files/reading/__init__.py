"""Streaming readers for users' files, shared by the command line, the study and the build."""

from .columns import TEXT_COLUMNS, find_column
from .paths import files_in
from .row import Row, Typed
from .sources import read_rows, read_text_rows, read_texts

__all__ = ["TEXT_COLUMNS", "Row", "Typed", "files_in", "find_column", "read_rows", "read_text_rows", "read_texts"]
