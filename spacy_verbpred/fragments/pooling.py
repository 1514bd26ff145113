"""Pooling synonyms: words that a lexicon allows, and that one script uses alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt

from ..errors import InputError
from .lexicon import synonyms
from .words import Message, split_mark

Synonyms = Mapping[str, Iterable[str]] | Iterable[Sequence[str]]
LEAST_SIMILARITY = 0.3
MOST_TOGETHER = 0.25  # words that often share a message name different things


def listed_pools(groups: Synonyms) -> dict[str, str]:
    """Each word's pool, from {"pasta": ["noodle"]} or [["pasta", "noodle"]]."""
    if isinstance(groups, Mapping):
        groups = [[name, *([words] if isinstance(words, str) else words)] for name, words in groups.items()]
    pools: dict[str, str] = {}
    for group in groups:
        if isinstance(group, str):
            raise InputError(f'Give synonyms in groups, such as [["pasta", "noodle"]], not as the string {group!r}.')
        lemmas = ["_".join(word.lower().split()) for word in group if word.strip()]
        for lemma in lemmas:
            if pools.setdefault(lemma, lemmas[0]) != lemmas[0]:
                raise InputError(f"The synonyms put {lemma!r} with both {pools[lemma]!r} and {lemmas[0]!r}. Keep one.")
    return pools


def find_pools(
    counts: Mapping[Message, float], language: str, listed: Mapping[str, str], *, least: float = LEAST_SIMILARITY
) -> dict[str, str]:
    """Join each word to the likest of its more frequent synonyms. Words in `listed` stay where the user put them."""
    frequency: dict[str, float] = defaultdict(float)
    neighbours: dict[str, Counter[str]] = defaultdict(Counter)
    for message, count in counts.items():
        lemmas = [listed.get(lemma, lemma) for _, lemma in map(split_mark, message)]
        for i, lemma in enumerate(lemmas):
            frequency[lemma] += count
            neighbours[lemma].update(dict.fromkeys({*lemmas[max(0, i - 5) : i + 6]} - {lemma}, count))
    pools = dict(listed)
    heads: set[str] = set()
    for lemma in sorted(frequency, key=lambda lemma: (-frequency[lemma], lemma)):
        likeness = {
            head: _cosine(neighbours[lemma], neighbours[head])
            for head in sorted(synonyms(language).get(lemma, set()) & heads)
            if lemma not in listed and neighbours[lemma][head] <= MOST_TOGETHER * frequency[lemma]
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is not None and likeness[best] >= least:
            pools[lemma] = best
        else:
            heads.add(lemma)
    return {lemma: pool for lemma, pool in pools.items() if lemma != pool}


def _cosine(a: Counter[str], b: Counter[str]) -> float:
    """Of the square roots of the counts, so that one frequent neighbour doesn't decide."""
    shared = sum(sqrt(count * b[word]) for word, count in a.items())
    return shared / sqrt(a.total() * b.total()) if shared else 0.0
