"""Uses to learn from besides MAGPIE's: the corpus's, labelled by the transformer, and written sentences.

Each line of the output has an `idiom`, the `words` of its use, the numbers of those that are `marked` as its own,
and `p_literal`. The encoder trains on it, and so does the `train` step.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from pathlib import Path

import spacy
import srsly
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch
from tqdm import tqdm

from spacy_verbpred.files.atomic import replacing
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.model import IdiomModel
from spacy_verbpred.idioms.spans import resolve
from spacy_verbpred.idioms.use import Use
from spacy_verbpred.idioms.words import Words
from spacy_verbpred.shards import map_shards
from training import parsed
from training.cache import cached
from training.idioms import labelled, lexicon
from training.idioms.held_out import HeldOut
from training.idioms.labelled import Labelled
from training.steps import run

ATTRS = ["ORTH", "TAG", "POS", "LEMMA", "DEP", "HEAD"]
# The tokens kept on each side of a use.
MARGIN = 30
ENOUGH, ENOUGH_ALIKE = 24, 4
BATCH = 2048


def collect(shard: Path, matcher: Matcher, skipped: Collection[str], cache: Path) -> Path:
    """Write a shard's first uses of each idiom, at most one from a document. Shards are independent."""

    def write(path: Path) -> None:
        docs = (doc for doc in parsed.read_shard(shard) if doc.user_data.get("source") not in skipped)
        uses = (
            Use(words, match)
            for words in map(Words, docs)
            for match in {match.pattern.idiom: match for match in matcher(words)}.values()
        )
        DocBin(ATTRS, store_user_data=True, docs=map(_cut_out, novel(uses))).to_disk(path)

    return cached(cache, ".spacy", write, shard, matcher.entries, sorted(skipped))


def _cut_out(use: Use) -> Doc:
    span = use.span
    around = span.doc[max(0, span.start - MARGIN) : span.end + MARGIN]
    doc = around.as_doc()
    doc.user_data = {"idiom": use.match.pattern.idiom, "tokens": [span.start - around.start, span.end - around.start]}
    return doc


def _collected(path: Path, matcher: Matcher) -> Iterator[Use]:
    for doc in DocBin().from_disk(path).get_docs(spacy.blank("en").vocab):
        words, (start, end) = Words(doc), doc.user_data["tokens"]
        yield Use(words, resolve(matcher, words, *words.positions(doc[start:end]), doc.user_data["idiom"]))


def novel(uses: Iterable[Use]) -> Iterator[Use]:
    """The uses of an idiom until there are enough, and after that only those that are changed in a new way."""
    counts: Counter[tuple[str, ...]] = Counter()
    for use in uses:
        idiom, change = use.match.pattern.idiom, use.match.changes[:1]
        counts.update({(idiom,), (idiom, *change)})
        if counts[idiom,] <= ENOUGH or counts[(idiom, *change)] <= ENOUGH_ALIKE:
            yield use


def read(path: Path) -> list[Labelled]:
    """This step's output."""
    rows = []
    for row in srsly.read_jsonl(path):
        words = row["words"]
        ends = {number: len(" ".join(words[: number + 1])) for number in row["marked"]}
        spans = [(end - len(words[number]), end) for number, end in ends.items()]
        rows.append(Labelled(row["idiom"], " ".join(words), spans, row["p_literal"], "train"))
    return rows


def main(
    manifest: Path,
    output: Path,
    cache: Path,
    idioms: list[Path] | None = None,
    sentences: Path | None = None,
    data: Path | None = None,
    skip: list[str] | None = None,
    most: int = 20_000,
    table: Path | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> None:
    """Label at MOST so many uses of the IDIOMS with TABLE's transformer; both default to the shipped ones.

    SENTENCES adds labelled uses. SKIP names sources of the corpus to leave out. With DATA, the folder that has MAGPIE,
    its held-out idioms are left out.
    """
    model = IdiomModel.load(table)
    matcher, held_out = lexicon.read(idioms, model.relatedness.rows), HeldOut(data) if data else ()
    work = partial(collect, matcher=matcher, skipped=skip or (), cache=cache.resolve())
    shards = map_shards(work, parsed.shards(manifest.resolve()), jobs=jobs, scheduler=scheduler, label="Matching")
    uses = list(novel(use for shard in shards for use in _collected(shard, matcher) if use not in held_out))
    uses = random.Random(0).sample(uses, min(most, len(uses)))
    transformer = model.transformer()
    batches = minibatch(tqdm(uses, desc="Labelling", unit="use"), BATCH)
    targets = [target for batch in batches for target in model.transformed(batch, transformer).tolist()]
    written = labelled.read(sentences) if sentences else []
    for row, use in zip(written, labelled.as_uses(written, matcher, "en_core_web_sm", cache), strict=True):
        if use not in held_out:
            uses.append(use)
            targets.append(row.p_literal)
    with replacing(output) as scratch:
        srsly.write_jsonl(scratch, map(_line, uses, targets))


def _line(use: Use, p_literal: float) -> dict[str, object]:
    words, marked = use.marked_words()
    return {"words": words, "marked": marked, "p_literal": round(p_literal, 3), "idiom": use.match.pattern.idiom}


if __name__ == "__main__":
    run(main)
