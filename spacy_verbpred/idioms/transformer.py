"""A frozen Hugging Face model, run on the few words around each candidate."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from ..errors import PipelineError

WORDS = 8
# No word or gap counts for more characters than this, so that a snippet stays short in any text.
LONGEST = 40
BATCH = 32
_WORD = re.compile(r"\S*\w\S*")


class Snippet(NamedTuple):
    text: str
    marked: tuple[tuple[int, int], ...]


def snippet(text: str, marked: Sequence[tuple[int, int]]) -> Snippet:
    """Cut the marked character ranges out of a text, with a few words on each side and single spaces."""
    first, last = marked[0][0], marked[-1][1]
    before = [word.start() for word in _WORD.finditer(text, max(0, first - WORDS * LONGEST), first)]
    after = [word.end() for word in _WORD.finditer(text, last, last + WORDS * LONGEST)]
    start, end = min(before[-WORDS:], default=first), max(after[:WORDS], default=last)

    def upto(offset: int) -> str:
        return re.sub(r"\s+", " ", text[start:offset])

    # The leading space makes the first word split into the same pieces as it would inside a sentence.
    return Snippet(" " + upto(end), tuple((len(upto(a)) + 1, len(upto(b)) + 1) for a, b in marked))


class Transformer:
    """The lower layers of a Hugging Face model, on the GPU if spaCy uses one."""

    def __init__(self, name: str, layers: int) -> None:
        try:
            from spacy_transformers.layers import TransformerModel
            from transformers.utils import logging
        except ImportError as error:
            raise PipelineError(
                "The transformer method needs spacy-transformers. In a copy of spacy-verbpred, run: "
                'pip install ".[transformers]"'
            ) from error
        model = TransformerModel(name, list, {}, {"num_hidden_layers": layers})
        # Leaving out the upper layers is deliberate, and would be reported weight by weight.
        verbosity = logging.get_verbosity()
        logging.set_verbosity_error()
        try:
            model.initialize()
        except OSError as error:
            raise PipelineError(f"Can't load the encoder {name!r}: {error}") from error
        finally:
            logging.set_verbosity(verbosity)
        self.tokenizer, self.network = model.tokenizer, model.transformer.eval()

    def __call__(self, snippets: Sequence[Snippet]) -> np.ndarray:
        """The mean vector of each idiom's word pieces. Texts of one length go together, and so need no padding."""
        import torch

        pieces = self.tokenizer([text for text, _ in snippets], return_offsets_mapping=True, truncation=True)
        lengths = np.array([len(ids) for ids in pieces["input_ids"]])
        pooled = np.zeros((len(snippets), self.network.config.hidden_size), np.float32)
        for length in np.unique(lengths):
            for batch in minibatch(np.flatnonzero(lengths == length).tolist(), BATCH):
                ids = torch.tensor([pieces["input_ids"][index] for index in batch], device=self.network.device)
                with torch.inference_mode():
                    states = self.network(input_ids=ids).last_hidden_state.float().cpu().numpy()
                for index, vectors in zip(batch, states, strict=True):
                    starts, ends = np.array(pieces["offset_mapping"][index]).T
                    marked = np.any([(starts < end) & (ends > start) for start, end in snippets[index].marked], axis=0)
                    pooled[index] = vectors[marked].sum(axis=0) / max(int(marked.sum()), 1)
        return pooled
