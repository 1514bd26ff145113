"""Text whose verbs and nouns have gold labels, put back into the form in which it was typed."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from training import nltk_corpora, steps
from training.encoder.senses import is_held_out
from training.predicates.framenet import Use

from .treebank import sentences

AUXILIARIES = {"be.03", "have.01", "have.02", "do.01", "get.24", "go.04"}
CLOSING = {".", ",", ";", ":", "?", "!", ")", "%", "''", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m", "'"}
OPENING = {"(", "$", "``"}


class Target(NamedTuple):
    text: str
    start: int
    end: int
    lemma: str
    synsets: list[Any]


def rolesets(data: Path) -> Iterator[Use]:
    """The verbs of the English Web Treebank's dev set. A particle verb counts as its plain verb."""
    trees = sentences(steps.labelled(data, "verbs/en_ewt-ud-dev.conllu.gz"))
    by_words = {tuple(word.columns[1] for word in words): (text, words) for text, words in trees}
    for row in srsly.read_gzip_jsonl(steps.labelled(data, "context/roles-dev.jsonl.gz")):
        text, words = by_words.get(tuple(row["words"]), ("", []))
        for predicate in row["predicates"] if words else []:
            if predicate["roleset"] not in AUXILIARIES:
                word = words[predicate["word"]]
                yield Use(text, word.start, word.columns[2].lower(), predicate["roleset"])


def semeval(data: Path) -> Iterator[Target]:
    nltk_corpora.require("wordnet")
    from nltk.corpus import wordnet

    for row in srsly.read_gzip_jsonl(steps.labelled(data, "context/senses-dev.jsonl.gz")):
        text, starts = _typed(row["words"])
        for target in row["targets"]:
            synsets = list(map(wordnet.synset, target["synsets"]))
            yield Target(text, starts[target["start"]], starts[target["end"]], target["lemma"], synsets)


def semcor() -> Iterator[Target]:
    """The files that the encoder's training leaves out."""
    nltk_corpora.require("semcor", "wordnet")
    from nltk.corpus import semcor, wordnet
    from nltk.corpus.reader.wordnet import WordNetError

    for file in filter(is_held_out, semcor.fileids()):
        for sentence in semcor.xml(file).iter("s"):
            text, starts = _typed([(word.text or "").replace("_", " ") for word in sentence])
            for i, word in enumerate(sentence):
                keys = [f"{word.get('lemma')}%{sense}" for sense in word.get("lexsn", "").split(";")]
                try:
                    synsets = [wordnet.lemma_from_key(key).synset() for key in keys if key.partition("%")[2]]
                except WordNetError:
                    continue
                if synsets:
                    yield Target(text, starts[i], starts[i + 1], word.get("lemma"), synsets)


def _typed(words: list[str]) -> tuple[str, list[int]]:
    """A sentence's text, with the offset of each word and of its end."""
    spaces = [
        "" if after in CLOSING or word in OPENING else " " for word, after in zip(words, [*words[1:], "."], strict=True)
    ]
    parts = [word.replace("``", '"').replace("''", '"') + space for word, space in zip(words, spaces, strict=True)]
    return "".join(parts), [0, *accumulate(map(len, parts))]
