"""The options that the commands share."""

from enum import Enum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Split(str, Enum):
    line = "line"
    paragraph = "paragraph"
    file = "file"


class Predicates(str, Enum):
    encoder = "encoder"
    parse = "parse"


class Idioms(str, Enum):
    learned = "learned"
    graph = "graph"
    transformer = "transformer"


File = Annotated[
    Path,
    Argument(help="Text, CSV, TSV, Excel, JSON, Parquet or .spacy; a folder of these; or - for standard input."),
]
Column = Annotated[str | None, Option(help="The column that holds the text, where that isn't plain.")]
Script = Annotated[str | None, Option(help='The situation of every text, such as "cooking pasta", or "auto".')]
ScriptColumn = Annotated[str | None, Option(help="The column that names each text's situation.")]
StoryColumn = Annotated[str | None, Option(help="The column that holds what was said before each text.")]
PreviousRow = Annotated[bool, Option("--story-from-previous-row", help="Each row answers the one before it.")]
ConversationColumn = Annotated[str | None, Option(help="The same, but only where this column has the same value.")]
Social = Annotated[bool, Option("--social", help="Parse posts as if they were in standard spelling.")]
Splitting = Annotated[
    Split | None, Option(help="What one text is in plain text. By default a line, and in a folder a file.")
]
Sheet = Annotated[str | None, Option(help="The sheet of an Excel workbook.")]
Encoding = Annotated[str | None, Option(help="Such as utf-8 or cp1250. By default, it is detected.")]
HeaderLine = Annotated[int | None, Option(min=1, help="The line of a table's header, where that isn't plain.")]
Quotes = Annotated[bool | None, Option(help="Whether quotes enclose cells, or belong to the text.", show_default=False)]
InputFormat = Annotated[str | None, Option(help="The input's format, such as csv, if its name doesn't tell.")]
Model = Annotated[str, Option(help="The spaCy pipeline, by its name or folder.")]
PredicateMethod = Annotated[
    Predicates | None, Option(help="How predicates are found. By default, the one that the table was built for.")
]
Table = Annotated[Path | None, Option(help="Your own predicate table, instead of the shipped one.")]
Scripts = Annotated[Path | None, Option(help="Your own scripts, instead of the shipped ones.")]
IdiomMethod = Annotated[Idioms | None, Option(help="How idioms are labelled. By default, learned.")]
Lm = Annotated[str | None, Option(help="Add a language model's surprisal, such as distilbert/distilgpt2's.")]
Jobs = Annotated[int, Option("--jobs", "-j", help="Processes to use; -1 for one on each core.")]
Scheduler = Annotated[str | None, Option(help="Use the Dask cluster at this address, such as tcp://HOST:8786.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Show no progress, and don't say what was read.")]
Merges = Annotated[Path | None, Option(help="Your corrections to merged names, with the columns spelling and entity.")]
