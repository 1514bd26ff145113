"""`spacy-verbpred actors`"""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from . import options

OUTPUT = (
    "A table (.csv, .tsv, .xlsx, .parquet), a figure (.png, .svg, .pdf) or the graph of who acts on whom (.graphml, "
    ".gexf). By default, standard output."
)


class Per(str, Enum):
    cluster = "cluster"
    role = "role"
    entity = "entity"
    pair = "pair"
    spelling = "spelling"


class Happened(str, Enum):
    yes = "yes"
    no = "no"
    any = "any"


class Period(str, Enum):
    decade = "decade"
    year = "year"
    quarter = "quarter"
    month = "month"
    week = "week"
    day = "day"


def actors(
    context: typer.Context,
    file: options.File,
    output: Annotated[Path, Option("--output", "-o", help=OUTPUT, show_default=False)] = Path("-"),
    per: Annotated[Per | None, Option(help="What has a row. By default, each entity, role and cluster.")] = None,
    by: Annotated[str | None, Option(help="Compare the groups in this column, with intervals.")] = None,
    period: Annotated[Period | None, Option(help="Read --by as dates, and compare these periods.")] = None,
    day_first: Annotated[
        bool | None, Option("--day-first/--month-first", help="For dates such as 01/02/2024.", show_default=False)
    ] = None,
    happened: Annotated[Happened, Option(help="Count what is said to have happened, the rest, or both.")] = Happened.yes,
    coarse: Annotated[bool, Option("--coarse", help="Use the coarse clusters.")] = False,
    merges: Annotated[Path | None, Option(help="Your corrections, with the columns spelling and entity.")] = None,
    lexicon: Annotated[Path | None, Option(help="Your scores, with the columns verb, subject and object.")] = None,
    extend: Annotated[bool, Option(help="Estimate scores for the verbs that the lexicon lacks.")] = True,
    column: options.Column = None,
    social: options.Social = False,
    split: options.Splitting = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    input_format: options.InputFormat = None,
    model: options.Model = "en_core_web_sm",
    table: options.Table = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    quiet: options.Quiet = False,
) -> None:
    """Count who acts and who is acted on, in which verbs and on whom.

    \b
    Examples:
      spacy-verbpred actors speeches.csv -o actors.xlsx
      spacy-verbpred actors speeches.csv --per role --by party --lexicon agency.csv
      spacy-verbpred actors posts.csv --per entity --by date --period month -o trend.png
      spacy-verbpred actors speeches.csv --per spelling -o names.csv     # correct it, then pass it as --merges
    """
