"""`spacy-verbpred annotate`"""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from . import options

OUTPUT = "A .jsonl, .csv, .tsv, .xlsx, .parquet or .spacy file. By default, standard output."


class Per(str, Enum):
    document = "document"
    predicate = "predicate"
    idiom = "idiom"
    fragment = "fragment"
    word = "word"


def annotate(
    context: typer.Context,
    file: options.File,
    output: Annotated[Path, typer.Option("--output", "-o", help=OUTPUT, show_default=False)] = Path("-"),
    per: Annotated[Per | None, typer.Option(help="What a table has a row for. By default, a document.")] = None,
    column: options.Column = None,
    script: options.Script = None,
    script_column: options.ScriptColumn = None,
    story_column: options.StoryColumn = None,
    story_from_previous_row: options.PreviousRow = False,
    conversation_column: options.ConversationColumn = None,
    social: options.Social = False,
    split: options.Splitting = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    header_line: options.HeaderLine = None,
    quotes: options.Quotes = None,
    input_format: options.InputFormat = None,
    model: options.Model = "en_core_web_sm",
    method: options.PredicateMethod = None,
    table: options.Table = None,
    scripts: options.Scripts = None,
    idiom_method: options.IdiomMethod = None,
    lm: options.Lm = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    quiet: options.Quiet = False,
) -> None:
    """Find the predicates, idioms and surprisal of each text.

    Your columns and their order are kept. If a run stops, the same command takes it up where it stopped.

    \b
    Examples:
      spacy-verbpred annotate posts.csv -o posts.jsonl
      spacy-verbpred annotate posts.xlsx -o verbs.csv --per predicate --social
      spacy-verbpred annotate answers.csv -o words.parquet --per word --script-column situation
      spacy-verbpred annotate chat.csv -o answers.csv --per fragment --story-from-previous-row
      spacy-verbpred annotate books/ -o books.spacy --jobs 4
      echo "She spilled the beans." | spacy-verbpred annotate -
    """
    from .annotating.outputs import NEEDED, choose_format
    from .running import run_with

    unit = per.value if per else None
    run_with(context.params, choose_format(output, unit, file), components=NEEDED[unit or "document"])
