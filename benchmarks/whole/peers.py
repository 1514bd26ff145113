"""`verb_predicate` on a blank pipeline against other ways to predicates, from raw text to results."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from benchmarks.timing import seconds, show

from .texts import shortened, turns

Work = Callable[[list[str]], object]
TOKENIZER = "sentence-transformers/all-MiniLM-L6-v2"  # it has BERT's word pieces
WINDOW, WINDOWS_A_BATCH = 128, 16


def against_textacy(kinds: dict[str, list[str]], first: list[str]) -> None:
    if not find_spec("textacy"):
        print("Skipped, because textacy isn't installed. `make speed` adds it.")
        return
    from textacy.extract import subject_verb_object_triples

    _race(kinds, first, {"textacy": _through(spacy.load("en_core_web_sm"), subject_verb_object_triples)})


def against_transformers(kinds: dict[str, list[str]], first: list[str]) -> None:
    """On a tenth of the words, because these are slow."""
    import torch

    torch.set_num_threads(1)
    peers = {"one BERT-base pass": _bert()}
    if find_spec("en_core_web_trf"):
        nlp = spacy.load("en_core_web_trf")
        nlp.add_pipe("verb_predicate", config={"method": "parse"})
        peers['`"parse"` on `en_core_web_trf`'] = _through(nlp, _predicates)
    else:
        print("en_core_web_trf is left out, because it isn't installed.\n")
    _race({kind: shortened(texts, 0.1) for kind, texts in kinds.items()}, first, peers)


def _race(kinds: dict[str, list[str]], first: list[str], peers: Mapping[str, Work]) -> None:
    """They take turns on each batch, so that a slow spell of the machine falls on all."""
    nlp = spacy.blank("en")
    nlp.add_pipe("verb_predicate")
    runners = {"ours": _through(nlp, _predicates), **peers}
    for work in runners.values():
        work(first)
    rows = {}
    for row, batches in turns(kinds):
        spent: dict[str, float] = defaultdict(float)
        for batch in batches:
            for name, work in runners.items():
                spent[name] += seconds(work, batch)
        words = sum(len(text.split()) for batch in batches for text in batch)
        rows[row] = {"our words a second": f"{words / spent['ours']:,.0f}"}
        rows[row] |= {f"against {name}": f"{spent[name] / spent['ours']:.2f}×" for name in peers}
    show(rows)


def _predicates(doc: Doc) -> Iterable[Any]:
    return doc._.predicates


def _through(nlp: Language, extract: Callable[[Doc], Iterable[Any]]) -> Work:
    return lambda texts: [list(extract(doc)) for doc in (nlp.pipe(texts) if len(texts) > 1 else [nlp(texts[0])])]


def _bert() -> Work:
    """Untrained, which takes the same time. Windows of like length share a batch, so that little is padding."""
    import torch
    from transformers import AutoTokenizer, BertConfig, BertModel

    tokenizer: Any = AutoTokenizer.from_pretrained(TOKENIZER)
    model = BertModel(BertConfig()).eval()

    @torch.inference_mode()
    def work(texts: list[str]) -> None:
        windows = tokenizer(texts, truncation=True, max_length=WINDOW, return_overflowing_tokens=True)["input_ids"]
        for batch in minibatch(sorted(windows, key=len), WINDOWS_A_BATCH):
            model(**tokenizer.pad({"input_ids": batch}, return_tensors="pt"))

    return work
