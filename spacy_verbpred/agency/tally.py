"""From the acts of each text to a table's rows. Memory follows the distinct rows, and not the texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..predicates.table import verb_of
from .acts import Account, Act
from .intervals import Running, Sums, mean_interval, rate_interval, stacked
from .names import Merge
from .parts import Part, parts
from .scores import Score, Scorer

Key = tuple[str, ...]  # the values of the `KEYS`
Row = tuple[Key, Hashable]  # in a group

KEYS = {
    "cluster": ("entity", "role", "label"),
    "role": ("entity", "role"),
    "entity": ("entity",),
    "pair": ("subject", "object"),
}
COMMONEST = 5  # verbs, others and spellings that a row names
PER_WORDS = 10_000
ZEROS = 100_000  # rows at most, for groups in which something never happens


@dataclass(slots=True)
class Cell:
    """A row, in one group."""

    count: Running = field(default_factory=Running)
    as_subject: int = 0
    as_object: int = 0
    verbs: Counter[str] = field(default_factory=Counter)
    others: Counter[str] = field(default_factory=Counter)


class Tally:
    def __init__(self, per: str, merges: Mapping[str, Merge], scorer: Scorer | None = None) -> None:
        self.per, self.merges, self.scorer = per, merges, scorer
        self.words: defaultdict[Hashable, Running] = defaultdict(Running)
        self.cells: defaultdict[Row, Cell] = defaultdict(Cell)
        self.scores: defaultdict[tuple[Key, Hashable, str], Running] = defaultdict(Running)
        self.listed: Counter[tuple[Key, Hashable, str]] = Counter()

    def add(self, text: Account, group: Hashable = None) -> None:
        if text.words:
            self.words[group].add(0, text.words)
        verbs: defaultdict[Key, set[int]] = defaultdict(set)
        scores: defaultdict[tuple[Key, str], list[Score]] = defaultdict(list)
        for act in text.acts:
            for part in parts(act, self.merges):
                for key in self._keys(part):
                    cell = self.cells[key, group]
                    cell.as_subject += part.role == "subject"
                    cell.as_object += part.role == "object"
                    if act.start not in verbs[key]:  # "blamed itself" is one verb
                        verbs[key].add(act.start)
                        cell.verbs[part.verb] += 1
                        cell.others.update(part.others)
                    for name, score in self._scored(part, act, text.table).items():
                        scores[key, name].append(score)
        for key, starts in verbs.items():
            self.cells[key, group].count.add(len(starts), text.words)
        for (key, name), found in scores.items():
            self.scores[key, group, name].add(sum(score.value for score in found), len(found))
            self.listed[key, group, name] += sum(score.is_listed for score in found)

    def _keys(self, part: Part) -> list[Key]:
        if self.per == "pair":
            return [(part.entity, other) for other in part.others if part.role == "subject"]
        return [(part.entity, part.role, part.label)[: len(KEYS[self.per])]]

    def _scored(self, part: Part, act: Act, table: str | None) -> dict[str, Score]:
        if self.scorer is None:
            return {}
        # Whoever spills the beans reveals something, and spills nothing.
        verb = verb_of(act.sense) if act.idiom and act.sense else act.verb
        sense = act.sense if table == self.scorer.table.fingerprint else None
        return self.scorer.scores(part.role, verb, part.preposition, sense)

    def frame(self, by: str | None = None) -> pd.DataFrame:
        """The commonest rows come first, each with its groups in order."""
        rows, nothing = self._rows(), Cell()
        cells = [self.cells.get(row, nothing) for row in rows]
        counts = stacked([cell.count for cell in cells])
        columns: dict[str, Any] = {name: [key[i] for key, _ in rows] for i, name in enumerate(KEYS[self.per])}
        columns["count"] = counts.y.astype(int)
        if self.per == "entity":
            columns |= {name: [getattr(cell, name) for cell in cells] for name in ("as_subject", "as_object")}
        columns["texts"] = counts.texts.astype(int)
        if by is not None:
            columns |= self._rate_columns(counts, rows)
        named = {"verbs": [_commonest(cell.verbs) for cell in cells]}
        if self.per != "pair":
            spellings = self._spellings()
            named["others"] = [_commonest(cell.others) for cell in cells]
            named["spellings"] = [spellings.get(key[0], "") for key, _ in rows]
        for name, scale in self.scorer.values.items() if self.scorer else []:
            taken = name in columns or name in named
            columns |= self._score_columns(name, f"{name}_score" if taken else name, scale, rows)
        frame = pd.DataFrame(columns | named)
        if by is not None:
            frame.insert(0, "group" if by in frame else by, [group for _, group in rows])
        return frame

    def _rows(self) -> list[Row]:
        totals: Counter[Key] = Counter()
        for (key, _), cell in self.cells.items():
            totals[key] += int(cell.count.y)
        ranks = {key: rank for rank, key in enumerate(sorted(totals, key=lambda key: (-totals[key], key)))}
        places = {group: place for place, group in enumerate(sorted(self.words, key=_natural))}
        filled = list(ranks)[: ZEROS // max(len(places), 1)]
        rows = self.cells.keys() | {(key, group) for key in filled for group in places}
        return sorted(rows, key=lambda row: (ranks[row[0]], places[row[1]]))

    def _rate_columns(self, counts: Sums, rows: list[Row]) -> dict[str, np.ndarray]:
        words = stacked([self.words[group] for _, group in rows])
        rates = counts._replace(texts=words.texts, x=words.x, xx=words.xx)  # texts without the row count too
        numbers = {key: number for number, key in enumerate(dict.fromkeys(key for key, _ in rows))}
        low, high = rate_interval(rates, np.array([numbers[key] for key, _ in rows], int))
        return {"rate": PER_WORDS * rates.ratio, "rate_low": PER_WORDS * low, "rate_high": PER_WORDS * high}

    def _score_columns(self, name: str, column: str, scale: np.ndarray, rows: list[Row]) -> dict[str, np.ndarray]:
        nothing = Running()
        sums = stacked([self.scores.get((*row, name), nothing) for row in rows])
        low, high = mean_interval(sums, scale)
        listed = np.array([self.listed[(*row, name)] for row in rows], int)
        values = {"": sums.ratio, "_low": low, "_high": high, "_verbs": sums.x.astype(int), "_listed": listed}
        return {column + ending: each for ending, each in values.items()}

    def _spellings(self) -> dict[str, str]:
        merged = defaultdict(list)
        for spelling, merge in self.merges.items():
            if spelling != merge.entity:
                merged[merge.entity].append(spelling)
        return {entity: "; ".join(spellings[:COMMONEST]) for entity, spellings in merged.items()}


def _commonest(counts: Counter[str]) -> str:
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return "; ".join(f"{name} ({count})" for name, count in ordered[:COMMONEST])


def _natural(group: Hashable) -> list[Any]:
    """ "Week 9" comes before "week 10"."""
    pieces = re.split(r"((?:^-)?\d+(?:\.\d+)?)", str(group).casefold())
    return [float(piece) if i % 2 else piece for i, piece in enumerate(pieces)]
