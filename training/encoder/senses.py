"""Labels for the meanings of verbs and the types of nouns and names."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from nltk.corpus import semcor, wordnet
from nltk.corpus.reader.wordnet import WordNetError

from spacy_verbpred.encoder.words import split
from spacy_verbpred.language import inflection
from spacy_verbpred.predicates.signatures import lineage

from .labels import Document, Word, append
from .lexicon import ASSETS, corrected_nouns, type_definitions, type_of

SEMCOR_NAMES = {"person": "person", "group": "group", "location": "location"}
PEOPLE = {"people", "folk", "folks"}  # which WordNet has as groups
Meanings = Mapping[str, list[list[str]]]  # each roleset's verb entries and synsets


def is_held_out(file: str) -> bool:
    """Whether a file of SemCor is kept for measuring."""
    return zlib.crc32(Path(file).stem.encode()) % 20 == 0


@cache
def ancestors(name: str) -> list[str]:
    return lineage(name, {kind: parent for kind, (parent, *_) in type_definitions().items()})


@cache
def descendants(name: str) -> tuple[str, ...]:
    return tuple(kind for kind in type_definitions() if name in ancestors(kind))


def read_semcor() -> Iterator[Document]:
    for file in semcor.fileids():
        if not is_held_out(file):
            document: Document = []
            for sentence in semcor.xml(file).iter("s"):
                parts = [(element.text or "").split("_") for element in sentence]
                by_part = iter(append(document, (part for listed in parts for part in listed if part)))
                for element, listed in zip(sentence, parts, strict=True):
                    _label_semcor([word for part in listed if part for word in next(by_part)], element)
            yield document


def _label_semcor(words: list[Word], element: Element) -> None:
    lemma = element.get("lemma", "")
    if element.get("pn"):
        if broad := SEMCOR_NAMES.get(element.get("pn", "")):
            _head(words).types = ("person",) if broad == "person" else descendants(broad)
    elif words and element.get("pos", "")[:2] in ("NN", "VB"):
        keys = (f"{lemma}%{sense}" for sense in element.get("lexsn", "").split(";"))
        label_words(words, lemma, list(filter(None, map(_synset_of_key, keys))))


@cache
def _synset_of_key(key: str) -> Any:
    try:
        return wordnet.lemma_from_key(key).synset()
    except (WordNetError, ValueError):
        return None


def _head(words: list[Word]) -> Word:
    return next((word for word, after in zip(words, words[1:], strict=False) if after.text == "of"), words[-1])


def label_words(words: list[Word], lemma: str, synsets: list[Any]) -> None:
    entry = lemma.replace("_", " ").lower()
    if synsets and synsets[0].pos() == "v":
        words[0].lemma = entry.split()[0]
        words[0].meanings = tuple((entry, synset.name()) for synset in synsets)
    elif synsets and synsets[0].pos() == "n":
        types = {*filter(None, map(type_of, synsets))}
        # Our own type for a noun replaces a kindred one of WordNet's.
        if (ours := corrected_nouns().get(entry)) and (
            entry in PEOPLE or any(_may_stand_for(ours, kind) for kind in types)
        ):
            types = {ours}
        _head(words).types = tuple(sorted(types))


def _may_stand_for(ours: str, theirs: str) -> bool:
    return ancestors(ours)[-2:] == ancestors(theirs)[-2:]


def read_masc(rows: Iterable[Mapping[str, Any]]) -> Iterator[Document]:
    for _, sentences in groupby(rows, key=lambda row: row["doc"]):
        document: Document = []
        for row in sentences:
            by_token = append(document, row["words"])
            for target in row["targets"]:
                words = [word for token in by_token[target["start"] : target["end"]] for word in token]
                label_words(words, target["lemma"], list(map(wordnet.synset, target["synsets"])))
                words[0].may_be_phrase = False
        yield document


def read_wordnet() -> Iterator[Document]:
    """Its examples, which cover the senses that running text seldom has."""
    for synset in (*wordnet.all_synsets("v"), *wordnet.all_synsets("n")):
        for example in synset.examples():
            document: Document = []
            append(document, split(example).texts)
            for lemma in synset.lemma_names():
                if words := _find(document, lemma, "verb" if synset.pos() == "v" else "noun"):
                    label_words(words, lemma, [synset])
                    yield document
                    break


def _find(document: Document, lemma: str, part: str) -> list[Word]:
    parts, texts = lemma.lower().split("_"), [word.text.lower() for word in document]
    inflected = parts[0] if part == "verb" else parts[-1]
    forms = inflection.forms(inflected, part)
    return [
        word for word, text in zip(document, texts, strict=True) if text in forms and {*parts} - {inflected} <= {*texts}
    ][:1]


def read_compounds() -> Iterator[Document]:
    """WordNet's nouns of two words, where the first changes the type of the second, as in "record player"."""
    for synset in wordnet.all_synsets("n"):
        for lemma in synset.lemma_names():
            heads = wordnet.synsets(lemma.rpartition("_")[2], "n") if lemma.count("_") == 1 else []
            kinds = [type_of(found) for found in (synset, *heads[:1])]
            if heads and lemma.rpartition("_")[2].islower() and all(kinds) and not _may_stand_for(*map(str, kinds)):
                document: Document = []
                append(document, ["the", *lemma.split("_")])
                label_words(document, lemma, [synset])
                yield document


def read_written_nouns() -> Iterator[Document]:
    for line in (ASSETS / "encoder" / "nouns.txt").read_text(encoding="utf-8").splitlines():
        kind, _, sentences = line.partition(": ")
        for sentence in sentences.split("|") if kind in type_definitions() else []:
            words = split(sentence.replace("*", ""))
            document: Document = []
            append(document, words.texts)[words.starts.index(sentence.index("*"))][-1].types = (kind,)
            yield document


def label_roleset(word: Word, roleset: str, meanings: Meanings) -> None:
    word.meanings = tuple((entry, synset) for entry, synset in meanings.get(roleset, []))


def read_rolesets(rows: Iterable[Mapping[str, Any]], meanings: Meanings) -> Iterator[Document]:
    """PropBank's examples, less those whose word is a noun."""
    for row in rows:
        verbs = {entry.split()[0] for entry, _ in meanings.get(row["roleset"], [])}
        for example in row["examples"]:
            document: Document = []
            word = append(document, example["words"])[example["word"]][0]
            lemma = next((verb for verb in verbs if word.text.lower() in inflection.forms(verb, "verb")), None)
            if lemma and document[word.number - 1].text.lower() not in ("a", "an", "the", "his", "its", "their", "'s"):
                word.lemma = lemma
                label_roleset(word, row["roleset"], meanings)
                yield document
