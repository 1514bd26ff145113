"""Completing DeScript events whose verb was removed, and pooling against DeScript's paraphrase sets."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from spacy_verbpred.fragments import english
from spacy_verbpred.fragments.events import event
from spacy_verbpred.fragments.messages import sentences, words_by_sentence
from spacy_verbpred.fragments.parsing import PIPELINE, load_pipeline, parse_events
from spacy_verbpred.fragments.script import ScriptModel
from spacy_verbpred.fragments.words import VERB
from training.fragments import data as public
from training.steps import run


def main(data: Path = Path("data"), dev: bool = False) -> None:
    """Every tenth sequence is held out. Settings were chosen on another tenth, which --dev scores."""
    nlp = load_pipeline(PIPELINE)
    train: dict[str, list[list[Doc]]] = defaultdict(list)
    test: dict[str, list[Doc]] = defaultdict(list)
    rows = public.read(data, "descript")
    docs = parse_events(nlp, (step for row in rows for step in row["events"]))
    for number, row in enumerate(rows):
        steps = list(islice(docs, len(row["events"])))
        if number % 10 == dev:
            test[row["scenario"]] += steps
        elif number % 10:
            train[row["scenario"]].append(steps)
    models = {scenario: ScriptModel.from_sequences(found) for scenario, found in train.items()}

    outcomes = [outcome for scenario in test for outcome in _completed(nlp, models[scenario], test[scenario])]
    strict, lemma, frequent, flagged = np.array(outcomes).T
    print(f"The true verb is in the top three completions of {len(outcomes):,} events: {lemma.mean():.1%}")
    print(f"  with its particle too: {strict.mean():.1%}; the script's most frequent verbs: {frequent.mean():.1%}")
    print(f"  seen to be fragments: {flagged.mean():.1%}, and right as well: {(lemma & flagged).mean():.1%}")
    written = [(step, row["scenario"]) for row in rows[dev::10] for step in row["events"]]
    firsts = [(sentences(doc)[0], models[name]) for doc, name in nlp.pipe(written, as_tuples=True) if len(doc)]
    plain, informed = np.mean([(first.is_fragment, model.is_fragment(first)) for first, model in firsts], axis=0)
    print(f"  with their verb, taken for fragments: {informed:.1%} in their script, {plain:.1%} without it")
    _pooling(nlp, models, data)


def _pooling(nlp: Language, models: dict[str, ScriptModel], data: Path) -> None:
    paraphrases = public.read(data, "descript_paraphrases")
    scores = []
    for scenario in sorted({row["scenario"] for row in paraphrases}):
        chosen = [row for row in paraphrases if row["scenario"] == scenario]
        docs = parse_events(nlp, (row["text"] for row in chosen))
        events = [event(next(words_by_sentence([doc]), [])) for doc in docs]
        labels = [row["label"] for row in chosen]
        scores.append([b_cubed(found, labels) for found in (events, [*map(models[scenario].pooled, events)])])
    for name, (precision, recall, f) in zip(["unpooled", "pooled"], np.mean(scores, axis=0), strict=True):
        print(f"Events against paraphrase sets, {name}: B-cubed P {precision:.3f}, R {recall:.3f}, F {f:.3f}")


def _completed(nlp: Language, model: ScriptModel, steps: list[Doc]) -> Iterator[tuple[bool, bool, bool, bool]]:
    """The text without its first verb is parsed anew, as a fragment would be. Events of a verb alone are left out."""
    frequent: Counter[str] = Counter()
    for message, count in model.counts.items():
        frequent[_lemma(message[0])] += int(count)
    cases = []
    for doc in steps:
        verb = next((word for words in words_by_sentence([doc]) for word in words if word.kind == VERB), None)
        start = 2 if doc.text.startswith("You should") else 0
        rest = [token for token in doc[start:] if verb and token.i != verb.token]
        if verb and any(token.is_alpha for token in rest):
            cases.append(("".join(token.text_with_ws for token in rest).strip(), verb.text))
    for doc, true in nlp.pipe(cases, as_tuples=True):
        found = sentences(doc)
        words = [word.text for sentence in found for word in model.resolve(sentence.words)]
        verbs = [each.omitted[0] for each in model.complete(words, 3, particles=english.particles(doc[:]))]
        usual = [verb for verb, _ in frequent.most_common(3)]
        yield true in verbs, _lemma(true) in map(_lemma, verbs), _lemma(true) in usual, model.is_fragment(found[0])


def _lemma(verb: str) -> str:
    return verb.partition("_")[0]


def b_cubed(found: Sequence[Hashable], labels: Sequence[str]) -> tuple[float, float, float]:
    pairs, clusters, classes = Counter(zip(found, labels, strict=True)), Counter(found), Counter(labels)
    precision = sum(count**2 / clusters[cluster] for (cluster, _), count in pairs.items()) / len(labels)
    recall = sum(count**2 / classes[label] for (_, label), count in pairs.items()) / len(labels)
    return precision, recall, 2 * precision * recall / (precision + recall)


if __name__ == "__main__":
    run(main)
