"""The `spacy-verbpred` command, a module for each subcommand.

Each imports spaCy and the rest inside its function, so that `--help` answers at once.
"""

import sys

import typer

from ..errors import InputError
from .chains import chains
from .study import study

app = typer.Typer(
    help="Verb predicates, idioms and surprisal, from the command line.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (chains, study):
    app.command()(command)


def main() -> None:
    """Exit with 0 on success, 1 on bad input or a file that can't be written, and 2 on a mistyped command."""
    try:
        app(prog_name="spacy-verbpred")
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
