"""How many of 100 everyday idioms are found, and how many of the tests' cases hold.

everyday.txt was model-written without sight of the lexicon. Each line has one idiom, in brackets.
"""

from pathlib import Path

import spacy
import srsly

from spacy_verbpred.language.words import is_content
from training.steps import run

SENTENCES = Path(__file__).with_suffix(".txt")


def main(cases: Path = Path("tests/idioms/cases.jsonl"), table: str | None = None) -> None:
    """An idiom counts as found if a match covers more than half of its content words."""
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("idiom_cohesion", config={"table": table})
    lines, labels = SENTENCES.read_text(encoding="utf-8").splitlines(), []
    for line in lines:
        doc = nlp(line.replace("[", "").replace("]", ""))
        span = doc.char_span(line.index("["), line.index("]") - 1, alignment_mode="expand") or doc[:]
        words = [token for token in span if is_content(token.lower_)] or list(span)
        found = [idiom for idiom in doc._.idioms if 2 * sum(word in idiom.span for word in words) > len(words)]
        labels += [idiom.label for idiom in found[:1]]
        if not found or found[0].label == "literal":
            print("Taken as literal:" if found else "Not found:", line)
    print(f"{len(labels)} of {len(lines)} everyday idioms are found, and {labels.count('figurative')} as figurative.")
    holding = []
    for case in srsly.read_jsonl(cases):
        labels = [idiom.label for idiom in nlp(case["text"])._.idioms if idiom.idiom == case["idiom"]]
        holding.append(labels == ([case["label"]] if case["label"] else []))
        if not holding[-1]:
            print("Fails:", case["text"], labels)
    print(f"{sum(holding)} of {len(holding)} cases hold.")


if __name__ == "__main__":
    run(main)
