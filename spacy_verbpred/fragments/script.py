"""A script model: the counts of one situation's full messages."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import inf, log2, tanh
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from ..errors import InputError
from . import pronouns
from .completion import VERB_SHARE, Completer
from .events import END, Chain, count_bigrams, event, likeliest_chains
from .messages import words_by_sentence
from .model import COMPLETIONS, EXACT, SHORTENED, UNIGRAM, UNSEEN, Completion, Model
from .pooling import Synonyms, find_pools, listed_pools
from .prefixes import Prefixes, Survivors
from .unigram import GTMAX, good_turing
from .words import PRONOUN, VERB, Message, Sentence, Word, as_message, split_mark, without_pronouns

NOUN_SHARE = 0.15  # a word that opens fewer of its messages is no verb in this script


class _Context(NamedTuple):
    survivors: Survivors | None
    mass: float  # their count
    whole: bool  # whether they hold every word so far


class ScriptModel(Model):
    """Surprisal, completions and event chains in one situation. Build one with a `from_` method."""

    def __init__(
        self,
        counts: Mapping[Message, float],
        *,
        pools: Mapping[str, str] | None = None,
        gtmax: int = GTMAX,
        bigrams: Mapping[str, Mapping[str, int]] | None = None,
        omission: Sequence[float] | None = None,
        counts_ends: bool = False,
    ) -> None:
        self.counts = {message: count for message, count in counts.items() if message and count}
        if not self.counts:
            raise InputError("A script needs at least one utterance with a content word.")
        self.pools, self.gtmax, self.bigrams = dict(pools or {}), gtmax, dict(bigrams or {})
        self.omission = omission  # a fitted study's intercept and slope on unigram surprisal
        self.counts_ends = counts_ends  # whether a message's end is one more unigram, as in SRILM and so in a study

    @classmethod
    def from_counts(
        cls, counts: Mapping[Message, float], *, synonyms: Synonyms = (), gtmax: int = GTMAX
    ) -> "ScriptModel":
        """From messages as they are, such as {("pour", "pasta", "in.pot"): 75}."""
        for message, count in counts.items():
            if isinstance(message, str) or not 0 <= count < inf:
                raise InputError(f"Counts map a tuple of words to a number from 0 up, unlike {message!r}: {count!r}.")
        plain = {message: float(count) for message, count in counts.items()}
        return cls(plain, pools=listed_pools(synonyms), gtmax=gtmax)

    @classmethod
    def from_utterances(
        cls, docs: Iterable[Doc | Span], *, synonyms: Synonyms = (), pool: bool = True, gtmax: int = GTMAX
    ) -> "ScriptModel":
        """From parsed full sentences. `synonyms` are always pooled, and others too unless `pool` is False."""
        docs = list(docs)
        utterances, listed = list(words_by_sentence(docs)), listed_pools(synonyms)
        pools = find_pools(_count(utterances), docs[0].doc.lang_, listed) if pool and docs else listed
        return cls.resolving(utterances, pools, gtmax=gtmax)[0]

    @classmethod
    def from_sequences(cls, sequences: Iterable[Iterable[Doc | Span]], **settings: Any) -> "ScriptModel":
        """From parsed event descriptions, in order within each sequence, so that the model has `chains` too."""
        descriptions = [list(sequence) for sequence in sequences]
        model = cls.from_utterances(chain.from_iterable(descriptions), **settings)
        events = [
            [found for words in words_by_sentence(steps) if (found := event(model.resolve(words)))]
            for steps in descriptions
        ]
        # Events that pool together go by their commonest wording.
        wordings = reversed(Counter(chain.from_iterable(events)).most_common())
        names = {model.pooled(wording): " ".join(wording) for wording, _ in wordings}
        model.bigrams.update(count_bigrams([names[model.pooled(each)] for each in found] for found in events))
        return model

    @classmethod
    def resolving(
        cls, utterances: Sequence[Sequence[Word]], pools: Mapping[str, str], **settings: Any
    ) -> tuple["ScriptModel", list[list[Word]]]:
        """A model of the utterances once their pronouns are resolved from one another, and those utterances."""
        draft = cls(_count(utterances), pools=pools)
        resolved = [draft.resolve(words) for words in utterances]
        return cls(_count(resolved), pools=pools, **settings), resolved

    def pooled(self, words: Sequence[str]) -> Message:
        return tuple(mark + self.pools.get(lemma, lemma) for mark, lemma in map(split_mark, words))

    def unigram(self, word: str) -> float:
        bits, unseen = self._unigrams
        return bits.get(word, unseen)

    def step(self, context: _Context | None, word: str) -> tuple[float, str, _Context]:
        prefixes = self._prefixes
        survivors, before, whole = context or (None, prefixes.total, True)
        if word not in prefixes.places:
            return log2(before + 2 ** self.unigram(word)), UNSEEN, _Context(survivors, before, False)
        after = prefixes.extend(survivors, word)
        if after:
            mass = prefixes.mass(after)
            return max(0.0, log2(before / mass)), EXACT if whole else SHORTENED, _Context(after, mass, whole)
        # The word never follows this context: its chance is below one in the context's count, and below its own.
        alone = prefixes.extend(None, word)
        mass = prefixes.mass(alone)
        return log2(before + prefixes.total / mass), UNIGRAM, _Context(alone, mass, False)

    def complete(
        self, words: Sequence[str], n: int = COMPLETIONS, *, particles: Iterable[str] = ()
    ) -> list[Completion]:
        """The likeliest full messages for a fragment's words. `particles`, such as "off", hint at its verb."""
        return self._completer.complete(tuple(words), self.pooled(words), particles, n)

    def knows_any(self, words: Sequence[str]) -> bool:
        """Whether the script has any of these words, with whatever preposition."""
        return any(split_mark(word)[1] in self._completer.idf for word in self.pooled(words))

    def chains(self, n: int = 5) -> list[Chain]:
        """The likeliest chains of three events. Empty unless the model was built from event sequences."""
        return likeliest_chains(self.bigrams, n)

    def resolve(self, words: Sequence[Word]) -> list[Word]:
        """Replace each pronoun by the word that the script clearly has in its place, and drop the others."""
        known = without_pronouns(words)
        if not known or len(known) == len(words):
            return known
        matches = self._prefixes.align(self.pooled(as_message(known)))
        return pronouns.resolve(words, matches, self._prefixes)

    def is_fragment(self, sentence: Sentence) -> bool:
        """Events open with their verb, so their script knows better than the tagger whether "Pan on stove" has one."""
        words = sentence.words
        if not self.bigrams or not words or words[0].offset != sentence.offset or words[0].kind == PRONOUN:
            return sentence.is_fragment
        share = self._prefixes.opening_share(self.pooled([words[0].text])[0])
        if words[0].kind == VERB:
            return sentence.is_fragment or (share < NOUN_SHARE and all(word.kind != VERB for word in words[1:]))
        return sentence.is_fragment and not (share > VERB_SHARE and len(words) > 1)

    def omission_chance(self, unigram_bits: float) -> float | None:
        """The chance that an average speaker omits a word of this surprisal, if a study was fitted to the script."""
        if self.omission is None:
            return None
        intercept, slope = self.omission
        return (1 + tanh((intercept + slope * unigram_bits) / 2)) / 2

    def to_json(self) -> dict[str, Any]:
        settings = {"pools": self.pools, "gtmax": self.gtmax, "bigrams": self.bigrams, "omission": self.omission}
        return {"counts": list(self.counts.items()), "counts_ends": self.counts_ends, **settings}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "ScriptModel":
        settings = {name: value for name, value in data.items() if name != "counts"}
        return cls({tuple(message): count for message, count in data["counts"]}, **settings)

    @cached_property
    def _prefixes(self) -> Prefixes:
        return Prefixes([self.pooled(message) for message in self.counts], list(self.counts.values()))

    @cached_property
    def _completer(self) -> Completer:
        return Completer(self._prefixes, list(self.counts))

    @cached_property
    def _unigrams(self) -> tuple[dict[str, float], float]:
        counts: dict[str, float] = defaultdict(float)
        for message, count in zip(self._prefixes.messages, self._prefixes.weights, strict=True):
            for word in (*message, END) if self.counts_ends else message:
                counts[word] += count
        return good_turing(counts, self.gtmax)


def _count(utterances: Iterable[Sequence[Word]]) -> Counter[Message]:
    return Counter(map(as_message, utterances))
