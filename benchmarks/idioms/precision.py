"""How many of 200 random matches in new text are in a form that could carry the idiom's meaning.

The text is NLTK's: news, speeches, overheard talk, film reviews and tweets, none of which is in the reference corpus.
precision.tsv holds a model's judgement of each match. One without a judgement is printed, to be given one:
- `figurative`: the idiom, in its own meaning;
- `literal`: meant literally, in a form that could carry that meaning ("at the end of the day, around six");
- `other`: a form that can only be literal ("in a plastic bag"), a name, or words that meet by chance.
"""

import csv
import random
from collections import Counter
from pathlib import Path

import spacy
from nltk import corpus

from training.nltk_corpora import require
from training.steps import checksum, run

JUDGEMENTS = Path(__file__).with_suffix(".tsv")
CHARACTERS = 150_000


def texts(half: int) -> list[str]:
    """As much of each kind of text, from the even or the odd lines."""
    require("abc", "state_union", "webtext", "movie_reviews", "twitter_samples")
    kinds = [
        corpus.abc.raw().splitlines(),
        corpus.state_union.raw(corpus.state_union.fileids()[-20:]).splitlines(),
        corpus.webtext.raw("overheard.txt").splitlines(),
        corpus.movie_reviews.raw().splitlines(),
        corpus.twitter_samples.strings(["positive_tweets.json", "negative_tweets.json"]),
    ]
    chosen = []
    for lines in kinds:
        lines = lines[half::2]
        chosen += random.Random(0).sample(lines, min(len(lines), len(lines) * CHARACTERS // sum(map(len, lines))))
    return chosen


def main(sample: int = 200, half: int = 0, table: str | None = None) -> None:
    """Half 0 is for the reported figure, and half 1 for tuning."""
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("idiom_cohesion", config={"table": table})
    matches, tokens = {}, 0
    for doc in nlp.pipe(texts(half)):
        tokens += len(doc)
        for idiom in doc._.idioms:
            span = idiom.span
            text = f"{doc[max(0, span.start - 8) : span.start]} [{span}] {doc[span.end : span.end + 8]}"
            matches[checksum(doc.text, span.start_char, idiom.idiom)] = idiom.idiom, idiom.label, " ".join(text.split())
    with JUDGEMENTS.open(encoding="utf-8") as file:
        judgements = {row["key"]: row["model_label"] for row in csv.DictReader(file, delimiter="\t")}
    counts: Counter[tuple[str, str]] = Counter()
    # The lowest checksums are a random sample that mostly stays the same when the matcher changes.
    for key, match in sorted(matches.items())[:sample]:
        counts[judgements.get(key, "not judged"), match[1]] += 1
        if key not in judgements:
            print(key, *match, sep="\t")
    print(f"{len(matches)} matches in {tokens} tokens. Of {counts.total()}:")
    for (judgement, label), count in sorted(counts.items()):
        print(f"{count}\t{judgement}, labelled {label}")


if __name__ == "__main__":
    run(main)
