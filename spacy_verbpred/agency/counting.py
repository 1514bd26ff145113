"""`actors` and `actor_graph`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd
from spacy.tokens import Doc

from ..errors import InputError
from .acts import Happened, account, annotated
from .corpus import Corpus
from .corrections import Merges, read_merges
from .groups import with_groups
from .lexicon import Source, read_lexicon
from .tally import KEYS

if TYPE_CHECKING:
    import networkx

Per = Literal["cluster", "role", "entity", "pair", "spelling"]


def actors(
    docs: Doc | Iterable[Doc],
    *,
    per: Per = "cluster",
    by: str | Iterable[Any] | None = None,
    happened: Happened = "yes",
    coarse: bool = False,
    merges: Merges | None = None,
    lexicon: Source | None = None,
    extend: bool = True,
) -> pd.DataFrame:
    """Who acts and who is acted on: a row for each entity, role and cluster label, with its count of verbs.

    per: "role" or "entity" sums those rows, "pair" gives who acts on whom, and "spelling" shows the merged names.
    by: a group for each Doc, or its key in `doc.user_data`. Rates per 10,000 words are added, with 95% intervals.
    happened: "yes" counts what is said to have happened, "no" the rest, and "any" both.
    coarse: use the coarse clusters.
    merges: the entity for some spellings, which outranks our merging.
    lexicon: scores for verbs' subjects and objects. `extend` estimates them for unlisted verbs.
    """
    if per not in (*KEYS, "spelling"):
        raise InputError(f"per is one of {', '.join(map(repr, (*KEYS, 'spelling')))}, and not {per!r}.")
    own = read_merges(merges)
    listed = None if lexicon is None else read_lexicon(lexicon)
    column = None if by is None else by if isinstance(by, str) else str(getattr(by, "name", None) or "group")
    with Corpus(own) as corpus:
        for doc, group in with_groups(annotated(docs), by):
            corpus.add(account(doc, happened, coarse), group)
        return corpus.frame(per, column, listed, extend=extend)


def actor_graph(
    docs: Doc | Iterable[Doc], *, happened: Happened = "yes", merges: Merges | None = None
) -> "networkx.DiGraph":
    """Who acts on whom. An edge runs from subject to object, and its `weight` counts verbs."""
    with Corpus(read_merges(merges)) as corpus:
        for doc in annotated(docs):
            corpus.add(account(doc, happened))
        return corpus.graph()
