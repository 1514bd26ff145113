"""`spacy-verbpred surprisal`"""

import sys
from enum import Enum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from . import options


class Unit(str, Enum):
    word = "word"
    region = "region"


def surprisal(
    file: Annotated[Path, Argument(help="A table with the column sentence, and context if you wish.")],
    output: Annotated[Path, Option("--output", "-o", help="CSV, TSV, Excel, JSONL or Parquet.")] = Path("-"),
    by: Annotated[Unit, Option(help="What gets a row: a word between spaces, or a region.")] = Unit.word,
    lm: Annotated[str, Option(help="A causal Hugging Face model's name or folder.")] = "distilbert/distilgpt2",
    column: Annotated[str | None, Option(help="The column that holds the sentence, under another name.")] = None,
    context_column: Annotated[str | None, Option(help="The column that the model reads first, likewise.")] = None,
    delimiter: Annotated[str, Option(help="What divides a sentence's regions.")] = "|",
    boundary_correction: Annotated[bool, Option(help="Count a word's end as part of that word.")] = True,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    header_line: options.HeaderLine = None,
    quotes: options.Quotes = None,
) -> None:
    """Give a language model's surprisal for each word or region of your items.

    Each row keeps its item's columns, so that it joins to reading times.

    \b
    Examples:
      spacy-verbpred surprisal items.csv -o words.csv
      spacy-verbpred surprisal items.xlsx -o regions.csv --by region --lm openai-community/gpt2
    """
    from ..files.atomic import replacing
    from ..files.writing import table_kind, write_table
    from ..fragments import items
    from .annotating.workplace import STANDARD, check_output

    table_kind(output)
    check_output(output, file)
    table = items.surprisal(
        file,
        lm=lm,
        by=by.value,
        column=column,
        context_column=context_column,
        delimiter=delimiter,
        boundary_correction=boundary_correction,
        sheet=sheet,
        encoding=encoding,
        header_line=header_line,
        quotes=quotes,
    )
    rows = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    if output == STANDARD:
        write_table(sys.stdout.buffer, output, list(table), rows)
    else:
        with replacing(output) as scratch, scratch.open("wb") as target:
            write_table(target, output, list(table), rows)
