"""Running a causal Hugging Face model over word pieces: in batches of like length, with a story encoded once."""

import copy
import inspect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import torch
from thinc.util import get_torch_default_device
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from transformers.models.auto.modeling_auto import MODEL_FOR_MASKED_LM_MAPPING_NAMES

from ..errors import InputError

LONGEST_WINDOW = 2048
BATCH_PIECES = 512
BATCH_STORY_PIECES = 8192  # each row of a batch has its own copy of the story's keys and values
STORIES = 8


class Slots(NamedTuple):
    """Bits after each number of a text's pieces: of its next piece, of a new word, and of anything but a new word."""

    piece: np.ndarray
    boundary: np.ndarray
    inside: np.ndarray


class _Window(NamedTuple):
    text: int
    start: int
    first_new: int
    end: int


@lru_cache(maxsize=2)
def load(name: str) -> "CausalModel":
    try:
        config = AutoConfig.from_pretrained(name)
        if config.model_type in MODEL_FOR_MASKED_LM_MAPPING_NAMES and not getattr(config, "is_decoder", False):
            raise ValueError("it is a masked model, which sees the words that it should predict")
        return CausalModel(AutoModelForCausalLM.from_pretrained(name).float(), AutoTokenizer.from_pretrained(name))
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise InputError(
            f'Can\'t load {name!r} as a causal language model: {cause}. Try "distilbert/distilgpt2".'
        ) from error


class CausalModel:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self.device = get_torch_default_device()
        self.model, self.tokenizer = model.to(self.device).eval(), tokenizer
        self.start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
        if self.start is None:
            raise ValueError("it has no start token to score the first word after")
        self.window = min(getattr(model.config, "max_position_embeddings", LONGEST_WINDOW), LONGEST_WINDOW)
        # transformers has had two names for this argument.
        self.cache_name = "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"
        self.head = model.get_output_embeddings()
        self.opens_word = np.zeros(len(self.head.weight), bool)
        self.opens_word[[index for piece, index in tokenizer.get_vocab().items() if piece[:1] in "Ġ▁ "]] = True
        is_end = np.arange(len(self.opens_word)) == tokenizer.eos_token_id
        groups = np.stack([np.ones_like(is_end), self.opens_word | is_end, ~self.opens_word], axis=1)
        self.groups = torch.tensor(groups, dtype=torch.float32, device=self.device)
        self.story = lru_cache(maxsize=STORIES)(self._encode_story)

    def encode(self, texts: list[str]) -> tuple[list[list[int]], list[list[tuple[int, int]]]]:
        """Each text's pieces and their characters. A text that spells a special token stays text."""
        encoded = self.tokenizer(
            texts, add_special_tokens=False, return_offsets_mapping=True, split_special_tokens=True, verbose=False
        )
        return encoded["input_ids"], encoded["offset_mapping"]

    @torch.inference_mode()
    def run(self, texts: Sequence[list[int]], story: str, *, to_the_end: bool) -> list[Slots]:
        """`to_the_end` adds the slot after the last piece."""
        cache, cached, lead = self.story(story)
        room = self.window - cached - len(lead) + 1
        results = [np.zeros((3, len(ids) + to_the_end)) for ids in texts]
        windows = [window for text, found in enumerate(results) for window in _windows(text, found.shape[1], room)]
        for batch in _batches(windows, most_rows=BATCH_STORY_PIECES // (cached + 1)):
            rows = [[*lead, *texts[text][start : end - 1]] for text, start, _, end in batch]
            inputs = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
            wanted = torch.zeros_like(inputs, dtype=torch.bool)
            targets: list[int] = []
            for row, (text, start, first_new, end) in enumerate(batch):
                wanted[row, len(lead) - 1 + first_new - start : len(rows[row])] = True
                targets += [*texts[text][first_new:end], self.start][: end - first_new]
            bits = self._bits(inputs.to(self.device), wanted.to(self.device), targets, cache)
            for (text, _, first_new, end), part in zip(batch, bits.split(wanted.sum(1).tolist(), 1), strict=True):
                results[text][:, first_new:end] = part.numpy()
        return [Slots(*found) for found in results]

    def _bits(self, inputs: torch.Tensor, wanted: torch.Tensor, targets: list[int], cache: Any) -> torch.Tensor:
        # Padding follows the text, so it needs no mask. The output layer is the costliest: it gets wanted places only.
        with self.head.register_forward_pre_hook(lambda _, arguments: arguments[0][wanted][None]):
            if cache is None:
                logits = self.model(inputs, use_cache=False).logits[0]
            else:
                cache = copy.deepcopy(cache)
                cache.reorder_cache(torch.zeros(len(inputs), dtype=torch.long))
                logits = self.model(inputs, use_cache=True, **{self.cache_name: cache}).logits[0]
        logits -= logits.amax(dim=1, keepdim=True)
        target = logits[range(len(targets)), targets]
        piece = logits.exp_().sum(dim=1).log() - target  # a sum rounds less than a product with ones
        total, boundary, inside = (logits @ self.groups).clamp(min=1e-38).log().T
        return (torch.stack([piece, total - boundary, total - inside]) / np.log(2)).cpu()

    def _encode_story(self, story: str) -> tuple[Any, int, list[int]]:
        """The story's keys and values, how many pieces they cover, and the pieces that must still lead each text."""
        pieces = [self.start, *self.encode([story])[0][0]] if story else [self.start]
        if len(pieces) > self.window * 3 // 4:
            raise InputError(f"The story has {len(pieces)} word pieces, where {self.window * 3 // 4} fit. Shorten it.")
        if len(pieces) > 1:
            output = self.model.base_model(torch.tensor([pieces[:-1]], device=self.device), use_cache=True)
            if hasattr(output.get(self.cache_name), "reorder_cache"):
                return output[self.cache_name], len(pieces) - 1, pieces[-1:]
        return None, 0, pieces


def _windows(text: int, slots: int, room: int) -> Iterator[_Window]:
    """After the first window, each looks back over half its length."""
    done = 0
    while done < slots:
        start = max(0, done - room // 2)
        end = min(slots, start + room)
        yield _Window(text, start, done, end)
        done = end


def _batches(windows: list[_Window], most_rows: int) -> Iterator[list[_Window]]:
    batch: list[_Window] = []
    for window in sorted(windows, key=lambda window: window.end - window.start):
        if batch and ((len(batch) + 1) * (window.end - window.start) > BATCH_PIECES or len(batch) == most_rows):
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch
