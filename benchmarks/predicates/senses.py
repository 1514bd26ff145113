"""The synsets of verbs and the types of nouns against gold senses, and how many of either get an answer at all.

python -m benchmarks.predicates.senses --data DIR [--table PATH] [--method parse] [--encoder PATH]
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_verbpred.predicates.signatures import lineage
from training import steps

from . import labelled_text
from .labelled_text import Target
from .treebank import sentences

# The supersense for a type and those below it. Where types cut across supersenses, several count.
SUPERSENSES = {
    "person": "PERSON", "group": "GROUP", "animal": "ANIMAL", "location": "LOCATION", "building": "ARTIFACT LOCATION",
    "street": "ARTIFACT LOCATION", "landscapefeatures": "NATURALOBJECT", "planet": "NATURALOBJECT",
    "artifact": "ARTIFACT", "food": "FOOD", "plant": "PLANT", "bodypart": "BODY", "substance": "SUBSTANCE",
    "naturalobject": "NATURALOBJECT", "communication": "COMMUNICATION", "cognition": "COGNITION MOTIVE",
    "emotion": "FEELING", "attribute": "ATTRIBUTE SHAPE", "state": "STATE", "possession": "POSSESSION",
    "quantity": "QUANTITY", "relation": "RELATION", "time": "TIME", "event": "EVENT", "activity": "ACT",
    "process": "PROCESS PHENOMENON",
}  # fmt: skip
SHORT = 100  # characters


class Noun(NamedTuple):
    text: str
    start: int
    supersenses: set[str]


def with_docs(items: Iterable[Any], nlp: Language) -> Iterator[tuple[Doc, Any]]:
    by_text = ((text, list(group)) for text, group in groupby(items, key=lambda item: item.text))
    return ((doc, item) for doc, group in nlp.pipe(by_text, as_tuples=True) for item in group)


def synsets(targets: list[Target], nlp: Language) -> str:
    from nltk.corpus import wordnet

    rows = []
    for doc, verb in with_docs((target for target in targets if target.synsets[0].pos() == "v"), nlp):
        found = next((p.synset for p in doc._.predicates if verb.start <= p.start < verb.end), None)
        first = wordnet.synsets(verb.lemma.replace(" ", "_"), "v")[0]
        rows.append((found is not None, found in [synset.name() for synset in verb.synsets], first in verb.synsets))
    found, right, first = np.array(rows).T
    return (
        f"of {len(rows):,} verbs, {found.mean():.3f} get a synset; right for {right.sum() / max(found.sum(), 1):.3f} "
        f"of these and {right.mean():.3f} of all. The gold lemma's first synset: {first.mean():.3f} of all"
    )


def after_another_sense(targets: list[Target]) -> list[Target]:
    """Verbs in short sentences, each put after an unrelated one in which the same verb means something else."""
    short = [target for target in targets if target.synsets[0].pos() == "v" and len(target.text) < SHORT]
    moved = []
    for verb in short:
        others = (one for one in short if one.lemma == verb.lemma != "be" and one.text != verb.text)
        if other := next((one for one in others if set(one.synsets).isdisjoint(verb.synsets)), None):
            before = f"{other.text} "
            moved.append(
                verb._replace(text=before + verb.text, start=len(before) + verb.start, end=len(before) + verb.end)
            )
    return moved


def types(nouns: Iterable[Noun], nlp: Language) -> str:
    parents, right = nlp.get_pipe("verb_predicate").types.parents, []  # type: ignore[attr-defined]
    for doc, noun in with_docs(nouns, nlp):
        arguments = (
            pair for p in doc._.predicates for pair in ((p.subject, p.subject_type), (p.object, p.object_type))
        )
        for name in [name for token, name in arguments if token is not None and token.idx == noun.start][-1:]:
            above = lineage(name, parents) if name else []
            allowed = next((SUPERSENSES[name] for name in above if name in SUPERSENSES), "")
            right.append(not noun.supersenses.isdisjoint(allowed.split()))
    return f"{np.mean(right):.3f} of {len(right):,} noun arguments have the right type"


def streusle(data: Path) -> Iterator[Noun]:
    """Single words only: STREUSLE puts a phrase's supersense on its first word, not its head."""
    for text, words in sentences(steps.labelled(data, "verbs/streusle.ud_dev.conllulex.gz")):
        for word in words:
            if word.columns[13].startswith("n.") and word.columns[10] == "_":
                yield Noun(text, word.start, {word.columns[13][2:]})


def single_nouns(targets: list[Target]) -> Iterator[Noun]:
    """WordNet files its most general nouns, such as "person", under Tops, which STREUSLE doesn't."""
    for text, start, end, _, senses in targets:
        files = {synset.lexname().partition(".")[2] for synset in senses if synset.pos() == "n"}
        files = {senses[0].lemma_names()[0] if file == "Tops" else file for file in files}
        if files and " " not in text[start:end].strip():
            yield Noun(text, start, {file.upper().replace("OBJECT", "NATURALOBJECT") for file in files})


def coverage(docs: Iterable[Doc]) -> str:
    matches = Counter(predicate.match for doc in docs for predicate in doc._.predicates if predicate.main)
    return ", ".join(f"{name} {count / matches.total():.3f}" for name, count in matches.most_common())


def main(data: Path = Path("data"), table: Path | None = None, method: str = "encoder", encoder: str = "") -> None:
    nlp = spacy.load("en_core_web_sm") if method == "parse" else spacy.blank("en")
    nlp.add_pipe("verb_predicate", config={"table": table and str(table), "method": method, "encoder": encoder or None})
    semcor = list(labelled_text.semcor())
    for name, listed in {"SemEval-2007": list(labelled_text.semeval(data)), "SemCor, held out": semcor}.items():
        print(f"{name}: {synsets(listed, nlp)}\n{name}: {types(single_nouns(listed), nlp)}")
    print(f"SemCor, after another sense of the verb: {synsets(after_another_sense(semcor), nlp)}")
    print(f"STREUSLE: {types(streusle(data), nlp)}")
    for file in ("en_ewt-ud-dev", "tweebank-dev"):
        texts = (text for text, _ in sentences(steps.labelled(data, f"verbs/{file}.conllu.gz")))
        print(f"How senses were found in {file}: {coverage(nlp.pipe(texts))}")


if __name__ == "__main__":
    steps.run(main)
