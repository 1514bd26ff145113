"""Good-Turing unigram probabilities, with the discounts of SRILM."""

from collections import Counter
from collections.abc import Collection, Mapping
from math import log2

GTMAX = 7
UNSEEN_WORDS = 10_000  # how many words are taken to share the left-over mass


def discounts(counts: Collection[float], gtmax: int) -> dict[float, float]:
    """The factor for each count that is discounted."""
    n = Counter(counts)
    common = (gtmax + 1) * n[gtmax + 1] / n[1] if n[1] else 1
    if common == 1:
        return {}
    factors = {r: ((r + 1) * n[r + 1] / (r * n[r]) - common) / (1 - common) for r in range(1, gtmax + 1) if n[r]}
    return {r: factor for r, factor in factors.items() if 0 < factor < 1}


def good_turing(counts: Mapping[str, float], gtmax: int = GTMAX) -> tuple[dict[str, float], float]:
    """The bits of each seen word, and of any one unseen word."""
    total = sum(counts.values())
    factors = discounts(counts.values(), gtmax)
    kept = {word: count * factors.get(count, 1) for word, count in counts.items()}
    # Where nothing is left over, an unseen word still needs a finite value: it gets a share of one more rarest word.
    left_over = max(total - sum(kept.values()), min(counts.values()))
    bits = {word: log2(total / count) for word, count in kept.items()}
    return bits, max(log2(total * UNSEEN_WORDS / left_over), max(bits.values()) + 1)
