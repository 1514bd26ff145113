"""Random predicates from five kinds of text that no training read, for a reader to judge.

python -m benchmarks.predicates.sample [--seed N]
"""

from itertools import islice
from random import Random

import spacy

from training import nltk_corpora, steps

FOR_EACH_KIND = 20
AROUND = 70  # characters shown on each side of the verb


def kinds() -> dict[str, list[str]]:
    nltk_corpora.require("state_union", "reuters", "product_reviews_1", "twitter_samples", "gutenberg")
    from nltk.corpus import gutenberg, product_reviews_1, reuters, state_union, twitter_samples

    return {
        "speeches": [line for file in state_union.fileids()[-12:] for line in state_union.raw(file).splitlines()],
        "news": [reuters.raw(file) for file in reuters.fileids()[:2000]],
        "reviews": [line.partition("##")[2] for line in product_reviews_1.raw().splitlines()],
        "tweets": twitter_samples.strings("positive_tweets.json") + twitter_samples.strings("negative_tweets.json"),
        "a novel": gutenberg.raw("chesterton-thursday.txt").split("\n\n"),
    }


def main(seed: int = 0) -> None:
    nlp, random = spacy.blank("en"), Random(seed)
    nlp.add_pipe("verb_predicate")
    for kind, texts in kinds().items():
        print(f"\n## {kind}")
        docs = (doc for doc in nlp.pipe(random.sample(texts, 5 * FOR_EACH_KIND)) if doc._.predicates)
        for doc in islice(docs, FOR_EACH_KIND):
            found = random.choice(doc._.predicates)
            before, after = doc.text[: found.start][-AROUND:], doc.text[found.start :][:AROUND]
            print(" ".join(f"{before}*{after}".split()))
            print(f"    {found.subject} | {found.typed_verb} | {found.object} | {found.label}")


if __name__ == "__main__":
    steps.run(main)
