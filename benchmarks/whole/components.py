"""The components and their attributes, as shares of en_core_web_sm's time on the same texts."""

import gc
import tracemalloc
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from benchmarks.timing import seconds, show
from spacy_verbpred import add_social_text
from spacy_verbpred.storage.pipe import COMPONENTS

from .texts import BOOK, FIRST, NEWS, TWEETS, shortened, turns

PARSE, EVERYTHING = '`method="parse"`', "reading every attribute"


def loaded(first: list[str]) -> tuple[Language, dict[str, Any]]:
    """The pipeline and, outside it, the components with their tables read."""
    nlp = spacy.load("en_core_web_sm")
    pipes = {name: nlp.create_pipe(name) for name in COMPONENTS}
    docs = list(nlp.pipe(first))
    for pipe in pipes.values():
        docs = list(_apply(pipe, docs))
    read_everything(docs)
    gc.collect()
    return nlp, pipes


def read_everything(docs: Iterable[Doc]) -> None:
    for doc in docs:
        _ = doc._.script, doc._.likely_script, [use.graph() for use in doc._.idioms]
        _ = [(predicate.to_dict(), predicate.vector) for predicate in doc._.predicates]
        for sentence in doc.sents:
            _ = sentence._.predicates, sentence._.idioms, sentence._.is_fragment, sentence._.completions, sentence._.uid
        for values in (token._ for token in doc):
            _ = values.predicate, values.referent
            _ = values.unigram_surprisal, values.context_surprisal, values.surprisal_reduction


def shares(kinds: dict[str, list[str]], first: list[str]) -> None:
    nlp, pipes = loaded(first)
    by_rules = nlp.create_pipe("verb_predicate", config={"method": "parse"})
    list(_apply(by_rules, list(nlp.pipe(first))))
    rows = {}
    for row, batches in turns(kinds):
        spent: dict[str, float] = defaultdict(float)
        base = tokens = 0.0
        for batch in batches:
            docs: list[Doc] = []
            base += seconds(docs.extend, _apply(nlp, batch))
            spent[PARSE] += seconds(list, _apply(by_rules, [doc.copy() for doc in docs]))
            for name, pipe in pipes.items():
                spent[f"`{name}`"] += seconds(list, _apply(pipe, docs))
            spent[EVERYTHING] += seconds(read_everything, docs)
            tokens += sum(map(len, docs))
        spent = {"all three": sum(spent[f"`{name}`"] for name in pipes), **spent}
        rows[row] = {"pipeline, µs a token": f"{base / tokens * 1e6:.0f}"}
        rows[row] |= {name: f"{taken / base:.1%}" for name, taken in spent.items()}
    show(rows)


def _apply(pipe: Any, batch: list[Any]) -> Iterable[Doc]:
    """Lazily, so that the work falls within the timing."""
    return pipe.pipe(batch) if len(batch) > 1 and hasattr(pipe, "pipe") else map(pipe, batch)


def social(kinds: dict[str, list[str]]) -> None:
    """The two pipes of `add_social_text`, against the pipeline between them."""
    nlp = add_social_text(spacy.load("en_core_web_sm"))
    nlp(FIRST)
    rows = {}
    for kind in (TWEETS, NEWS):
        docs = [nlp.make_doc(text) for text in shortened(kinds[kind], 0.5)]
        spent = {True: 0.0, False: 0.0}
        for name, pipe in nlp.pipeline:
            done: list[Doc] = []
            spent[name.startswith("social_text")] += seconds(done.extend, _apply(pipe, docs))
            docs = done
        rows[kind] = {"social text": f"{spent[True] / spent[False]:.1%}"}
    show(rows)


def growth(kinds: dict[str, list[str]]) -> None:
    """Annotating a Doc and reading every attribute, against the same for a tenth of it."""
    nlp, pipes = loaded([FIRST])
    texts = {
        BOOK: kinds[BOOK][0][:10_000],
        "names and pronouns": "".join(f"Ann Lee{n} met Tom. She thanked him, and Lee{n} left. " for n in range(100)),
        "no full stop": "the dog chased a cat into the garden and " * 120,
        "conjuncts": "I bought " + "apples, pears, plums, " * 200,
        "one idiom": "He spilled the beans. " * 150,
    }

    def work(doc: Doc) -> None:
        for pipe in pipes.values():
            pipe(doc)
        read_everything([doc])

    def peak(doc: Doc) -> int:
        tracemalloc.start()
        work(doc)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    rows = {}
    for kind, text in texts.items():
        part = nlp(text)
        work(part.copy())
        shorts, long = [part.copy() for _ in range(10)], Doc.from_docs([part] * 10)
        memory = peak(long.copy()) / peak(part.copy())
        gc.collect()
        short = sum(seconds(work, doc) for doc in shorts) / len(shorts)
        shorts.clear()
        gc.collect()
        rows[kind] = {
            "tokens": f"{len(long):,}",
            "time": f"{seconds(work, long) / short:.1f}×",
            "memory": f"{memory:.1f}×",
        }
    show(rows)
