"""From the scores of arcs to trees. A root is its own head, and a window may have several."""

import numpy as np


def rooted(arcs: np.ndarray) -> list[int]:
    """Each word's head. Where the best heads form a ring, the word that loses least by it hangs elsewhere."""
    heads = arcs.argmax(axis=1).tolist()
    while ring := _ring(heads):
        scores = arcs[ring] - arcs[ring].max(axis=1, keepdims=True)
        as_root = scores[range(len(ring)), ring]
        scores[:, _under(ring, heads)] = -np.inf
        scores[range(len(ring)), ring] = as_root
        member, head = divmod(int(scores.argmax()), len(heads))
        heads[ring[member]] = head
    return heads


def _ring(heads: list[int]) -> list[int]:
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        word = start
        while reached_from[word] < 0:
            reached_from[word], word = start, heads[word]
        if reached_from[word] == start and heads[word] != word:
            ring = [word]
            while heads[ring[-1]] != word:
                ring.append(heads[ring[-1]])
            return ring
    return []


def _under(ring: list[int], heads: list[int]) -> np.ndarray:
    """Whether each word leads up to the ring."""
    above = np.array(heads)
    for _ in range(len(heads).bit_length()):
        above = above[above]
    return np.isin(above, ring)
