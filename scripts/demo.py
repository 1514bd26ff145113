"""Show all three components on a few texts, and write a report of them."""

import sys
from pathlib import Path

import spacy

from spacy_verbpred import render_report

TEXTS = [
    ("The ship broke the ice on the frozen river, and cold waves hit the deck.", None),
    ("The guests did not know the host. Maria broke the ice with a joke.", None),
    ("Into the pot!", "cooking pasta"),
    ("The Lakers beat the Celtics, but their coach refused to spill the beans.", None),
    ("Boil the water and add the pasta. More salt, please.", "cooking pasta"),
    ("The bill was rejected by the senate, which might not discuss it again.", None),
]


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
        print(f"\n{doc.text}")
        for predicate in doc._.predicates:
            arguments = f"{predicate.subject or '_'}, {predicate.object or '_'}"
            verb = " ".join(filter(None, ["not" * predicate.negated, predicate.lemma, predicate.preposition]))
            modality = f" [{predicate.modality}]" if predicate.modality else ""
            print(f"  predicate  {f'{verb}({arguments}){modality}':<36} {predicate.label}")
        for use in doc._.idioms:
            print(f"  idiom      {use.idiom:<36} {use.label}, p(literal) = {use.p_literal:.2f}")
        for sentence in doc.sents:
            for completion in sentence._.completions[:1]:
                print(f"  fragment   {sentence.text:<36} {' '.join(completion.message)} ({completion.probability:.0%})")
        bits = [f"{token} {token._.context_surprisal:.1f}" for token in doc if token._.context_surprisal is not None]
        print(f"  surprisal  {', '.join(bits)} (bits; script: {doc._.script})")

    render_report(docs, title="Six short texts").save(report)
    print(f"\nOpen {report} to see these as a report.")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "build/demo.html"))
