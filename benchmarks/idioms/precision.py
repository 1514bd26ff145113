"""How many of 200 random matches in the reference corpus really are the expression, by the labels in precision.tsv.

A match without a label is printed, to be labelled:
- `form`: the idiom's words, in its grammatical relations, in a form that could carry its meaning;
- `variant`: the same words and relations, in a form that can only be literal ("in a plastic bag"), as MAGPIE counts;
- `chance`: anything else.
"""

import csv
import random
from collections import Counter
from pathlib import Path

from benchmarks.idioms.common import component
from training import parsed
from training.steps import checksum, run

LABELS = Path(__file__).with_suffix(".tsv")


def main(manifest: Path = Path("build/parsed.json"), shards: int = 4, sample: int = 200, seed: int = 0) -> None:
    pipe = component()
    matches, tokens = [], 0
    for shard in random.Random(seed).sample(parsed.shards(manifest), shards):
        for number, doc in enumerate(pipe.pipe(parsed.read_shard(shard))):
            tokens += len(doc)
            for idiom in doc._.idioms:
                span = idiom.span
                text = f"{doc[max(0, span.start - 8) : span.start]} [{span}] {doc[span.end : span.end + 8]}"
                matches.append(
                    (
                        checksum(seed, shard.name, number, span.start, idiom.idiom),
                        idiom.idiom,
                        idiom.label,
                        " ".join(text.split()),
                    )
                )
    with LABELS.open(encoding="utf-8") as file:
        labels = {row["key"]: row["model_label"] for row in csv.DictReader(file, delimiter="\t")}
    counts: Counter[tuple[str, str]] = Counter()
    # The lowest checksums are a random sample that mostly stays the same when the matcher changes.
    for key, *match in sorted(matches)[:sample]:
        counts[labels.get(key, "unlabelled"), match[1]] += 1
        if key not in labels:
            print(key, *match, sep="\t")
    print(f"{len(matches)} matches in {tokens} tokens. Of {sample}:")
    for (kind, label), count in sorted(counts.items()):
        print(f"{count}\t{kind}, taken for {label}")


if __name__ == "__main__":
    run(main)
