"""Build the idiom table from labelled uses: the learned method's network, its blend with the encoder, and the rest."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from sklearn.metrics import f1_score
from spacy.util import minibatch

from spacy_verbpred.encoder import Encoder
from spacy_verbpred.errors import InputError
from spacy_verbpred.idioms import features
from spacy_verbpred.idioms.lexicon import Entry
from spacy_verbpred.idioms.model import IdiomModel, encoder_logits
from spacy_verbpred.idioms.relatedness import Compact, Quantized
from spacy_verbpred.idioms.use import Use
from spacy_verbpred.storage.table import Table
from training.idioms import activations, labelled, lexicon, vocabulary
from training.idioms import candidates as further
from training.idioms.fitting import Examples, Recipe, calibrate, fit
from training.idioms.held_out import is_calibration
from training.idioms.labelled import Labelled
from training.steps import run

ENCODER, LAYERS = "FacebookAI/roberta-base", 8
LEARNED, HEAD = Recipe(epochs=5, rate=3e-3), Recipe(epochs=3, rate=1e-3)
BLOCK = 2048
ENOUGH_IDIOMS, ENOUGH_USES = 40, 40
# For the idioms that a user has labelled, the network that learned those labels counts for more than the encoder.
OWN_BLEND = [1.0, 0.5, 0.0]


def examples_of(rows: Sequence[Labelled], uses: Sequence[Use], count: int, words: Table) -> Examples:
    """What the learned method's network sees. The first `count` rows are the labelled data."""
    relatedness, vectors = Compact(words), Quantized("vectors", words)
    described = [features.describe(*use, relatedness.rows) for use in uses]
    numbers = np.concatenate([features.numbers(block, vectors, relatedness) for block in minibatch(described, BLOCK)])
    targets = np.array([row.p_literal for row in rows], np.float32)
    return Examples([use.match.pattern.idiom for use in uses], [use.cues for use in described], numbers, targets, count)


def blend(rows: Sequence[Labelled], uses: Sequence[Use], unseen: np.ndarray, encoder: Encoder) -> tuple[list, float]:
    """The weights of the network and the encoder, set on idioms that are new to both, and their macro-F1 there."""
    chosen = [number for number, row in enumerate(rows) if is_calibration(row.idiom)]
    if len({rows[number].idiom for number in chosen}) < ENOUGH_IDIOMS:
        chosen = list(range(len(rows)))
    logits = np.column_stack([unseen[chosen], encoder_logits([uses[number] for number in chosen], encoder)])
    literal = np.array([rows[number].p_literal > 0.5 for number in chosen])
    # A few idioms have most of the literal uses, and shouldn't decide for all.
    counts = Counter(rows[number].idiom for number in chosen)
    weights = calibrate(logits, literal, [min(1, ENOUGH_USES / counts[rows[number].idiom]) for number in chosen])
    return weights, _macro_f1(literal, logits @ weights[:2] + weights[2])


def _macro_f1(literal: np.ndarray, logits: np.ndarray) -> float:
    return round(float(f1_score(literal, logits > 0, average="macro")), 4)


def priors(idioms: Sequence[str], targets: np.ndarray) -> dict[str, float]:
    """Each idiom's share of literal uses, drawn towards that of the average idiom, which is filed under ""."""
    names, which, counts = np.unique(idioms, return_inverse=True, return_counts=True)
    literal = np.bincount(which, targets)
    typical = float(np.mean(literal / counts))
    shares = (literal + typical) / (counts + 1)
    return {"": round(typical, 4), **dict(zip(names.tolist(), shares.round(4).tolist(), strict=True))}


def main(
    data: list[Path],
    output: Path,
    cache: Path,
    idioms: list[Path] | None = None,
    relatedness: Path | None = None,
    candidates: Path | None = None,
    encoder: str | None = None,
    layers: int = LAYERS,
    head_from: Path | None = None,
    encoder_table: Path | None = None,
    vectors: str = "en_core_web_lg",
    pipeline: str = "en_core_web_sm",
    seed: int = 0,
) -> None:
    """Train on the `train` split of the DATA files. The lexicon and the vocabulary default to the shipped ones.

    For the transformer method, ENCODER names a Hugging Face model to train a head on, or HEAD_FROM a table whose head
    is kept. ENCODER_TABLE is the encoder of the learned method, if not the shipped one.
    """
    if candidates and not candidates.is_file():
        raise InputError(f"{candidates} is missing. --candidates needs the file that the candidates step wrote.")
    files = [labelled.read(path, "train") for path in data]
    gold = [row for file in files for row in file]
    if len({row.p_literal for row in gold}) < 2:
        raise InputError("Training needs both literal and figurative uses in the train split.")
    words = vocabulary.build(relatedness, vectors)
    matcher = lexicon.read(idioms, Compact(words).rows)
    matcher.add(map(Entry, dict.fromkeys(row.idiom for row in gold)))
    extra, count = further.read(candidates) if candidates else [], len(gold)
    uses = [use for file in (*files, extra) if file for use in labelled.as_uses(file, matcher, pipeline, cache)]
    examples = examples_of(gold + extra, uses, count, words)

    spacy.prefer_gpu()
    parts, unseen = fit("learned", examples, LEARNED, seed)
    is_own = [path.name != Path(labelled.SENTENCES).name for path, file in zip(data, files, strict=True) for _ in file]
    blends = dict.fromkeys(["", *compress(examples.idioms, is_own)], OWN_BLEND)
    parts |= {"priors": priors(examples.idioms, examples.targets), "blends": blends}
    scores: dict[str, Any] = {}
    if unseen is not None:
        blends[""], scores["learned"] = blend(gold, uses, unseen, Encoder.load(encoder_table))
    if encoder:
        numbers = activations.encode([use.snippet() for use in uses[:count]], encoder, layers, cache)
        seen = Examples(examples.idioms[:count], examples.cues[:count], numbers, examples.targets[:count], count)
        head = fit("head", seen, HEAD, seed)
        parts |= head.parts
        if head.unseen is not None:
            scores["transformer"] = _macro_f1(seen.targets > 0.5, head.unseen)
    elif head_from:
        other = IdiomModel.load(head_from).table
        parts |= {name: part for name, part in other.parts().items() if name.startswith("head_")}
        encoder, layers = other.card["settings"]["encoder"], other.card["settings"]["layers"]
    Table.build(
        lexicon.parts(matcher) | words.parts() | parts,
        kind=IdiomModel.KIND,
        sources=[labelled.MAGPIE, *lexicon.SOURCES, *words.card["sources"]],
        settings={"data": [path.name for path in data], "encoder": encoder, "layers": layers, "seed": seed},
        counts={"idioms": len(matcher.entries), "labelled": count, "model_labelled": len(extra)},
        held_out_macro_f1=scores,
    ).write(output)
    print(f"Wrote {output}. Macro-F1 on idioms held out from training: {scores}")


if __name__ == "__main__":
    run(main)
