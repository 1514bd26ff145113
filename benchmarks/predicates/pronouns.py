"""`token._.referent` for he, she and they: against the entities of GUM and LitBank, and on GAP.

python -m benchmarks.predicates.pronouns --data DIR
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import srsly
from spacy.language import Language
from spacy.tokens import Span

from spacy_verbpred.language.words import FIRST_PLURAL, FIRST_SINGULAR, NEUTER, SECOND_PERSON, THIRD_PERSON
from spacy_verbpred.storage.records import token_at
from training import steps

from .methods import is_held_out, pipeline, spaced

PRONOUNS = THIRD_PERSON | FIRST_SINGULAR | FIRST_PLURAL | SECOND_PERSON


def answers(nlp: Language, path: Path) -> Iterator[dict[str, Any]]:
    """For each pronoun whose entity has had a name or a noun before it."""
    for row in srsly.read_gzip_jsonl(path):
        doc = nlp(spaced(nlp, [word for sentence in row["sentences"] for word in sentence]))
        named = set()
        for start, end, entity in sorted(row["mentions"]):
            word = doc[start:end].text.lower()
            if word not in PRONOUNS:
                named.add(entity)
            elif word in THIRD_PERSON - NEUTER and entity in named:
                referent = doc[start]._.referent
                right = referent is not None and _entity(referent, row["mentions"]) == entity
                yield {"answered": referent is not None, "right": right, "held_out": is_held_out(row["doc"])}


def _entity(span: Span, mentions: list[list[int]]) -> int | None:
    """That of the mention that is most like the span, by their shared words."""

    def likeness(mention: list[int]) -> float:
        start, end, _ = mention
        return (min(end, span.end) - max(start, span.start)) / (max(end, span.end) - min(start, span.start))

    best = max(mentions, key=likeness)
    return best[2] if likeness(best) > 0 else None


def gap(nlp: Language, path: Path) -> dict[str, float]:
    """GAP's own F: each of the two names is or isn't the pronoun's. A referent names one if it has its words."""
    right = found = wanted = agreed = 0
    rows = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE).to_dict("records")
    for row in rows:
        pronoun = token_at(nlp(row["Text"]), row["Pronoun-offset"])
        referent = None if pronoun is None else pronoun._.referent
        chosen = {name for name in "AB" if referent and _names(referent, row, name)}
        gold = {name for name in "AB" if row[f"{name}-coref"]}
        right, found, wanted = right + len(chosen & gold), found + len(chosen), wanted + len(gold)
        agreed += chosen == gold
    return {"F": 2 * right / (found + wanted), "accuracy": agreed / len(rows)}


def _names(referent: Span, row: dict[str, Any], name: str) -> bool:
    def is_at(which: str) -> bool:
        return (
            referent.start_char < row[f"{which}-offset"] + len(row[which])
            and row[f"{which}-offset"] < referent.end_char
        )

    if is_at("A") or is_at("B"):
        return is_at(name)
    ours, theirs = set(referent.text.split()), set(row[name].split())
    return ours <= theirs or theirs <= ours


def main(data: Path = Path("data")) -> None:
    nlp = pipeline("encoder")
    found = pd.DataFrame(answers(nlp, steps.labelled(data, "context/coreference-dev.jsonl.gz")))
    for name, part in {"all": found, "held out": found[found.held_out]}.items():
        of_answered = part.right[part.answered].mean()
        print(
            f"{name}: of {len(part)} pronouns, {part.right.mean():.3f} are right; of those answered, {of_answered:.3f}"
        )
    print(
        "GAP:",
        {name: round(value, 3) for name, value in gap(nlp, steps.labelled(data, "context/gap-dev.tsv.gz")).items()},
    )


if __name__ == "__main__":
    steps.run(main)
