"""The searchable page of a whole predicate table."""

from ..predicates.catalogue import Catalogue, Sense
from ..predicates.table import verb_of
from .page import Page, render

EXAMPLES = 3


def render_clusters(catalogue: Catalogue | None = None, *, search: str = "") -> Page:
    """Every cluster with its senses, the most used first. The page opens with `search` in its search box."""
    catalogue = catalogue or Catalogue()
    members = by_size(catalogue)
    clusters = [
        {
            "number": senses[0].cluster,
            "label": senses[0].label,
            "coarse": senses[0].coarse_label,
            "senses": list(map(_row, senses)),
        }
        for senses in members
    ]
    names = [sense.name for senses in members for sense in senses]
    totals = {"clusters": len(clusters), "senses": len(names), "verbs": len(set(map(verb_of, names)))}
    return render(
        "clusters", title="Verb clusters", clusters=clusters, totals=totals, search=search, card=catalogue.card
    )


def _row(sense: Sense) -> tuple[str, int, list[str], list[str], list[str], list[str]]:
    return (
        sense.name,
        sense.count,
        sense.typed_verbs[:EXAMPLES],
        sense.synonyms[:EXAMPLES],
        sense.subjects,
        sense.objects,
    )


def by_size(catalogue: Catalogue, *, coarse: bool = False) -> list[list[Sense]]:
    numbers = range(len(catalogue.coarse_labels if coarse else catalogue.labels))
    clusters = filter(None, (catalogue.members(number, coarse=coarse) for number in numbers))
    return sorted(clusters, key=lambda senses: -sum(sense.count for sense in senses))
