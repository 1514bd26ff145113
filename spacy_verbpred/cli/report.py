"""`spacy-verbpred report`"""

from pathlib import Path
from typing import Annotated

import typer

from . import options


def report(
    context: typer.Context,
    file: options.File,
    output: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path("report.html"),
    show: Annotated[int, typer.Option(min=0, help="Texts to show in full. The summary counts all.")] = 200,
    title: Annotated[str | None, typer.Option(help="By default, the file's name.")] = None,
    merges: options.Merges = None,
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
    """Show the main actors, a summary and the texts on one HTML page.

    The page is one file, which loads nothing from elsewhere.

    \b
    Examples:
      spacy-verbpred report posts.csv -o report.html
      spacy-verbpred report recipe.txt --script "cooking pasta" --title "A recipe"
    """
    from ..agency.corrections import read_merges
    from ..report.page import check_name
    from .annotating.html import Html
    from .running import run_with

    check_name(output)
    form = Html(title or ("Report" if str(file) == "-" else file.resolve().name), show, read_merges(merges))
    run_with(context.params, lambda _: form)
