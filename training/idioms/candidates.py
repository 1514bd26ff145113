"""Collect unlabelled uses of each idiom from the corpus, for the encoder to label and the learned method to study."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from spacy_verbpred.files import replacing
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.words import Words
from training import parsed
from training.idioms import lexicon
from training.steps import checksum, run

ATTRS = ["ORTH", "TAG", "POS", "LEMMA", "DEP", "HEAD"]
# The tokens kept on each side of a use.
MARGIN = 30


def collect(shard: Path, matcher: Matcher, most: int, cache: Path) -> Path:
    """Write a shard's first uses of each idiom, at most one from a document. Shards are independent."""
    path = cache / f"{checksum(shard, matcher.idioms, most)}.spacy"
    if path.exists():
        return path
    uses, counts = DocBin(ATTRS, store_user_data=True), Counter[str]()
    for doc in parsed.read_shard(shard):
        words = Words(doc)
        for idiom, match in {match.pattern.idiom: match for match in matcher(words)}.items():
            counts[idiom] += 1
            if counts[idiom] <= most:
                start, end = match.tokens(words)
                around = doc[max(0, start - MARGIN) : end + MARGIN]
                use = around.as_doc()
                use.user_data = {"idiom": idiom, "tokens": [start - around.start, end - around.start]}
                uses.add(use)
    with replacing(path) as scratch:
        uses.to_disk(scratch)
    return path


def read(path: Path) -> Iterator[Doc]:
    """Docs whose `user_data` names an idiom and its tokens."""
    return DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)


def main(manifest: Path, output: Path, cache: Path, idioms: list[Path] | None = None, most: int = 12) -> None:
    """Keep at most MOST uses of each idiom in the IDIOMS lists (by default, the shipped lexicon)."""
    matcher = Matcher(lexicon.read(idioms))
    uses, counts = DocBin(ATTRS, store_user_data=True), Counter[str]()
    for shard in tqdm(parsed.shards(manifest), desc="Matching"):
        for use in read(collect(shard, matcher, most, cache)):
            counts[use.user_data["idiom"]] += 1
            if counts[use.user_data["idiom"]] <= most:
                uses.add(use)
    with replacing(output) as scratch:
        uses.to_disk(scratch)


if __name__ == "__main__":
    run(main)
