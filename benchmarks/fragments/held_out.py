"""The shipped general model and script inference, on text that they were not built from."""

from collections import Counter
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_verbpred.fragments.general import GeneralModel
from spacy_verbpred.fragments.messages import sentences
from spacy_verbpred.fragments.scripts import Scripts
from spacy_verbpred.fragments.words import Message, as_message
from training.fragments import data as public
from training.fragments.held_out import is_held_out
from training.parsed import read_shard, shards
from training.steps import run

FACTUAL = {"news": ("wikinews", "oanc_slate"), "encyclopaedia": ("wikipedia", "simplewiki")}


def normalised_bits(model: GeneralModel, messages: list[Message]) -> tuple[float, float]:
    """Bits a word for the unigram and the context model, each summing to 1 over the vocabulary and one unknown word.

    The unknown word has the unigram model's left-over mass in both, so it favours neither.
    """
    unigram = 2 ** -np.array(model.unigrams)
    alone = 2 ** -np.array(model.alone)
    starts, seconds, counts = np.array(model.starts), np.array(model.seconds), np.array(model.pair_counts)
    firsts = np.repeat(np.arange(len(alone)), np.diff(starts))
    kept = np.bincount(firsts, counts, len(alone)) / model.holders
    backed_off = (alone.sum() - np.bincount(firsts, alone[seconds], len(alone))) * 2 ** -np.array(model.back_off)
    totals = np.append(kept + backed_off, alone.sum())  # the last is for a word with no known word before it
    known = unigram.sum()
    bits = []
    for message in messages:
        last = -1
        for score in model.score(message):
            if score.word in model.ids:
                bits.append((score.unigram, score.context + np.log2(totals[last] / known)))
                last = model.ids[score.word]
            else:
                bits.append((-np.log2(1 - known),) * 2)
    return tuple(np.mean(bits, axis=0))


def main(parsed: Path, data: Path = Path("data"), every: int = 8) -> None:
    """Reads the held-out documents of one in `every` shards."""
    docs = [doc for shard in shards(parsed)[::every] for doc in read_shard(shard) if len(doc) and is_held_out(doc)]
    model = GeneralModel.load()
    messages = [as_message(each.words) for doc in docs for each in sentences(doc)]
    unigram, context = normalised_bits(model, messages)
    matches = Counter(score.match for message in messages for score in model.score(message))
    print(f"{matches.total():,} held-out words: unigram {unigram:.2f} bits, context {context:.2f} bits")
    print("Matches:", ", ".join(f"{match} {count / matches.total():.0%}" for match, count in matches.most_common()))

    likely, nlp = Scripts.read().likely, spacy.blank("en")
    validation = [row for row in public.read(data, "clinc150") if row["split"] == "val"]
    accuracy = np.mean([likely(nlp(row["text"])) == row["situation"] for row in validation])
    print(f"CLINC150 validation: {accuracy:.3f} of {len(validation):,} right")
    for genre, names in FACTUAL.items():
        chosen: list[Doc] = [doc for doc in docs if doc.user_data.get("source") in names]
        none = [likely(nlp(sentence.text)) is None for doc in chosen for sentence in doc.sents]
        whole = np.mean([likely(doc) is None for doc in chosen])
        print(f"No script, {genre}: {np.mean(none):.1%} of {len(none):,} sentences, {whole:.1%} of {len(chosen)} texts")


if __name__ == "__main__":
    run(main)
