"""Open information extraction on CaRB, by its measure: the words that a tuple shares with a gold one.

python -m benchmarks.predicates.carb --data DIR
"""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_verbpred import Predicate
from training import steps

from .methods import is_held_out, pipeline

BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
SAYING = ("said", "told", "added", "adds", "says")  # whose arguments may come in either order


class Extraction(NamedTuple):
    relation: list[str]
    first: list[str]
    rest: list[str]


def gold(path: Path) -> dict[str, list[Extraction]]:
    found = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            sentence, relation, *arguments = line.strip().split("\t")
            first, *rest = [argument for argument in arguments if "C: " not in argument] or [""]
            found[sentence].append(Extraction(relation.split(), first.split(), " ".join(rest).split()))
    return found


def extractions(doc: Doc) -> Iterator[Extraction]:
    """One for each verb and grammatical subject, with all of its complements."""
    by_verb = defaultdict(list)
    for predicate in doc._.predicates:
        by_verb[predicate.start].append(predicate)
    for predicates in by_verb.values():
        verb = predicates[0]
        relation = [verb.verb.text, *verb.lemma.split()[1:], *["not"] * verb.negated, *["be"] * verb.passive]
        for first, rest in _in_text_order(predicates):
            if first and rest:
                yield Extraction(relation, first.split(), " ".join(rest).split())


def _in_text_order(predicates: list[Predicate]) -> Iterator[tuple[str, list[str]]]:
    subjects = dict.fromkeys(p.subject_span.text for p in predicates if p.subject_span)
    complements = dict.fromkeys((p.preposition or "", p.object_span.text) for p in predicates if p.object_span)
    if not predicates[0].passive:
        return ((subject, list(map(" ".join, complements))) for subject in subjects)
    rest = [f"by {subject}" for subject in subjects] + [" ".join(phrase) for phrase in complements if phrase[0]]
    return ((text, rest) for preposition, text in complements if not preposition)


def match(wanted: Extraction, found: Extraction) -> tuple[float, float]:
    """Precision and recall."""
    straight = _overlap(wanted, found)
    if any(verb in " ".join(wanted.relation) for verb in SAYING):
        return max(straight, _overlap(wanted, Extraction(found.relation, found.rest, found.first)))
    return straight


def _overlap(wanted: Extraction, found: Extraction) -> tuple[float, float]:
    shared = [(Counter(ours) & Counter(theirs)).total() for ours, theirs in zip(found, wanted, strict=True)]
    shared[0] += "be" in found.relation and "be" not in wanted.relation and not BE.isdisjoint(wanted.relation)
    if not shared[0]:
        return 0, 0
    judged = found if wanted.rest else found[:2]
    return sum(shared) / sum(map(len, judged)), sum(shared) / sum(map(len, wanted))


def score(pairs: list[tuple[list[Extraction], list[Extraction]]]) -> str:
    """Recall takes each gold tuple's best match. For precision, tuples pair off, the best pair first."""
    precision = recall = 0.0
    for wanted, found in pairs:
        matches = {(i, j): match(wanted[i], found[j]) for i, j in product(range(len(wanted)), range(len(found)))}
        recall += sum(max((matches[i, j][1] for j in range(len(found))), default=0) for i in range(len(wanted)))
        while matches:
            row, column = max(matches, key=lambda pair: matches[pair][0])
            precision += matches[row, column][0]
            matches = {(i, j): value for (i, j), value in matches.items() if i != row and j != column}
    precision /= sum(len(found) for _, found in pairs)
    recall /= sum(len(wanted) for wanted, _ in pairs)
    return f"precision {precision:.3f}, recall {recall:.3f}, F1 {2 * precision * recall / (precision + recall):.3f}"


def main(data: Path = Path("data")) -> None:
    sentences = gold(steps.labelled(data, "context/carb-dev.tsv.gz"))
    for method in ("encoder", "parse"):
        found = {doc.text: list(extractions(doc)) for doc in pipeline(method).pipe(sentences)}
        print(method, score([(wanted, found[text]) for text, wanted in sentences.items()]))
        print("  held out", score([(wanted, found[text]) for text, wanted in sentences.items() if is_held_out(text)]))


if __name__ == "__main__":
    steps.run(main)
