"""Nouns and names by type, from WordNet and NELL."""

import csv
import gzip
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from spacy_verbpred.predicates.signatures import lineage
from spacy_verbpred.predicates.types import MAX_NAME_WORDS

# NELL's entities are noisy, and usable only for kinds of thing that have proper names.
NAMED = {"person", "organization", "location", "creativework", "publication", "software", "vehicle", "drug"}
NELL_ALIASES = {
    "website": "software",
    "musicalbum": "musicsong",
    "televisionshow": "movie",
    "river": "landscapefeatures",
}


def synset_typer(wordnet: Any, definitions: Mapping[str, list[Any]]) -> Callable[[Any], str | None]:
    """A function from a noun's synset to its type."""
    anchors = {anchor: name for name, (_, *listed) in definitions.items() for anchor in listed}
    roots = {wordnet.synset(anchor): name for anchor, name in anchors.items() if not anchor.startswith("noun.")}
    parents = {name: parent for name, (parent, *_) in definitions.items()}

    def type_of(synset: Any) -> str | None:
        filed = anchors.get(synset.lexname())
        level = [synset]
        while level:
            for found in filter(None, map(roots.get, level)):
                # The synset's own file outranks a distant, general ancestor from another file.
                if filed is None or len(lineage(found, parents)) > 2:
                    return found
                return filed
            level = [above for below in level for above in below.hypernyms() + below.instance_hypernyms()]
        return filed

    return type_of


def wordnet_types(wordnet: Any, definitions: Mapping[str, list[Any]]) -> tuple[dict[str, str], dict[str, str]]:
    """The likeliest type of each common noun, and of each name."""
    type_of = synset_typer(wordnet, definitions)
    votes: dict[bool, defaultdict[str, Any]] = {False: defaultdict(Counter), True: defaultdict(Counter)}
    for word in wordnet.all_lemma_names("n"):
        for rank, lemma in enumerate(wordnet.lemmas(word, "n"), 1):
            if word.count("_") < MAX_NAME_WORDS and (found := type_of(lemma.synset())):
                votes[not lemma.name().islower()][word.replace("_", " ")][found] += sense_weight(lemma, rank)
    nouns, names = (
        {word: count.most_common(1)[0][0] for word, count in votes[named].items()} for named in (False, True)
    )
    return nouns, names


def sense_weight(lemma: Any, rank: int) -> float:
    """How often a sense is meant: its count in SemCor, smoothed by its place in WordNet's order."""
    return lemma.count() + 2 / rank


def nell_names(folder: Path, parents: Mapping[str, str | None]) -> dict[str, str]:
    above = defaultdict(list)
    with (folder / "nell_categories.tsv").open(encoding="utf-8") as file:
        for category, parent in csv.reader(file, delimiter="\t"):
            above[category].append(parent)

    def type_of(category: str) -> str | None:
        level = [category]
        for name in level:
            name = NELL_ALIASES.get(name, name)
            if name in parents:
                return name if NAMED.intersection(lineage(name, parents)) else None
            level += above[name]
        return None

    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    with gzip.open(folder / "nell_entities.tsv.gz", "rt", encoding="utf-8") as file:
        for name, category in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if name.count(" ") < MAX_NAME_WORDS and (found := type_of(category)):
                votes[name][found] += 1
    return {name: count.most_common(1)[0][0] for name, count in votes.items()}


def by_type(entries: Mapping[str, str]) -> dict[str, list[str]]:
    """Group entries for storing, less the phrases that their last word types the same."""
    grouped = defaultdict(list)
    for phrase, name in sorted(entries.items()):
        if " " not in phrase or entries.get(phrase.rpartition(" ")[2]) != name:
            grouped[name].append(phrase)
    return grouped
