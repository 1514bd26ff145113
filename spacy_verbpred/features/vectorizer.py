"""`VerbPredVectorizer`, a scikit-learn transformer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import InputError, TableError
from ..pipelines import own_pipe
from ..predicates.table import PredicateTable
from ..storage.pipe import COMPONENTS
from .annotator import Annotator, Files, new_pipe, pipeline_named
from .counts import GROUPS, Counting, Counts

PREDICATES = ("clusters", "coarse", "arguments", "senses", "polarity")
VECTOR = "vector"
NEEDED_FOR = {"idiom_cohesion": "idioms", "fragment_surprisal": "surprisal"}


class VerbPredVectorizer(TransformerMixin, BaseEstimator):
    """Turns strings or Docs into a sparse matrix of counts.

    groups: any of "predicates" (which is "clusters", "coarse", "arguments", "senses" and "polarity"), "entities",
        "idioms", "surprisal", and "vector", the mean of the predicates' vectors, whose values can be negative.
    pipeline: a spaCy pipeline or its name. Components that it has are used as they are set up.
    social: whether a pipeline that is given by name normalises social text.
    table: the path of your own table of predicates.
    min_df: the fewest training texts that a feature must occur in.
    """

    def __init__(
        self,
        groups: str | Sequence[str] = ("predicates", "idioms", "surprisal"),
        *,
        pipeline: str | Language = "en_core_web_sm",
        social: bool = True,
        table: str | Path | None = None,
        min_df: int = 1,
    ) -> None:
        self.groups = groups
        self.pipeline = pipeline
        self.social = social
        self.table = table
        self.min_df = min_df

    def fit(self, X: Iterable[Any], y: Any = None) -> "VerbPredVectorizer":
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> Any:
        groups, nlp = _expanded(self.groups), self._nlp()
        configs = {"verb_predicate": {"table": self.table and str(self.table)}}
        added = [name for name in _components(nlp, groups) if not own_pipe(nlp, name)]
        # It keeps the tables and the encoder, so that its columns mean the same after the shipped ones change.
        files = {name: new_pipe(nlp, name, **configs.get(name, {})).to_files() for name in added}
        own = own_pipe(nlp, "verb_predicate")
        table = own.table if own and self.table is None else PredicateTable.load(self.table)
        counts = self._counts(X, groups, files, Counting(table))
        self.groups_, self.files_, self.table_ = groups, files, table
        self.literally_ = False
        texts = Counter(name for found in counts for name in self._features(found))
        names = sorted(name for name, frequency in texts.items() if frequency >= self.min_df)
        self.vocabulary_ = {name: column for column, name in enumerate(names)}
        return self._output(counts, X)

    def transform(self, X: Iterable[Any]) -> Any:
        check_is_fitted(self)
        counts = self._counts(X, self.groups_, self.files_, Counting(self.table_, self.literally_))
        return self._output(counts, X)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        dimensions = self.table_.vectors.shape[1] if VECTOR in self.groups_ else 0
        return np.array([*self.vocabulary_, *(f"vector[{i}]" for i in range(dimensions))], dtype=object)

    def __sklearn_clone__(self) -> "VerbPredVectorizer":
        # A deep copy of a pipeline is slow, and would parse every text again.
        return type(self)(**self.get_params(deep=False)).set_output(transform=self._own_output())

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Format 1 kept that table alone, and its idioms gave no sense to their verbs.
        if "table_" in state and "files_" not in state:
            files = {"verb_predicate": {"table.zip": state["table_"].table.data, "types.json": b"{}"}}
            state = state | {"files_": files, "literally_": True}
        super().__setstate__(state)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _nlp(self) -> Language:
        return self.pipeline if isinstance(self.pipeline, Language) else pipeline_named(str(self.pipeline), self.social)

    def _counts(self, X: Iterable[Any], groups: list[str], files: Files, count: Counting) -> list[Counts]:
        items, nlp = _items(X), self._nlp()
        counts = Annotator(nlp, _components(nlp, groups), files, count)(items)
        table = count.table
        if others := {name for found in counts for name in found.tables} - {table.fingerprint}:
            raise TableError(
                f"These texts were annotated with the table {', '.join(sorted(others))}, but this vectorizer counts "
                f"the clusters of {table.fingerprint}. Name that table with `table=`, or annotate them again."
            )
        return counts

    def _features(self, counts: Counts) -> dict[str, int]:
        return {name: n for group in self.groups_ if group != VECTOR for name, n in counts.groups[group].items()}

    def _own_output(self) -> str | None:
        return getattr(self, "_sklearn_output_config", {}).get("transform")

    def _output(self, counts: list[Counts], X: Any) -> Any:
        """scikit-learn names the columns of a table that was asked for, but refuses to make one of a sparse matrix."""
        matrix, kind = self._matrix(counts), self._own_output() or get_config()["transform_output"]
        if kind == "pandas":
            index = X.index if isinstance(X, pd.Series | pd.DataFrame) else None
            return pd.DataFrame.sparse.from_spmatrix(matrix, index=index).fillna(0)  # pandas 3.0 fills with NaN
        return matrix if kind == "default" else matrix.toarray()

    def _matrix(self, counts: list[Counts]) -> sp.csr_matrix:
        columns, values, ends = [], [], [0]
        for found in counts:
            for name, n in self._features(found).items():
                if name in self.vocabulary_:
                    columns.append(self.vocabulary_[name])
                    values.append(n)
            ends.append(len(columns))
        matrix = sp.csr_matrix((values, columns, ends), (len(counts), len(self.vocabulary_)), dtype=np.float64)
        if VECTOR in self.groups_:
            matrix = sp.hstack([matrix, sp.csr_matrix(self._mean_vectors(counts))], format="csr")
        return matrix.sorted_indices()

    def _mean_vectors(self, counts: list[Counts]) -> np.ndarray:
        vectors, numbers = self.table_.vectors, self.table_.sense_numbers
        means = np.zeros((len(counts), vectors.shape[1]), vectors.dtype)
        for row, found in enumerate(counts):
            if found.senses:
                means[row] = vectors[[numbers[name] for name in found.senses]].mean(axis=0)
        return means


def _expanded(asked: str | Sequence[str]) -> list[str]:
    names = [asked] if isinstance(asked, str) else asked
    groups = [group for name in names for group in (PREDICATES if name == "predicates" else [name])]
    if not groups or not set(groups) <= {*GROUPS, VECTOR}:
        raise InputError(f"groups={asked!r}: choose among predicates, {', '.join([*GROUPS, VECTOR])}.")
    return list(dict.fromkeys(groups))


def _components(nlp: Language, groups: Sequence[str]) -> list[str]:
    """All three where there is a parser, since idioms change their predicates. Else those that the groups count."""
    parses = any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
    return [name for name in COMPONENTS if parses or name not in NEEDED_FOR or NEEDED_FOR[name] in groups]


def _items(X: Any) -> list[str | Doc]:
    """The texts of a list, a Series or a table of one column. A missing one counts as empty."""
    if isinstance(X, str | bytes | Doc):
        raise InputError("VerbPredVectorizer takes a list of texts, not one text. Put it in a list.")
    if getattr(X, "ndim", 1) == 2:
        if X.shape[1] != 1:
            raise InputError(f"VerbPredVectorizer takes one column of texts, and got {X.shape[1]}. Select one.")
        X = pd.DataFrame(X).iloc[:, 0]
    items = []
    for row, item in enumerate(X):
        if isinstance(item, bytes) or not (isinstance(item, Doc) or pd.api.types.is_scalar(item)):
            raise InputError(f"Text number {row} is a {type(item).__name__}, where a string or a Doc is needed.")
        items.append(item if isinstance(item, Doc) else "" if pd.isna(item) else str(item))
    return items
