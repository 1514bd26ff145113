"""Fragment detection against the gold trees of the English Web Treebank."""

import gzip
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_recall_fscore_support
from spacy.tokens import Doc

from spacy_verbpred.fragments.messages import sentences
from spacy_verbpred.fragments.parsing import PIPELINE, load_pipeline
from training.steps import run


def gold(path: Path) -> Iterator[tuple[str, bool]]:
    """Each sentence with a word in it. A whole one's root is an imperative, or has a subject and a finite verb."""
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line for line in lines if line.startswith("# text = ")).removeprefix("# text = ")
        rows = [line.split("\t") for line in lines if line.split("\t")[0].isdigit()]
        root = next(row for row in rows if row[7] == "root")
        children = [row for row in rows if row[6] == root[0]]
        verbs = " ".join(row[5] for row in [root, *(row for row in children if row[7].startswith(("aux", "cop")))])
        has_subject = any(row[7].startswith(("nsubj", "csubj", "expl")) for row in children)
        if any(character.isalnum() for character in text):
            yield text, not ("Mood=Imp" in verbs or (has_subject and "VerbForm=Fin" in verbs))


def main(data: Path = Path("data"), dev: bool = False) -> None:
    """Scores every other sentence. The rules were written with an eye on the rest, which --dev scores."""
    nlp = load_pipeline(PIPELINE)
    texts, truth = zip(*list(gold(data / "verbs" / "en_ewt-ud-dev.conllu.gz"))[not dev :: 2], strict=True)
    docs: list[Doc] = list(nlp.pipe(texts))
    rules = {
        "is_fragment": [all(sentence.is_fragment for sentence in sentences(doc)) for doc in docs],
        "the root is no verb": [all(span.root.pos_ not in ("VERB", "AUX") for span in doc.sents) for doc in docs],
    }
    print(f"{len(texts):,} sentences, {np.mean(truth):.0%} fragments")
    for name, found in rules.items():
        precision, recall, f, _ = precision_recall_fscore_support(truth, found, average="binary")
        print(f"{name}: precision {precision:.3f}, recall {recall:.3f}, F {f:.3f}")


if __name__ == "__main__":
    run(main)
