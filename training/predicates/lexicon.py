"""Gather what the build needs from WordNet, VerbNet and NELL into one table. It holds none of their sentences."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from spacy_verbpred.storage.table import Table

from .. import nltk_corpora, steps
from . import word_vectors
from .labelled import ASSETS
from .nouns import by_type, nell_names, sense_weight, wordnet_types

KIND = "verb_lexicon"
SHIPPED = ASSETS / "verb_lexicon.zip"
INTRANSITIVE_FRAMES = {1, 2, 3, 4, 22, 23}  # WordNet's "Somebody ----s", "Something is ----ing PP" and the like
WORDNET = {"source": "WordNet 3.0 and 3.1", "by": "Princeton University", "licence": "WordNet licence"}
NELL = {"source": "NELL's categories and entities", "by": "Carnegie Mellon University", "licence": "not stated"}
PIPELINE, GLOSS_MODEL = "en_core_web_lg", "sentence-transformers/all-MiniLM-L6-v2"
# These describe meanings, and a table of induced senses does without them.
DESCRIPTIONS = [
    {
        "source": "VerbNet 3.3",
        "by": "University of Colorado Boulder",
        "licence": "distributed with NLTK by its author's permission",
    },
    {"source": "SentiWordNet 3.0", "by": "Baccianella, Esuli and Sebastiani 2010", "licence": "CC BY-SA 3.0"},
    {"source": "en_core_web_lg's word vectors", "by": "Explosion", "licence": "MIT"},
    {"source": "all-MiniLM-L6-v2", "by": "the Sentence Transformers project", "licence": "Apache-2.0"},
]


def read(path: Path) -> Table:
    return Table.read(path, kind=KIND)


def main(data: Path, out: Path) -> None:
    """DATA holds verbs/nell_categories.tsv and verbs/nell_entities.tsv.gz."""
    nell = steps.labelled(data, "verbs/nell_entities.tsv.gz").parent
    nltk_corpora.require("wordnet", "wordnet31", "verbnet3", "sentiwordnet", "omw-1.4")
    from nltk.corpus import wordnet

    synsets = sorted(wordnet.all_synsets("v"))
    parts = argument_types(nell) | verbs(wordnet, synsets) | relations(synsets)
    parts["words"], parts["word_vectors"] = word_vectors.of_verbs(parts["verbs"], PIPELINE)
    parts["glosses"] = word_vectors.of_glosses(synsets, GLOSS_MODEL)
    counts = {name: len(parts[name]) for name in ("types", "verbs", "synsets")}
    Table.build(parts, kind=KIND, sources=[WORDNET, NELL, *DESCRIPTIONS], counts=counts).write(out)
    print(counts)


def argument_types(nell: Path) -> dict[str, Any]:
    from nltk.corpus import wordnet31

    definitions = srsly.read_yaml(ASSETS / "types.yml")
    parents = {name: parent for name, (parent, *_) in definitions.items()}
    nouns, names = wordnet_types(wordnet31, definitions)
    corrections = srsly.read_yaml(ASSETS / "nouns.yml")
    nouns |= {word.replace("_", " "): name for name, words in corrections.items() for word in words.split()}
    listed = nell_names(nell, parents)
    teams = {name.rpartition(" ")[2]: kind for name, kind in listed.items() if kind == "sportsteam" and name[-1] == "s"}
    # NELL takes many common nouns for names, and WordNet knows no team as "the Giants".
    names = {name: kind for name, kind in listed.items() if name not in nouns} | teams | names
    return {"types": parents, "nouns": by_type(nouns), "names": by_type(names)}


def verbs(wordnet: Any, synsets: list[Any]) -> dict[str, Any]:
    """For each verb its meanings, each as a synset's number, its share of the verb's uses, and its VerbNet classes."""
    number = {synset: i for i, synset in enumerate(synsets)}
    by_key, by_verb = verbnet_classes()
    meanings, transitive = {}, {}
    for word in sorted(wordnet.all_lemma_names("v")):
        # A synset may list a verb twice, in two cases.
        lemmas = list({lemma.synset(): lemma for lemma in wordnet.lemmas(word, "v")}.values())
        weights = [sense_weight(lemma, rank) for rank, lemma in enumerate(lemmas, 1)]
        shares = [round(weight / sum(weights), 4) for weight in weights]
        verb = word.replace("_", " ")
        meanings[verb] = [
            [number[lemma.synset()], share, by_key.get(lemma.key().rstrip(":"), [])]
            for lemma, share in zip(lemmas, shares, strict=True)
        ]
        needs_object = [INTRANSITIVE_FRAMES.isdisjoint(lemma.frame_ids()) for lemma in lemmas]
        transitive[verb] = sum(share for share, needs in zip(shares, needs_object, strict=True) if needs) >= 0.5
    return {"verbs": meanings, "transitive": transitive, "verbnet": by_verb}


def relations(synsets: list[Any]) -> dict[str, Any]:
    """For each synset its name, its file, its sentiment, and the numbers of those that WordNet links it with."""
    from nltk.corpus import sentiwordnet

    number = {synset: i for i, synset in enumerate(synsets)}
    rated = [sentiwordnet.senti_synset(synset.name()) for synset in synsets]
    return {
        "synsets": [synset.name() for synset in synsets],
        "files": np.unique([synset.lexname() for synset in synsets], return_inverse=True)[1].astype(np.int8),
        "sentiment": np.array([(one.pos_score(), one.neg_score()) for one in rated], dtype=np.float16),
        "hypernyms": [sorted(number[other] for other in synset.hypernyms()) for synset in synsets],
        "related": [sorted(number[other] for other in one.verb_groups() + one.causes()) for one in synsets],
        "antonyms": [
            sorted({number[other.synset()] for lemma in synset.lemmas() for other in lemma.antonyms()})
            for synset in synsets
        ],
    }


def verbnet_classes() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """VerbNet's top classes by WordNet sense key, and by verb. Nothing else of VerbNet is read."""
    from nltk.corpus import LazyCorpusLoader, VerbnetCorpusReader

    verbnet = LazyCorpusLoader("verbnet3", VerbnetCorpusReader, r"(?!\.).*\.xml")
    by_key, by_verb = defaultdict(list), defaultdict(list)
    for file in sorted(verbnet.fileids()):
        root = verbnet.xml(file)
        for member in root.iter("MEMBER"):
            by_verb[member.get("name").replace("_", " ")].append(root.get("ID"))
            for key in member.get("wn", "").split():
                by_key[key.lstrip("?")].append(root.get("ID"))
    return by_key, by_verb


if __name__ == "__main__":
    steps.run(main)
