"""Gather what the build needs from WordNet, VerbNet and NELL into one table, which ships with the package."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import srsly

from spacy_verbpred.storage.table import Table

from .. import nltk_corpora, steps
from . import meanings
from .nouns import by_type, nell_names, sense_weight, wordnet_types

KIND = "verb_lexicon"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ASSETS = Path(__file__).parents[2] / "assets" / "predicates"
INTRANSITIVE_FRAMES = {1, 2, 3, 4, 22, 23}  # WordNet's "Somebody ----s", "Something is ----ing PP" and the like
SOURCES = [
    {"source": "WordNet 3.1", "by": "Princeton University", "licence": "WordNet licence"},
    {
        "source": "VerbNet 3.3",
        "by": "University of Colorado Boulder",
        "licence": "distributed with NLTK by its author's permission",
    },
    {"source": "NELL's categories and entities", "by": "Carnegie Mellon University", "licence": "not stated"},
    {"source": "en_core_web_lg's word vectors", "by": "Explosion", "licence": "MIT"},
    {"source": "all-MiniLM-L6-v2", "by": "the Sentence Transformers project", "licence": "Apache-2.0"},
]


def read(path: Path) -> Table:
    return Table.read(path, kind=KIND)


def main(data: Path, out: Path, pipeline: str = "en_core_web_lg", encoder: str = ENCODER) -> None:
    """DATA holds verbs/nell_categories.tsv and verbs/nell_entities.tsv.gz."""
    nell = steps.labelled(data, "verbs/nell_entities.tsv.gz").parent
    nltk_corpora.require("wordnet", "wordnet31", "verbnet3", "omw-1.4")
    from nltk.corpus import wordnet31 as wordnet

    definitions = srsly.read_yaml(ASSETS / "types.yml")
    parents = {name: parent for name, (parent, *_) in definitions.items()}
    nouns, names = wordnet_types(wordnet, definitions)
    corrections = srsly.read_yaml(ASSETS / "nouns.yml")
    nouns |= {word.replace("_", " "): name for name, words in corrections.items() for word in words.split()}
    listed = nell_names(nell, parents)
    teams = {name.rpartition(" ")[2]: kind for name, kind in listed.items() if kind == "sportsteam" and name[-1] == "s"}
    # NELL takes many common nouns for names, and WordNet knows no team as "the Giants".
    names = {name: kind for name, kind in listed.items() if name not in nouns} | teams | names
    parts = {"types": parents, "nouns": by_type(nouns), "names": by_type(names), **verbs(wordnet)}
    parts["example_signatures"] = meanings.example_signatures(parts["synsets"], Table.build(parts, kind=KIND), pipeline)
    parts["words"], parts["word_vectors"] = meanings.word_vectors(list(parts["verbs"]), parts["irregular"], pipeline)
    parts["glosses"] = meanings.gloss_vectors(parts["synsets"], encoder)
    counts = {"types": len(parents), "nouns": len(nouns), "names": len(names), "verbs": len(parts["verbs"])}
    Table.build(
        parts, kind=KIND, sources=SOURCES, settings={"pipeline": pipeline, "encoder": encoder}, counts=counts
    ).write(out)
    print(counts)


def verbs(wordnet: Any) -> dict[str, Any]:
    """Each verb's senses with their shares, and what WordNet and VerbNet say of each sense."""
    synsets = sorted(wordnet.all_synsets("v"))
    number = {synset: i for i, synset in enumerate(synsets)}
    by_key, by_verb = verbnet_classes()
    senses, transitive = {}, {}
    for word in sorted(wordnet.all_lemma_names("v")):
        lemmas = wordnet.lemmas(word, "v")
        weights = [sense_weight(lemma, rank) for rank, lemma in enumerate(lemmas, 1)]
        shares = [round(weight / sum(weights), 6) for weight in weights]
        verb = word.replace("_", " ")
        senses[verb] = [
            [number[lemma.synset()], share, by_key.get(lemma.key().rstrip(":"), [])]
            for lemma, share in zip(lemmas, shares, strict=True)
        ]
        needs_object = [INTRANSITIVE_FRAMES.isdisjoint(lemma.frame_ids()) for lemma in lemmas]
        transitive[verb] = sum(share for share, needs in zip(shares, needs_object, strict=True) if needs) >= 0.5
    described = [
        {
            "words": [name.replace("_", " ") for name in synset.lemma_names()],
            "gloss": synset.definition(),
            "examples": synset.examples(),
            "file": synset.lexname(),
            "hypernyms": sorted(number[other] for other in synset.hypernyms()),
            "related": sorted(number[other] for other in synset.verb_groups() + synset.causes() if other in number),
            "antonyms": sorted({number[other.synset()] for lemma in synset.lemmas() for other in lemma.antonyms()}),
        }
        for synset in synsets
    ]
    exceptions = (line.split() for line in wordnet.open("verb.exc"))
    irregular = {form: base for form, base, *_ in exceptions if base in senses and form not in senses}
    return {"verbs": senses, "transitive": transitive, "irregular": irregular, "synsets": described, "verbnet": by_verb}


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
