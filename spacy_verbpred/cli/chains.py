"""`spacy-verbpred chains`"""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError


def chains(
    script: Annotated[str | None, typer.Argument(help="The script. By default, all that have events.")] = None,
    top: Annotated[int, typer.Option("--top", "-n", min=1, help="Chains for each script.")] = 5,
    scripts: Annotated[Path | None, typer.Option(help="Your own scripts, instead of the shipped ones.")] = None,
) -> None:
    """Print a script's likeliest chains of three events.

    \b
    Examples:
      spacy-verbpred chains "cooking pasta"
      spacy-verbpred chains --top 1
    """
    from ..fragments.scripts import Scripts

    known = Scripts.read(scripts)
    found = {name: known[name].chains(top) for name in (known if script is None else [known.name(script)])}
    if not any(found.values()):
        raise InputError(
            f"{'No script has' if script is None else f'The script {script!r} has no'} chains of three events. "
            "They come from event sequences, as in DeScript's scenarios. Without a name, this command lists those."
        )
    for name, likeliest in found.items():
        if likeliest:
            typer.echo("\n".join([name, *(f"  {chance:.4f}  {' > '.join(events)}" for events, chance in likeliest)]))
