"""`spacy-verbpred clusters`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from . import options

if TYPE_CHECKING:
    from ..predicates.catalogue import Catalogue, Sense

QUERY = "A verb, a sense (beat.2), or a cluster's number or label. By default, the largest clusters."
OUTPUT = "Write a searchable .html page of the whole table, or a .png, .svg or .pdf figure of the query."
FIGURES = (".png", ".svg", ".pdf")


def clusters(
    query: Annotated[list[str] | None, typer.Argument(help=QUERY, show_default=False)] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help=OUTPUT)] = None,
    top: Annotated[int, typer.Option("--top", "-n", min=1, help="Members or clusters to list.")] = 20,
    coarse: Annotated[bool, typer.Option("--coarse", help="Mean the coarse clusters, not the fine ones.")] = False,
    table: options.Table = None,
) -> None:
    """Look up a verb's senses, or what is in a cluster.

    \b
    Examples:
      spacy-verbpred clusters beat
      spacy-verbpred clusters give up
      spacy-verbpred clusters beat.1
      spacy-verbpred clusters 12 --top 50
      spacy-verbpred clusters -o clusters.html
      spacy-verbpred clusters beat -o beat.png
    """
    from ..predicates.catalogue import Catalogue

    catalogue, asked = Catalogue(table), " ".join(query or []).strip().lower()
    if output:
        _write(catalogue, asked, coarse, output)
        typer.echo(f"Wrote {output}.", err=True)
    elif not asked:
        typer.echo("\n".join(_largest(catalogue, coarse, top)))
    elif (cluster := _cluster(catalogue, asked, coarse)) is not None:
        typer.echo("\n".join(_members(catalogue.members(cluster, coarse=coarse), coarse, top)))
    else:
        typer.echo("\n".join(_senses(catalogue, asked, coarse)))


def _cluster(catalogue: "Catalogue", asked: str, coarse: bool) -> int | str | None:
    """The cluster that the query names, or None if it is a verb."""
    verb, _, number = asked.rpartition(".")
    if verb and number.isdecimal():
        senses = {sense.name.rpartition(".")[2]: sense for sense in catalogue.senses(verb)}
        if number not in senses:
            raise InputError(f"There is no sense {asked}. The verb has: {', '.join(s.name for s in senses.values())}.")
        return _class(senses[number], coarse)[0]
    return int(asked) if asked.isdecimal() else asked if "/" in asked else None


def _class(sense: "Sense", coarse: bool) -> tuple[int, str]:
    return (sense.coarse_cluster, sense.coarse_label) if coarse else (sense.cluster, sense.label)


def _senses(catalogue: "Catalogue", verb: str, coarse: bool) -> Iterator[str]:
    for sense in catalogue.senses(verb):
        number, label = _class(sense, coarse)
        yield f"{typer.style(sense.name, bold=True)}  cluster {number}: {label}  ({sense.count:,} uses)"
        details = {"near": sense.synonyms, "subjects": sense.subjects, "objects": sense.objects}
        yield from (f"    {name + ':':<10}{', '.join(words)}" for name, words in details.items() if words)
        if sense.typed_verbs:
            yield f"    {'types:':<10}{'; '.join(sense.typed_verbs[:3])}"


def _members(senses: list["Sense"], coarse: bool, top: int) -> Iterator[str]:
    number, label = _class(senses[0], coarse)
    yield typer.style(f"Cluster {number}: {label}  ({len(senses):,} senses)", bold=True)
    width = max(len(sense.name) for sense in senses[:top])
    for sense in senses[:top]:
        arguments = ", ".join(sense.objects) or "; ".join(sense.typed_verbs[:2])
        yield f"  {sense.name:<{width}} {sense.count:>9,}  {arguments}".rstrip()
    if len(senses) > top:
        yield f"  and {len(senses) - top:,} more: --top {len(senses)} lists them all"


def _largest(catalogue: "Catalogue", coarse: bool, top: int) -> Iterator[str]:
    from ..report.clusters import by_size

    yield typer.style(f"{'cluster':>7} {'uses':>10} {'senses':>7}  label", bold=True)
    for senses in by_size(catalogue, coarse=coarse)[:top]:
        number, label = _class(senses[0], coarse)
        yield f"{number:>7} {sum(sense.count for sense in senses):>10,} {len(senses):>7,}  {label}"


def _write(catalogue: "Catalogue", asked: str, coarse: bool, output: Path) -> None:
    from ..files.atomic import replacing
    from ..report.clusters import render_clusters

    if output.suffix.lower() not in FIGURES:
        render_clusters(catalogue, search=asked).save(output)
        return
    if not asked:
        raise InputError(f"A figure shows one verb or cluster. Name it: spacy-verbpred clusters beat -o {output}")
    from ..predicates.figures import plot_cluster, plot_senses

    cluster = _cluster(catalogue, asked, coarse)
    figure = plot_senses(asked, catalogue) if cluster is None else plot_cluster(cluster, catalogue, coarse=coarse)
    with replacing(output) as scratch:
        figure.savefig(scratch, dpi=150)
