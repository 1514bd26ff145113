"""How many verbs get a cluster and arguments a type on text outside the corpus, and how often the type is right.

python -m benchmarks.predicates.coverage --data DIR
"""

from collections import Counter
from pathlib import Path

import pandas as pd
import spacy
from spacy.tokens import Doc

from spacy_verbpred import add_social_text
from spacy_verbpred.predicates.signatures import lineage
from training import steps

from .treebank import sentences

# STREUSLE's supersense for a type and those below it. Where types cut across supersenses, several count.
SUPERSENSES = {
    "person": "PERSON", "group": "GROUP", "animal": "ANIMAL", "location": "LOCATION", "building": "ARTIFACT LOCATION",
    "street": "ARTIFACT LOCATION", "landscapefeatures": "NATURALOBJECT", "planet": "NATURALOBJECT",
    "artifact": "ARTIFACT", "food": "FOOD", "plant": "PLANT", "bodypart": "BODY", "substance": "SUBSTANCE",
    "naturalobject": "NATURALOBJECT", "communication": "COMMUNICATION", "cognition": "COGNITION MOTIVE",
    "emotion": "FEELING", "attribute": "ATTRIBUTE SHAPE", "state": "STATE", "possession": "POSSESSION",
    "quantity": "QUANTITY", "relation": "RELATION", "time": "TIME", "event": "EVENT", "activity": "ACT",
    "process": "PROCESS PHENOMENON",
}  # fmt: skip
PRONOUN_TYPES = {"thing", "demonstrative", "question", "indefinite"}


def coverage(docs: list[Doc]) -> dict[str, float]:
    verbs = [
        token._.predicate for doc in docs for token in doc if token.pos_ == "VERB" and not token.dep_.startswith("aux")
    ]
    predicates = [predicate for doc in docs for predicate in doc._.predicates]
    arguments = {
        (id(p.verb.doc), token.i): name
        for p in predicates
        for token, name in ((p.subject, p.subject_type), (p.object, p.object_type))
        if token is not None
    }
    types, matches = Counter(arguments.values()), Counter(p.match for p in predicates)
    clusters = Counter(p.cluster for p in verbs if p and p.cluster is not None)
    pronouns = sum(types[name] for name in PRONOUN_TYPES)
    return {
        "verbs with a cluster": clusters.total() / len(verbs),
        "verbs in the largest cluster": max(clusters.values()) / len(verbs),
        "arguments with a type": 1 - types[None] / len(arguments),
        "arguments that are it, this, what...": pronouns / len(arguments),
        "other arguments with a type": 1 - types[None] / (len(arguments) - pronouns),
        **{f"match: {name}": matches[name] / len(predicates) for name in ("exact", "broader", "verb", "none")},
    }


def main(data: Path = Path("data")) -> None:
    nlp, social = spacy.load("en_core_web_sm"), add_social_text(spacy.load("en_core_web_sm"))
    parents = nlp.add_pipe("verb_predicate").types.parents  # type: ignore[attr-defined]
    social.add_pipe("verb_predicate")
    runs = {"EWT dev": (nlp, "en_ewt-ud-dev"), "Tweebank dev, normalised": (social, "tweebank-dev")}
    table = {
        name: coverage(
            list(pipeline.pipe(text for text, _ in sentences(steps.labelled(data, f"verbs/{file}.conllu.gz"))))
        )
        for name, (pipeline, file) in runs.items()
    }
    print(pd.DataFrame(table).round(3).to_string())
    right = []
    for doc, words in nlp.pipe(sentences(steps.labelled(data, "verbs/streusle.ud_dev.conllulex.gz")), as_tuples=True):
        # Single words only: STREUSLE puts a phrase's supersense on its first word, not its head.
        gold = {
            word.start: word.columns[13][2:]
            for word in words
            if word.columns[13].startswith("n.") and word.columns[10] == "_"
        }
        typed = {
            t.idx: name
            for p in doc._.predicates
            for t, name in ((p.subject, p.subject_type), (p.object, p.object_type))
            if t
        }
        for start in gold.keys() & typed.keys():
            above = lineage(typed[start], parents) if typed[start] else []
            right.append(gold[start] in next((SUPERSENSES[name] for name in above if name in SUPERSENSES), "").split())
    print(f"STREUSLE: {sum(right) / len(right):.3f} of {len(right)} noun arguments have the right type")


if __name__ == "__main__":
    steps.run(main)
