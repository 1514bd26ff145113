"""The `spacy-verbpred` command, a module for each subcommand.

Each imports spaCy and the rest inside its function, so that `--help` answers at once.
"""

import gc
import logging
import signal
import sys

import typer

from ..errors import InputError
from .actors import actors
from .annotate import annotate
from .chains import chains
from .clusters import clusters
from .report import report
from .study import study
from .surprisal import surprisal

app = typer.Typer(
    help="""Verb predicates, idioms and surprisal, from the command line.

    \b
    Examples:
      spacy-verbpred annotate posts.csv -o posts.jsonl
      spacy-verbpred actors speeches.csv --by party
      spacy-verbpred report posts.xlsx -o report.html
      spacy-verbpred clusters beat
      spacy-verbpred annotate --help
    """,
    context_settings={"help_option_names": ["--help", "-h"]},
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (annotate, actors, report, clusters, chains, study, surprisal):
    app.command()(command)


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        typer.echo("\r" * sys.stderr.isatty() + record.getMessage(), err=True)  # over a progress bar


@app.callback()
def _say_what_is_read() -> None:
    log = logging.getLogger("spacy_verbpred")
    log.handlers, log.propagate = [_Messages()], False
    log.setLevel(logging.INFO)


def main() -> None:
    """Exit with 0 on success, 1 on bad input or a file that can't be written, 2 on a mistyped command, and
    128 plus the signal's number when stopped."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that it cleans up as on Ctrl-C
    gc.set_threshold(50_000)  # at the usual 700, looking for cycles takes a sixth of the start
    try:
        app(prog_name="spacy-verbpred")
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
