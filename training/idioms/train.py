"""Build the idiom table from labelled uses: the encoder's head first, then the learned method on both their labels."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_verbpred.errors import InputError
from spacy_verbpred.idioms import features, model
from spacy_verbpred.idioms.alignment import MISFIT
from spacy_verbpred.idioms.encoder import pool
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.model import Found
from spacy_verbpred.idioms.network import Network
from spacy_verbpred.idioms.relatedness import Compact, dequantize
from spacy_verbpred.idioms.words import Words
from spacy_verbpred.storage.table import Table
from training.idioms import activations, labelled, lexicon, vocabulary
from training.idioms import candidates as unlabelled
from training.idioms.cohesive import cohesive_uses
from training.idioms.fitting import Examples, Recipe, fit
from training.idioms.labelled import Use
from training.steps import run

ENCODER, LAYERS = "FacebookAI/roberta-base", 8
LEARNED, HEAD = Recipe(epochs=5, rate=3e-3), Recipe(epochs=3, rate=1e-3)
BLOCK = 2048


class Teacher(NamedTuple):
    encoder: str
    layers: int
    cache: Path

    def numbers(self, batch: Sequence[Found]) -> np.ndarray:
        snippets = [found.snippet() for found in batch]
        return np.array(list(map(pool, activations.encode([snippet.text for snippet in snippets], *self), snippets)))


def locate(use: Use, doc: Doc, matcher: Matcher) -> Found:
    """Match a labelled use as the component would. Its spans only say where to look."""
    words = Words(doc)
    span = doc.char_span(use.spans[0][0], use.spans[-1][1], alignment_mode="expand") if use.spans else doc[:]
    start, end = (0, 0) if span is None else words.positions(span)
    match = matcher.resolve(words, start, end, use.idiom) if start < end else None
    if match is None or (not use.spans and MISFIT in match.changes):
        raise InputError(f"Can't find {use.idiom!r} in {use.text[:200]!r}. Give its spans.")
    return Found(words, match)


def train(
    gold: Sequence[Found],
    literal: Sequence[bool],
    extra: Sequence[Found],
    words: Table,
    teacher: Teacher | None,
    seed: int,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The table's trained parts, and each method's macro-F1 on held-out idioms."""
    relatedness, vectors = Compact(words), dequantize("vectors", words)
    uses = [*gold, *extra]
    idioms = [found.match.pattern.idiom for found in uses]
    described = [features.describe(*found, relatedness.rows) for found in uses]
    cues, neighbours = [row[0] for row in described], np.array([row[1] for row in described], np.int32)
    targets, count = np.array(literal, np.float32), len(gold)
    parts: dict[str, Any] = {}
    scores = {}
    if teacher:
        examples = Examples(idioms[:count], cues[:count], teacher.numbers(gold), targets, count)
        parts, scores["transformer"] = fit("head", examples, HEAD, seed)
        if extra:
            targets = np.concatenate([targets, Network(parts, "head")(cues[count:], teacher.numbers(extra))])
    parts["priors"] = _priors(idioms, targets)

    copied, copies = cohesive_uses(idioms, neighbours, targets, vectors, relatedness, seed)
    blocks = np.array_split(np.concatenate([neighbours, copies]), 1 + len(uses) // BLOCK)
    examples = Examples(
        idioms + [idioms[index] for index in copied],
        cues + [cues[index] for index in copied],
        np.concatenate([features.numbers(block, vectors, relatedness) for block in blocks]),
        np.concatenate([targets, np.ones(len(copied))]),
        count,
    )
    learned, scores["learned"] = fit("learned", examples, LEARNED, seed)
    return parts | learned, scores


def _priors(idioms: Sequence[str], targets: np.ndarray) -> dict[str, float]:
    """Each idiom's share of literal uses, drawn towards that of the average idiom, which is filed under ""."""
    names, which, counts = np.unique(idioms, return_inverse=True, return_counts=True)
    literal = np.bincount(which, targets)
    typical = float(np.mean(literal / counts))
    return {
        "": round(typical, 4),
        **dict(zip(names.tolist(), ((literal + typical) / (counts + 1)).round(4).tolist(), strict=True)),
    }


def main(
    data: list[Path],
    output: Path,
    cache: Path,
    idioms: list[Path] | None = None,
    relatedness: Path | None = None,
    candidates: Path | None = None,
    encoder: str | None = None,
    layers: int = LAYERS,
    vectors: str = "en_core_web_lg",
    pipeline: str = "en_core_web_sm",
    seed: int = 0,
) -> None:
    """Train on the `train` split of the DATA files. The lexicon and the vocabulary default to the shipped ones."""
    if candidates and not (encoder and candidates.is_file()):
        raise InputError("--candidates needs the file that the candidates step wrote, and an --encoder to label it.")
    by_file = [labelled.read(path, "train") for path in data]
    uses = [use for file in by_file for use in file]
    if len({use.literal for use in uses}) < 2:
        raise InputError("Training needs both literal and figurative uses in the train split.")
    matcher = Matcher([*lexicon.read(idioms), *dict.fromkeys(use.idiom for use in uses)])
    words = vocabulary.build(relatedness, vectors)
    docs = [doc for file in by_file for doc in labelled.parse(file, pipeline, cache)]
    gold = [locate(use, doc, matcher) for use, doc in zip(uses, docs, strict=True)]
    extra = list(unlabelled.novel(unlabelled.read(candidates, matcher), gold)) if candidates else []
    spacy.prefer_gpu()
    teacher = Teacher(encoder, layers, cache) if encoder else None
    parts, scores = train(gold, [use.literal for use in uses], extra, words, teacher, seed)
    Table.build(
        {"idioms": matcher.idioms, **words.parts(), **parts},
        kind=model.KIND,
        sources=[labelled.MAGPIE, lexicon.WIKTIONARY, *words.card["sources"]],
        settings={"data": [path.name for path in data], "encoder": encoder, "layers": layers, "seed": seed},
        counts={"idioms": len(matcher.idioms), "labelled": len(gold), "model_labelled": len(extra)},
        held_out_macro_f1=scores,
    ).write(output)
    print(f"Wrote {output}. Macro-F1 on idioms held out from training: {scores}")


if __name__ == "__main__":
    run(main)
