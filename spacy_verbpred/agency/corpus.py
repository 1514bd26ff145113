"""A corpus of acts, which is read twice: once to learn the names, and once to count."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..errors import InputError
from ..predicates.table import PredicateTable
from . import names
from .acts import Account, Kind
from .groups import Groups
from .lexicon import Listed
from .scores import Scorer
from .tally import Tally

if TYPE_CHECKING:
    import networkx

IN_MEMORY = 1 << 22  # bytes of acts; the rest wait on disk


class Corpus:
    """Names can be merged only once all are known, so each text's acts wait in a private temporary file."""

    def __init__(self, own_merges: Mapping[str, str], folder: str | None = None) -> None:
        self._own, self._groups = own_merges, Groups()
        self._mentions: defaultdict[str, Counter[Kind | None]] = defaultdict(Counter)
        self._table: str | None = None
        self._file, self._texts = SpooledTemporaryFile(IN_MEMORY, dir=folder), 0  # noqa: SIM115

    def __enter__(self) -> "Corpus":
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, text: Account, group: Any = None, extra: Any = None) -> None:
        """`extra` comes back with the text when the corpus is read."""
        if self._table and text.table and text.table != self._table:
            raise InputError(f"These Docs have clusters from different tables ({self._table}, {text.table}). Use one.")
        self._table = self._table or text.table
        for act in text.acts:
            for party in act.subjects + act.objects:
                self._mentions[party.spelling][party.kind] += 1
        pickle.dump((text, self._groups.named(group), extra), self._file)
        self._texts += 1

    def __iter__(self) -> Iterator[tuple[Account, Hashable, Any]]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._texts))

    def merges(self) -> dict[str, names.Merge]:
        """The commonest spelling comes first."""
        ordered = sorted(self._mentions.items(), key=lambda item: (-item[1].total(), item[0]))
        return names.merges(dict(ordered), self._own)

    def frame(
        self, per: str, by: str | None = None, listed: Listed | None = None, *, extend: bool = True
    ) -> pd.DataFrame:
        if per == "spelling":
            if by is not None or listed is not None:
                raise InputError("The table of spellings has no groups or scores. Ask for those in another table.")
            return self._spellings()
        scorer = None
        if listed is not None:
            scorer = Scorer(listed, PredicateTable.loaded(self._table or "") or PredicateTable.load(), extend=extend)
        tally = Tally(per, self.merges(), scorer)
        for text, group, _ in self:
            tally.add(text, group)
        return tally.frame(by)

    def graph(self) -> "networkx.DiGraph":
        import networkx

        graph = networkx.DiGraph()
        for row in self.frame("entity").itertuples():
            graph.add_node(row.entity, as_subject=row.as_subject, as_object=row.as_object)
        for subject, target, count, texts, verbs in self.frame("pair").itertuples(index=False):
            graph.add_edge(subject, target, weight=count, texts=texts, verbs=verbs)
        return graph

    def _spellings(self) -> pd.DataFrame:
        """An entity's spellings stand together, and entities that have several come first."""
        by_entity = defaultdict(list)
        for spelling, merge in self.merges().items():
            count = self._mentions[spelling].total()
            by_entity[merge.entity].append((spelling, merge.entity, count, merge.reason or ""))
        unmerged = {entity for entity, own in by_entity.items() if all(row[0] == entity for row in own)}
        rows = [row for entity in sorted(by_entity, key=unmerged.__contains__) for row in by_entity[entity]]
        return pd.DataFrame(rows, columns=["spelling", "entity", "count", "reason"])
