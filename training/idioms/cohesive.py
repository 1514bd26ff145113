"""Made-up literal uses: a figurative use whose context is filled with words related to the idiom's noun.

Most idioms have no literal use in the data. Without these, the learned method would never find one for them.
"""

from collections.abc import Sequence

import numpy as np

from spacy_verbpred.idioms.features import CONTEXT, IDIOM
from spacy_verbpred.idioms.relatedness import Compact

# One use in so many is drawn. So many of its context words are replaced, from so many related ones among the commonest.
ONE_IN, SWAPS, RELATED, COMMONEST = 25, 4, 200, 10_000


def cohesive_uses(
    idioms: Sequence[str],
    neighbours: np.ndarray,
    targets: np.ndarray,
    vectors: np.ndarray,
    relatedness: Compact,
    seed: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The indices of the uses that were copied, and the copies' neighbours."""
    chance = np.random.default_rng(seed)
    usable = np.flatnonzero((targets < 0.5) & neighbours[:, :2].all(axis=1) & neighbours[:, CONTEXT].any(axis=1))
    if len(usable) < ONE_IN or len(vectors) < 10 * RELATED:
        return usable[:0], neighbours[:0]
    _, which, counts = np.unique(np.array(idioms)[usable], return_inverse=True, return_counts=True)
    odds = counts[which] ** -0.5
    drawn = chance.choice(usable, len(idioms) // ONE_IN, p=odds / odds.sum())
    nouns = neighbours[drawn, IDIOM.start]
    factors, common = relatedness.factors, slice(0, COMMONEST)
    scores = (factors[nouns] @ factors[common].T) * np.maximum(vectors[nouns] @ vectors[common].T, 0)
    scores[nouns[:, None] == np.arange(scores.shape[1])] = 0
    related = np.argpartition(-scores, RELATED, axis=1)[:, :RELATED]
    # Only a noun with strong ties has a topic: "ice" does, "thing" doesn't.
    strengths = np.take_along_axis(scores, related, axis=1).mean(axis=1)
    topical = strengths >= np.median(strengths)
    copies = neighbours[drawn[topical]]
    for copy, candidates in zip(copies, related[topical], strict=True):
        around = copy[IDIOM.stop :]
        for word in chance.permutation(copy[CONTEXT][copy[CONTEXT] > 0])[:SWAPS]:
            around[around == word] = chance.choice(candidates)
    return drawn[topical], copies
