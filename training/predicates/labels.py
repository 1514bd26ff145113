"""Name clusters after the verbs that best stand for what their senses share."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .matrices import unit

LABEL_VERBS = 3
VULGAR = {"fuck", "shit", "piss", "screw", "bitch", "bullshit", "fart", "crap"}
NAMESAKE = 2.0  # how much more a verb weighs when its kind of event is named after it


def labels(senses: pd.DataFrame, groups: np.ndarray, vectors: np.ndarray) -> list[str]:
    """Three verbs for each group, and as many more as it takes to tell it from the groups before it.

    `senses` has each one's `verb`, how often it was `seen`, its `share` of its verb's uses, whether it is `labelled`,
    and whether it is the `namesake` of its kind.
    """
    names: dict[str, None] = {}
    for _, members in senses.groupby(groups):
        verbs = list(_distinct(_ranked(members, vectors[members.index])))
        options = ["/".join(verbs[:length]) for length in range(LABEL_VERBS, LABEL_VERBS + 3)]
        names[next(name for name in [*options, f"{options[0]}#{len(names)}"] if name not in names)] = None
    return list(names)


def _ranked(members: pd.DataFrame, vectors: np.ndarray) -> pd.Series:
    """A reader takes a verb in its usual sense, so "manage" names running a company better than "run" does."""
    typical = (vectors @ unit(np.sqrt(members.seen.to_numpy() + 1) @ vectors)).clip(min=0)
    scores = (members.seen + 1) ** 0.25 * typical**2 * np.where(members.namesake, NAMESAKE, members.share)
    if members.labelled.any():  # the others are obscure, or no verbs at all
        scores *= members.labelled
    scores *= 1 - 0.3 * members.verb.str.contains(" ")
    scores = scores.sort_values(ascending=False, kind="stable")
    return members.verb[scores.index[scores >= scores.iloc[0] / 15]]


def _distinct(verbs: pd.Series) -> Iterator[str]:
    """Less a second form of one verb, such as "give up" or "realise", and less vulgar ones if another is left."""
    plain = verbs.str.partition(" ")[0]
    decent = ~plain.isin(VULGAR)
    spelled = plain.str.replace("z", "s").str.replace("ou", "o").str.replace("ll", "l")
    yield from verbs[~spelled.duplicated() & (decent | (not decent.any()))]
