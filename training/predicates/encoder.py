"""Contextual vectors from a transformer, through spacy-transformers."""

from collections.abc import Sequence

import numpy as np
import spacy
import torch
from spacy.tokens import Doc
from spacy_transformers.layers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans

BATCH = 128


class Encoder:
    def __init__(self, name: str) -> None:
        spacy.prefer_gpu()
        self.vocab = spacy.blank("en").vocab
        self.model = TransformerModel(name, get_doc_spans, {"use_fast": True})
        self.model.initialize()

    def __call__(self, passages: Sequence[list[str]], targets: Sequence[int | None]) -> np.ndarray:
        """For each passage, the mean over the pieces of its target word, or of all its words if that is None."""
        vectors = np.zeros((len(passages), self.model.get_dim("nO")), dtype=np.float16)
        # Passages of one length need no padding.
        order = np.argsort([len(self.model.tokenizer.tokenize(" ".join(words))) for words in passages], kind="stable")
        for start in range(0, len(order), BATCH):
            numbers = order[start : start + BATCH]
            with torch.inference_mode():
                batch = self.model.predict([Doc(self.vocab, words=passages[i]) for i in numbers])
            states = batch.model_output.last_hidden_state.flatten(0, 1).cpu().numpy()
            ends = np.concatenate([[0], batch.align.lengths.cumsum()])
            first = 0
            for i in numbers:
                length, target = len(passages[i]), targets[i]
                begin, end = (first, first + length) if target is None else (first + target, first + target + 1)
                pieces = batch.align.dataXd[ends[begin] : ends[end]].ravel()
                vectors[i] = states[pieces].mean(axis=0) if len(pieces) else 0
                first += length
        return vectors
