"""The content words that completions restore in GECOR's ellipses, against those of its full forms."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from spacy_verbpred.fragments.general import GeneralModel
from spacy_verbpred.fragments.messages import message, sentences
from spacy_verbpred.fragments.parsing import PIPELINE, load_pipeline
from spacy_verbpred.fragments.words import NOUN, VERB, split_mark
from training.fragments import data as public
from training.steps import run


def lemmas(words: Sequence[str]) -> set[str]:
    return {split_mark(word)[1] for word in words}


def commonest_verbs(doc: Doc, general: GeneralModel) -> set[str]:
    """A baseline: for any fragment, the verb that most often governs its first noun."""
    found = set()
    for sentence in sentences(doc):
        first = next((word for word in sentence.words if word.kind in (VERB, NOUN)), None)
        index = general.ids.get(first.text) if sentence.is_fragment and first and first.kind == NOUN else None
        if index is not None and general.verb_counts[index][0]:
            found.add(general.words[general.verbs[index][0]])
    return found


def main(data: Path = Path("data"), dev: bool = False) -> None:
    """Scores the odd dialogues. The even ones were open to view while the rules were written, and --dev scores them."""
    nlp = load_pipeline(PIPELINE)
    pipe: Any = nlp.create_pipe("fragment_surprisal")
    turns = [turn for turn in public.read(data, "gecor") if turn["text"] == turn["ellipsis"] and turn["context"]]
    turns = [turn for turn in turns if turn["dialogue"] % 2 != dev]
    docs, fulls = (list(nlp.pipe(turn[name] for turn in turns)) for name in ("text", "full"))
    questions = list(nlp.pipe(turn["context"][-1].strip() for turn in turns))
    for doc, question in zip(docs, questions, strict=True):
        doc._.story = question.text
    restored = {
        "from the turn before": [
            lemmas([word for sentence in doc.sents for first in sentence._.completions[:1] for word in first.omitted])
            for doc in pipe.pipe(docs)
        ],
        "the commonest verb": [commonest_verbs(doc, pipe.general) for doc in docs],
        "copying the last sentence": [lemmas(message(list(question.sents)[-1])) for question in questions],
    }
    said = [lemmas(message(doc)) for doc in docs]
    truth = [lemmas(message(full)) - own for full, own in zip(fulls, said, strict=True)]
    verbless = [i for i, doc in enumerate(docs) if sentences(doc)[0].is_fragment and len(list(doc.sents)) == 1]
    for title, chosen in {"All ellipses": range(len(docs)), "Turns that are one fragment": verbless}.items():
        print(f"{title}: {len(chosen)}")
        for name, found in restored.items():
            right = sum(len((found[i] - said[i]) & truth[i]) for i in chosen)
            offered, wanted = sum(len(found[i] - said[i]) for i in chosen), sum(len(truth[i]) for i in chosen)
            scores = right / max(offered, 1), right / wanted, 2 * right / (offered + wanted)
            print("  {}: precision {:.3f}, recall {:.3f}, F {:.3f}".format(name, *scores))


if __name__ == "__main__":
    run(main)
