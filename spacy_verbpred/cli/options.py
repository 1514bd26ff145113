"""The options that `annotate` and `report` share."""

from enum import Enum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Split(str, Enum):
    line = "line"
    paragraph = "paragraph"
    file = "file"


class Method(str, Enum):
    learned = "learned"
    graph = "graph"
    transformer = "transformer"


File = Annotated[
    Path,
    Argument(help="Text, CSV, TSV, Excel, JSONL, Parquet or .spacy; a folder of these; or - for standard input."),
]
Column = Annotated[str | None, Option(help="The column that holds the text, where that isn't plain.")]
Script = Annotated[str | None, Option(help='The situation of every text, such as "cooking pasta", or "auto".')]
ScriptColumn = Annotated[str | None, Option(help="The column that names each text's situation.")]
Social = Annotated[bool, Option("--social", help="Parse posts as if they were in standard spelling.")]
Splitting = Annotated[
    Split | None, Option(help="What one text is in plain text. By default a line, and in a folder a file.")
]
Sheet = Annotated[str | None, Option(help="The sheet of an Excel workbook.")]
Encoding = Annotated[str | None, Option(help="If it isn't UTF-8, UTF-16 or Windows-1252.")]
InputFormat = Annotated[str | None, Option(help="The input's format, such as csv, if its name doesn't tell.")]
Model = Annotated[str, Option(help="The spaCy pipeline, by its name or folder.")]
Table = Annotated[Path | None, Option(help="Your own predicate table, instead of the shipped one.")]
Scripts = Annotated[Path | None, Option(help="Your own scripts, instead of the shipped ones.")]
IdiomMethod = Annotated[Method | None, Option(help="How idioms are labelled. By default, learned.")]
Lm = Annotated[str | None, Option(help="Add a language model's surprisal, such as distilbert/distilgpt2's.")]
Jobs = Annotated[int, Option("--jobs", "-j", help="Processes to use; -1 for one on each core.")]
Scheduler = Annotated[str | None, Option(help="Use the Dask cluster at this address, such as tcp://HOST:8786.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress.")]
