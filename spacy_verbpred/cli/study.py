"""`spacy-verbpred study`"""

from pathlib import Path
from typing import Annotated

import typer

from . import options


def study(
    file: Annotated[Path, typer.Argument(help="A table with the columns script, subject, utterance and full.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the results.")] = Path("study"),
    model: Annotated[str, typer.Option(help="The spaCy pipeline: de_core_news_sm for German.")] = "en_core_web_sm",
    synonyms: Annotated[Path | None, typer.Option(help="Your synonyms: a comma-separated group on each line.")] = None,
    pool: Annotated[bool, typer.Option(help="Also pool synonyms automatically.")] = True,
    gtmax: Annotated[int, typer.Option(min=1, help="The highest count that Good-Turing discounts.")] = 7,
    covariate: Annotated[list[str] | None, typer.Option(help="A column to control for. Repeat it for more.")] = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
    header_line: options.HeaderLine = None,
    quotes: options.Quotes = None,
) -> None:
    """Test whether predictable words are omitted more often.

    Writes a row for each word, the regressions and a plot. If any full form is missing, it writes proposals.csv for
    you to review, and fits nothing.

    \b
    Examples:
      spacy-verbpred study responses.csv -o results
      spacy-verbpred study responses.csv -o results --covariate age --covariate condition
      spacy-verbpred study antworten.xlsx -o results --model de_core_news_sm
    """
    from ..studies import run

    run.check_folder(output, file)
    result = run.study(
        file,
        nlp=model,
        synonyms=synonyms or (),
        pool=pool,
        gtmax=gtmax,
        covariates=covariate or (),
        sheet=sheet,
        encoding=encoding,
        header_line=header_line,
        quotes=quotes,
    )
    written = result.write(output)
    typer.echo(result.summary())
    typer.echo(f"\nWrote {', '.join(path.name for path in written)} in {output}", err=True)
