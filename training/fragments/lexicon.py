"""Build lexicon.zip from WordNet and the lists in assets/fragments."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from nltk.corpus import wordnet

from spacy_verbpred.fragments.lexicon import Lexicon
from spacy_verbpred.language.inflection import is_lemma
from spacy_verbpred.storage.table import Table

from ..nltk_corpora import require
from ..steps import run

SENSES = 3  # rarer senses make nearly any two words synonyms
SOURCES = [
    {"source": "WordNet 3.0, Princeton University", "licence": "WordNet licence"},
    {"source": "assets/fragments, model-written for this project", "licence": "MIT"},
]


def main(lists: Path, output: Path) -> None:
    require("wordnet")
    parts = {
        "en_synonyms": _groups(lists / "synonyms-en.txt") + list(_wordnet_groups()),
        "de_synonyms": _groups(lists / "synonyms-de.txt"),
        "en_verbs": sorted(word for word in wordnet.all_lemma_names("v") if _is_mostly_a_verb(word)),
        "en_nouns": _noun_classes(),
        "de_verbs": {
            form: verb for verb, *irregular in _groups(lists / "verbs-de.txt") for form in _forms(verb) + irregular
        },
    }
    counts = {name: len(part) for name, part in parts.items()}
    Table.build(parts, kind=Lexicon.KIND, sources=SOURCES, settings={"senses": SENSES}, counts=counts).write(output)


def _groups(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]


def _wordnet_groups() -> Iterator[list[str]]:
    for synset in wordnet.all_synsets():
        names = [name for name in synset.lemma_names() if name.islower() and (name.isalpha() or synset.pos() == "v")]
        if len(names) > 1 and synset.pos() != "r":
            part = "a" if synset.pos() == "s" else synset.pos()
            group = [name for name in names if synset in wordnet.synsets(name, part)[:SENSES]]
            if len(group) > 1 and any(lemma.count() for lemma in synset.lemmas()):
                yield group


def _is_mostly_a_verb(word: str) -> bool:
    uses: Counter[bool] = Counter()
    for lemma in wordnet.lemmas(word):
        uses[lemma.synset().pos() == "v"] += lemma.count() + 1
    return word.isalpha() and uses[True] > uses[False]


def _noun_classes() -> dict[str, str]:
    """Common nouns and the names of places, by class."""
    classes = defaultdict(list)
    for word in sorted(filter(str.isalpha, wordnet.all_lemma_names("n"))):
        name = wordnet.lemmas(word, "n")[0].synset().lexname().removeprefix("noun.")
        if name == "location" or is_lemma(word, "noun"):
            classes[name].append(word)
    return {name: " ".join(words) for name, words in classes.items()}


def _forms(infinitive: str) -> list[str]:
    stem = infinitive.removesuffix("n").removesuffix("e")
    link = "e" if stem.endswith(("t", "d", "fn", "kn")) else ""
    return [stem, f"{stem}e", f"{stem}{link}t", f"{stem}{link}st"]


if __name__ == "__main__":
    run(main)
