"""Looking into a table: a verb's senses, a cluster's members, and nearest neighbours."""

from collections import defaultdict
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

import numpy as np

from ..errors import InputError
from .predicate import Predicate
from .table import PredicateTable, verb_of

EXAMPLES = SYNONYMS = 5
FOR_COMMONNESS = 0.02  # what a synonym's log count adds to its cosine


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

    def __init__(self, table: str | Path | PredicateTable | None = None) -> None:
        self.table = table if isinstance(table, PredicateTable) else PredicateTable.load(table)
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
        of_senses = np.take(self.table.coarse, self.table.clusters) if coarse else self.table.clusters
        return self._described(np.flatnonzero(np.equal(of_senses, number)).tolist())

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
        return Sense(
            name=name,
            count=int(self._counts[number]),
            cluster=cluster,
            label=label,
            coarse_cluster=coarse,
            coarse_label=coarse_label,
            typed_verbs=self._typed_verbs[number],
            vector=self.table.vectors[number],
            synonyms=self._synonyms(number),
            subjects=self._nouns("subjects", number),
            objects=self._nouns("objects", number),
            polarity=self.table.polarities[number],
        )

    def _nouns(self, role: str, number: int) -> list[str]:
        listed = self._arguments[role][number] if role in self._arguments else ""
        return listed.split(", ") if listed else []

    def _synonyms(self, number: int) -> list[str]:
        """Near ones that people use: a common verb wins over a rare one that is slightly nearer."""
        members = self._seen_members.get(self.table.clusters[number], [])
        cosines = self.table.vectors[members] @ self.table.vectors[number]
        fit = cosines + FOR_COMMONNESS * np.log(self._counts[members])
        verbs = dict.fromkeys(verb_of(self.table.senses[members[i]]) for i in np.argsort(-fit, kind="stable"))
        own = verb_of(self.table.senses[number])
        return [verb for verb in verbs if verb != own][:SYNONYMS]

    @cached_property
    def _seen_members(self) -> dict[int, list[int]]:
        members = defaultdict(list)
        for number in np.flatnonzero(self._counts).tolist():
            members[self.table.clusters[number]].append(number)
        return members

    @cached_property
    def _arguments(self) -> dict[str, list[str]]:
        """Format 1 lists none."""
        return {role: self.table.table[role] for role in ("subjects", "objects") if role in self.table.table}

    @cached_property
    def _by_verb(self) -> dict[str, list[int]]:
        senses = defaultdict(list)
        for number, name in enumerate(self.table.senses):
            senses[verb_of(name)].append(number)
        return senses

    @cached_property
    def _typed_verbs(self) -> defaultdict[int, list[str]]:
        return self.table.signatures.commonest(EXAMPLES)
