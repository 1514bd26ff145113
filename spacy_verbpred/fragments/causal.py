"""Running a causal Hugging Face model over word pieces: in batches of like length, with a story encoded once."""

import copy
import inspect
from collections import Counter, defaultdict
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
SHARED_BY = 3  # texts, from which it pays to run their story once and not before each
END_OF_TEXT = "<|endoftext|>"
ANCHOR = "a"


class Pieces(NamedTuple):
    ids: list[int]
    spans: list[tuple[int, int]]  # in characters


class Slots(NamedTuple):
    """Bits after each number of a text's pieces: of its next piece, of a new word, and of anything but a new word."""

    piece: np.ndarray
    boundary: np.ndarray
    inside: np.ndarray


class _Window(NamedTuple):
    text: int  # its number
    start: int
    first_new: int  # the slots before it are only context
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
        self.window = min(getattr(model.config, "max_position_embeddings", LONGEST_WINDOW), LONGEST_WINDOW)
        # transformers has had two names for this argument.
        self.cache_name = "cache" if "cache" in inspect.signature(model.forward).parameters else "past_key_values"
        self.head = model.get_output_embeddings()
        self.size = len(self.head.weight)
        self.start = _start(tokenizer, self.size)
        self.opens_word = np.zeros(self.size, bool)
        openers = [index for piece, index in tokenizer.get_vocab().items() if piece[:1] in "Ġ▁ " and index < self.size]
        self.opens_word[openers] = True
        ends = [tokenizer.eos_token_id, tokenizer.get_vocab().get(END_OF_TEXT)]
        is_end = np.isin(np.arange(self.size), [end for end in ends if end is not None])
        # The columns sum the chances of all pieces, of those that end a word, and of those that don't open one.
        groups = np.stack([np.ones_like(is_end), self.opens_word | is_end, ~self.opens_word], axis=1)
        self.groups = torch.tensor(groups, dtype=torch.float32, device=self.device)
        self.story_pieces = lru_cache(maxsize=1024)(self._story_pieces)
        self.story = lru_cache(maxsize=STORIES)(self._run_story)

    def encode(self, texts: Sequence[str], stories: Sequence[str]) -> list[Pieces]:
        """Each text's pieces as they are after its story and a space, or at the start where it has none."""
        leads = [_lead(text, story) for text, story in zip(texts, stories, strict=True)]
        anchor, *encoded = self._pieces([ANCHOR, *(lead + text for lead, text in zip(leads, texts, strict=True))])
        found = []
        for lead, (ids, spans) in zip(leads, encoded, strict=True):
            first = len(anchor.ids) if lead else 0
            shifted = [(max(0, start - len(lead)), max(0, end - len(lead))) for start, end in spans[first:]]
            found.append(Pieces(ids[first:], shifted))
        return found

    def run(self, texts: Sequence[list[int]], stories: Sequence[str], *, to_the_end: bool) -> list[Slots]:
        """`to_the_end` adds the slot after the last piece."""
        uses, groups = Counter(stories), defaultdict(list)
        for number, (ids, story) in enumerate(zip(texts, stories, strict=True)):
            told = self.story_pieces(story)
            is_inline = len(uses) > 1 and uses[story] < SHARED_BY and len(told) + len(ids) < self.window
            groups["" if is_inline else story].append((number, told if is_inline else [], ids))
        results: dict[int, Slots] = {}
        for story, group in groups.items():
            numbers, leads, own = zip(*group, strict=True)
            results.update(zip(numbers, self._after_story(story, leads, own, to_the_end), strict=True))
        return [results[number] for number in range(len(texts))]

    @torch.inference_mode()
    def _after_story(
        self, story: str, unscored: Sequence[list[int]], scored: Sequence[list[int]], to_the_end: bool
    ) -> list[Slots]:
        cache, cached, lead = self.story(story)
        room = self.window - cached - len(lead) + 1
        texts = [[*before, *ids] for before, ids in zip(unscored, scored, strict=True)]
        results = [np.zeros((3, len(ids) + to_the_end)) for ids in texts]
        windows = [
            window
            for text, found in enumerate(results)
            for window in _windows(text, len(unscored[text]), found.shape[1], room)
        ]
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
        return [Slots(*found[:, len(before) :]) for found, before in zip(results, unscored, strict=True)]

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

    def _pieces(self, texts: list[str]) -> list[Pieces]:
        """A text that spells a special token stays text."""
        encoded = self.tokenizer(
            texts, add_special_tokens=False, return_offsets_mapping=True, split_special_tokens=True, verbose=False
        )
        if (highest := max(max(ids, default=0) for ids in encoded["input_ids"])) >= self.size:
            piece = self.tokenizer.convert_ids_to_tokens(highest)
            raise InputError(
                f"The model has no embedding for {piece!r}. Give it the tokenizer that it was trained with."
            )
        return list(map(Pieces, encoded["input_ids"], encoded["offset_mapping"]))

    def _story_pieces(self, story: str) -> list[int]:
        pieces, most = self._pieces([story])[0].ids if story else [], self.window * 3 // 4 - 1
        if len(pieces) > most:
            raise InputError(f"The story has {len(pieces)} word pieces, where {most} fit. Shorten it.")
        return pieces

    def _run_story(self, story: str) -> tuple[Any, int, list[int]]:
        """The story's keys and values, how many pieces they cover, and the pieces that must still lead each text."""
        pieces = [self.start, *self.story_pieces(story)]
        if len(pieces) > 1:
            output = self.model.base_model(torch.tensor([pieces[:-1]], device=self.device), use_cache=True)
            if hasattr(output.get(self.cache_name), "reorder_cache"):
                return output[self.cache_name], len(pieces) - 1, pieces[-1:]
        return None, 0, pieces


def _lead(text: str, story: str) -> str:
    """Some tokenizers put a space before whatever they are given. A word in front takes that space instead."""
    if text[:1].isspace():
        return ANCHOR
    return f"{ANCHOR} " if text and story else ""


def _start(tokenizer: Any, size: int) -> int:
    """The token that came before plain text in training. A chat model's `bos_token` may be a role marker instead."""
    marked, bare = (tokenizer(ANCHOR, add_special_tokens=marks)["input_ids"][:1] for marks in (True, False))
    opening = marked[0] if marked != bare else None
    vocabulary = tokenizer.get_vocab()
    options = [opening, vocabulary.get(END_OF_TEXT), tokenizer.bos_token_id, tokenizer.eos_token_id]
    start = next((option for option in options if option is not None), None)
    if start is None:
        raise ValueError("it has no start token to score the first word after")
    if start >= size:
        name = tokenizer.convert_ids_to_tokens(start)
        raise ValueError(f"its start token {name!r} has the number {start}, outside its {size} embeddings")
    return start


def _windows(text: int, done: int, slots: int, room: int) -> Iterator[_Window]:
    """After the first window, each looks back over half its length."""
    while done < slots:
        start = 0 if slots <= room else max(0, done - room // 2)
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
