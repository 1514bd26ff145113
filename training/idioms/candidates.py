"""Collect unlabelled uses of each idiom from the corpus, for the encoder to label and the learned method to study."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from spacy_verbpred.files.atomic import replacing
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.model import Found
from spacy_verbpred.idioms.words import Words
from spacy_verbpred.shards import map_shards
from training import parsed
from training.idioms import lexicon
from training.steps import checksum, run

ATTRS = ["ORTH", "TAG", "POS", "LEMMA", "DEP", "HEAD"]
# The tokens kept on each side of a use.
MARGIN = 30
ENOUGH, ENOUGH_ALIKE = 12, 2


def collect(shard: Path, matcher: Matcher, cache: Path) -> Path:
    """Write a shard's first uses of each idiom, at most one from a document. Shards are independent."""
    path = cache / f"{checksum(shard, matcher.idioms, ENOUGH)}.spacy"
    if path.exists():
        return path
    uses, counts = DocBin(ATTRS, store_user_data=True), Counter[str]()
    for doc in parsed.read_shard(shard):
        words = Words(doc)
        for idiom, match in {match.pattern.idiom: match for match in matcher(words)}.items():
            counts[idiom] += 1
            if counts[idiom] <= ENOUGH:
                start, end = match.tokens(words)
                around = doc[max(0, start - MARGIN) : end + MARGIN]
                use = around.as_doc()
                use.user_data = {"idiom": idiom, "tokens": [start - around.start, end - around.start]}
                uses.add(use)
    with replacing(path) as scratch:
        uses.to_disk(scratch)
    return path


def read(path: Path, matcher: Matcher) -> Iterator[Found]:
    for doc in DocBin().from_disk(path).get_docs(spacy.blank("en").vocab):
        words, (start, end) = Words(doc), doc.user_data["tokens"]
        yield Found(words, matcher.resolve(words, *words.positions(doc[start:end]), doc.user_data["idiom"]))


def novel(uses: Iterable[Found], known: Iterable[Found] = ()) -> Iterator[Found]:
    """The uses of an idiom until there are enough, and after that only those that are changed in a new way."""
    counts: Counter[tuple[str, ...]] = Counter()

    def adds(use: Found) -> bool:
        idiom, change = use.match.pattern.idiom, use.match.changes[:1]
        counts.update({(idiom,), (idiom, *change)})
        return counts[idiom,] <= ENOUGH or counts[(idiom, *change)] <= ENOUGH_ALIKE

    for use in known:
        adds(use)
    return filter(adds, uses)


def main(
    manifest: Path,
    output: Path,
    cache: Path,
    idioms: list[Path] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> None:
    """Collect uses of the idioms in the IDIOMS lists (by default, the shipped lexicon)."""
    matcher = Matcher(lexicon.read(idioms))
    work = partial(collect, matcher=matcher, cache=cache.resolve())
    shards = map_shards(work, parsed.shards(manifest.resolve()), jobs=jobs, scheduler=scheduler, label="Matching")
    uses = novel(use for shard in shards for use in read(shard, matcher))
    with replacing(output) as scratch:
        DocBin(ATTRS, store_user_data=True, docs=(use.words.doc for use in uses)).to_disk(scratch)


if __name__ == "__main__":
    run(main)
