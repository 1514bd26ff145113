"""Show all three components and the actors of a few texts, and write a report of them."""

import sys
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_verbpred import actors, render_report

TEXTS = [
    ("The mayor hired a new auditor. She promised to cut taxes, but the auditor spilled the beans.", None),
    ("Who blocked the budget? The council.", None),
    ("The ship broke the ice on the river, and cold waves battered its hull.", None),
    ("The council accused the mayor of hiding the report, and refused to pay the contractors.", None),
    ("Thousands of teachers criticized the mayor. They also sued the council.", None),
    ("The mayor praised the teachers and thanked the council.", None),
    ("Boil the water. Into the pot!", "cooking pasta"),
]


def describe(doc: Doc) -> None:
    print(f"\n{doc.text}")
    for predicate in doc._.predicates:
        subject, target = predicate.subject_entity or predicate.subject, predicate.object_entity or predicate.object
        verb = " ".join(filter(None, ["not" * predicate.negated, predicate.lemma, predicate.preposition]))
        written = f"{verb}({subject or '_'}, {target or '_'})"
        happened = "" if predicate.p_happened is None else f", p(happened) = {predicate.p_happened:.2f}"
        print(f"  predicate  {written:<32} {predicate.label}{happened}")
    for use in doc._.idioms:
        meaning = f": {use.meaning}" if use.label == "figurative" else ""
        print(f"  idiom      {use.idiom:<32} {use.label}{meaning}")
    for sentence in doc.sents:
        for completion in sentence._.completions[:1]:
            print(f"  fragment   {sentence.text:<32} {completion.text or ' '.join(completion.message)}")
    if doc._.script != "general":
        bits = [f"{token} {token._.context_surprisal:.1f}" for token in doc if token._.context_surprisal is not None]
        print(f"  surprisal  {', '.join(bits)} (bits, in the script {doc._.script!r})")


def main(report: Path) -> None:
    nlp = spacy.load("en_core_web_sm")
    for component in ("verb_predicate", "idiom_cohesion", "fragment_surprisal"):
        nlp.add_pipe(component)
    docs = []
    for text, script in TEXTS:
        doc = nlp.make_doc(text)
        doc._.script = script
        docs.append(nlp(doc))

    for doc in docs:
        describe(doc)
    main_actors = actors(docs, per="role").head(6)[["entity", "role", "count", "verbs"]]
    print(f"\nThe main actors, in what is said to have happened:\n{main_actors.to_string(index=False)}")
    render_report(docs, title="Seven short texts").save(report)
    print(f"\nOpen {report} to see these as a report.")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "build/demo.html"))
