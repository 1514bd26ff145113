"""Writers of rows. Each encodes a file a part at a time, and joins the parts without holding them all."""

from .cells import as_json, as_text, column_types, free_name
from .choice import TABLES, table_kind, write_table, writer_for
from .writer import Writer

__all__ = [
    "TABLES",
    "Writer",
    "as_json",
    "as_text",
    "column_types",
    "free_name",
    "table_kind",
    "write_table",
    "writer_for",
]
