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
    happened: Annotated[
        Happened, Option(help="Count what is said to have happened, the rest, or both.")
    ] = Happened.yes,
    coarse: Annotated[bool, Option("--coarse", help="Use the coarse clusters.")] = False,
    merges: options.Merges = None,
    lexicon: Annotated[Path | None, Option(help="Your scores, with the columns verb, subject and object.")] = None,
    extend: Annotated[bool, Option(help="Estimate scores for the verbs that the lexicon lacks.")] = True,
    idioms: Annotated[bool, Option("--idioms", help="Count idioms by their meanings, which takes longer.")] = False,
    column: options.Column = None,
    social: options.Social = False,
    split: options.Splitting = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    header_line: options.HeaderLine = None,
    quotes: options.Quotes = None,
    input_format: options.InputFormat = None,
    model: Annotated[str | None, Option(help="The spaCy pipeline. By default none, unless a parse is needed.")] = None,
    method: options.PredicateMethod = None,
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
    from ..agency.corrections import read_merges
    from ..agency.lexicon import read_lexicon
    from ..files.writing import table_kind
    from ..predicates.table import PredicateTable
    from .annotating.actors import FIGURES, GRAPHS, Actors, check_choices
    from .annotating.workplace import check_output
    from .running import run_with

    output, asked = output.expanduser(), context.params
    kind = table_kind(output, also=(*FIGURES, *GRAPHS))
    check_choices(kind, asked["per"], by, asked["period"], lexicon is not None)
    check_output(output, *(path.expanduser() for path in (merges, lexicon) if path))
    form = Actors(
        happened=happened.value,
        coarse=coarse,
        by=by,
        period=period and period.value,
        day_first=day_first,
        output=output,
        per=per.value if per else "entity" if kind in FIGURES else "cluster",
        merges=read_merges(merges),
        listed=read_lexicon(lexicon) if lexicon else None,
        extend=extend,
    )
    # Loading the table here also lets a lexicon be extended through its senses.
    needs_parser = PredicateTable.load(table).encoder is None or method == "parse" or idioms
    model = model or ("en_core_web_sm" if needs_parser else "blank:en")
    components = ("verb_predicate", "idiom_cohesion") if idioms else ("verb_predicate",)
    run_with(asked | {"model": model}, form.checked, components=components, reuse=True)
