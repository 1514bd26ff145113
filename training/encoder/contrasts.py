"""Pairs of unrelated sentences that share a word, often in different senses.

In running text a word seldom changes its sense, so the network would learn to copy the sense of a nearby use, and
read "He fired the gun. They fired the manager." as two shots.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from .labels import Document, Word

DIFFERING = 0.25  # the share of pairs that must; of the others, many differ by chance
LONGEST = 22  # words in a sentence
FOR_A_VERB, FOR_A_NOUN = 50, 5  # pairs, at most


def pairs(sentences: Iterable[Document]) -> Iterator[Document]:
    uses: defaultdict[tuple[str, int], list[tuple[Document, set]]] = defaultdict(list)
    for sentence in (_complete(sentence) for sentence in sentences if len(sentence) <= LONGEST):
        for word in sentence:
            if word.meanings:
                uses[word.lemma, FOR_A_VERB].append((sentence, set(word.meanings)))
            elif word.types:
                uses[word.text, FOR_A_NOUN].append((sentence, set(word.types)))
    random = Random(0)
    for (_, most), listed in uses.items():
        listed.sort(key=lambda use: len(use[0]) * random.random())  # short ones are swayed the most
        for sentence, senses in listed[:most]:
            others = [use for use in listed[: 3 * most] if use[0] is not sentence]
            differing = [use for use in others if use[1].isdisjoint(senses)]
            if differing:
                # Not always one that differs, or the network would learn to avoid a nearby use's sense.
                other, _ = random.choice(differing if random.random() < DIFFERING else others)
                first, second = random.sample([sentence, other], 2)
                yield [replace(word, number=number) for number, word in enumerate(first + second)]


def _complete(sentence: Document) -> Document:
    """WordNet's examples have no capital and no full stop."""
    first, *rest = sentence
    stop = [Word(".", len(sentence))] if sentence[-1].text.isalnum() else []
    return [replace(first, text=first.text[0].upper() + first.text[1:]), *rest, *stop]
