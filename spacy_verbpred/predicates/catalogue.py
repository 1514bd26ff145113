"""Looking into a table: a verb's senses, a cluster's members, and nearest neighbours."""

from collections import defaultdict
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

import numpy as np

from ..errors import InputError
from . import table as tables
from .predicate import Predicate
from .signatures import written

EXAMPLES = SYNONYMS = 5


@dataclass(frozen=True)
class Sense:
    name: str
    count: int  # of predicates in the corpus
    cluster: int
    label: str
    coarse_cluster: int
    coarse_label: str
    typed_verbs: list[str] = field(hash=False)  # the commonest few
    vector: np.ndarray = field(repr=False, compare=False)
    synonyms: list[str] = field(hash=False)  # the nearest other verbs of its cluster
    subjects: list[str] = field(hash=False)  # its commonest nouns
    objects: list[str] = field(hash=False)  # with their prepositions
    polarity: int


class Catalogue:
    """The senses and clusters of the shipped table, of the one at a path, or of a component's `table`."""

    def __init__(self, table: str | Path | tables.PredicateTable | None = None) -> None:
        self.table = table if isinstance(table, tables.PredicateTable) else tables.PredicateTable.load(table)
        self.card, self.labels, self.coarse_labels = self.table.table.card, self.table.labels, self.table.coarse_labels
        self._counts = self.table.table["sense_counts"]

    def senses(self, verb: str) -> list[Sense]:
        """A verb's senses, the commonest first."""
        lemma = self.table.known.base(" ".join(verb.lower().split()))
        if lemma not in self._by_verb:
            raise InputError(f"The table has no verb {verb!r}. The nearest: {get_close_matches(lemma, self._by_verb)}.")
        return self._described(self._by_verb[lemma])

    def members(self, cluster: int | str, *, coarse: bool = False) -> list[Sense]:
        """The senses in a cluster, given by its number or label, the commonest first."""
        labels = self.coarse_labels if coarse else self.labels
        if isinstance(cluster, str) and cluster not in labels:
            raise InputError(
                f"No cluster has the label {cluster!r}. The nearest: {get_close_matches(cluster, labels)}."
            )
        number = labels.index(cluster) if isinstance(cluster, str) else cluster
        if number not in range(len(labels)):
            raise InputError(f"There is no cluster {number}: they run from 0 to {len(labels) - 1}.")
        return self._described(np.flatnonzero(self._memberships[int(coarse)] == number).tolist())

    def neighbours(self, of: Predicate | Sense | str, n: int = 10) -> list[tuple[Sense, float]]:
        """The nearest senses to a predicate, a sense or a sense's name, with their cosines."""
        if isinstance(of, Predicate) and of.table != self.table.fingerprint:
            raise InputError(f"This predicate comes from the table {of.table}, not {self.table.fingerprint}.")
        name = of.sense if isinstance(of, Predicate) else of.name if isinstance(of, Sense) else of
        if name not in self.table.sense_numbers:
            raise InputError(f"The table has no sense {name!r}. Name one such as {self.table.senses[0]!r}.")
        own = self.table.sense_numbers[name]
        cosines = self.table.vectors @ self.table.vectors[own]
        # Senses that the corpus lacks have fewer views, and would crowd out the words that people use.
        nearest = [i for i in np.argsort(-cosines, kind="stable").tolist() if i != own and self._counts[i]]
        return [(self._sense(i), float(cosines[i])) for i in nearest[:n]]

    def _described(self, senses: list[int]) -> list[Sense]:
        return sorted(map(self._sense, senses), key=lambda sense: -sense.count)

    def _sense(self, number: int) -> Sense:
        name, cluster, label, coarse, coarse_label = self.table.classes(number)
        count, typed_verbs, vector = int(self._counts[number]), self._typed_verbs[number], self.table.vectors[number]
        subjects, objects = (listed[number].split(", ") if listed and listed[number] else [] for listed in self._nouns)
        described = typed_verbs, vector, self._synonyms(number), subjects, objects, self.table.polarities[number]
        return Sense(name, count, cluster, label, coarse, coarse_label, *described)

    def _synonyms(self, number: int) -> list[str]:
        """Near ones that people use: a common verb wins over a rare one that is slightly nearer."""
        members = self._seen_members.get(self.table.clusters[number], [])
        fit = self.table.vectors[members] @ self.table.vectors[number] + 0.02 * np.log(self._counts[members])
        verbs = dict.fromkeys(tables.verb_of(self.table.senses[members[i]]) for i in np.argsort(-fit, kind="stable"))
        own = tables.verb_of(self.table.senses[number])
        return [verb for verb in verbs if verb != own][:SYNONYMS]

    @cached_property
    def _seen_members(self) -> dict[int, list[int]]:
        members = defaultdict(list)
        for number in np.flatnonzero(self._counts).tolist():
            members[self.table.clusters[number]].append(number)
        return members

    @cached_property
    def _nouns(self) -> list[list[str]]:
        return [self.table.table[part] for part in ("subjects", "objects") if part in self.table.table] or [[], []]

    @cached_property
    def _memberships(self) -> np.ndarray:
        return np.array([self.table.clusters, np.take(self.table.coarse, self.table.clusters)])

    @cached_property
    def _by_verb(self) -> dict[str, list[int]]:
        senses = defaultdict(list)
        for number, name in enumerate(self.table.senses):
            senses[tables.verb_of(name)].append(number)
        return senses

    @cached_property
    def _typed_verbs(self) -> defaultdict[int, list[str]]:
        table, heads = self.table, list(self.table.heads)
        rows = np.flatnonzero(table.row_signatures % 2)
        rows = rows[np.lexsort([-table.table["row_counts"], table.row_senses[rows]])]
        senses = table.row_senses[rows]
        rows = rows[np.arange(len(rows)) - senses.searchsorted(senses) < EXAMPLES]
        found = defaultdict(list)
        for row, head in zip(rows, np.searchsorted(table.starts, rows, side="right") - 1, strict=True):
            slots = tables.decode(table.slots, int(table.row_signatures[row]))
            verb, preposition = heads[head].split("|")
            found[int(table.row_senses[row])].append(written(verb, preposition, *slots))
        return found
