"""The components, their attributes and the vectorizer, as shares of en_core_web_sm's time on the same texts."""

import gc
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from benchmarks.timing import seconds, show
from spacy_verbpred import add_social_text
from spacy_verbpred.features import VerbPredVectorizer

from .texts import BOOK, NEWS, TWEETS

COMPONENTS = ["verb_predicate", "idiom_cohesion", "fragment_surprisal"]
BATCH = 256  # as in en_core_web_sm's config
READ, EVERYTHING = "reading predicates and idioms", "reading every attribute"


def loaded() -> tuple[Language, dict[str, Any]]:
    """The pipeline and, outside it, the components with their tables read."""
    nlp = spacy.load("en_core_web_sm")
    pipes = {name: nlp.create_pipe(name) for name in COMPONENTS}
    for pipe in pipes.values():
        pipe(nlp("They broke the ice at the party."))
    gc.collect()
    return nlp, pipes


def read_everything(docs: Iterable[Doc]) -> None:
    for doc in docs:
        _ = doc._.script, doc._.likely_script, [use.graph() for use in doc._.idioms]
        _ = [(predicate.to_dict(), predicate.vector) for predicate in doc._.predicates]
        for sentence in doc.sents:
            _ = sentence._.predicates, sentence._.idioms, sentence._.is_fragment, sentence._.completions, sentence._.uid
        for values in (token._ for token in doc):
            _ = values.predicate, values.unigram_surprisal, values.context_surprisal, values.surprisal_reduction


def shares(kinds: dict[str, list[str]]) -> None:
    """Two thirds of the texts go through `nlp.pipe`, and the rest through `nlp(text)`. Each is seen once."""
    nlp, pipes = loaded()
    rows = {}
    for kind, texts in kinds.items():
        cut = len(texts) - len(texts) // 3
        rows[f"{kind}, `nlp.pipe`"] = _shares(nlp, pipes, minibatch(texts[:cut], BATCH), lambda f, x: list(f.pipe(x)))
        if texts[cut:]:
            rows[f"{kind}, `nlp(text)`"] = _shares(nlp, pipes, minibatch(texts[cut:], 1), lambda f, x: [f(x[0])])
    show(rows)


def _shares(nlp: Language, pipes: dict[str, Any], batches: Iterable[list[str]], apply: Callable) -> dict[str, str]:
    spent: dict[str, float] = defaultdict(float)
    docs: list[Doc] = []
    base = peer = tokens = predicates = triples = 0.0
    extract = _textacy()
    for batch in batches:
        docs.clear()
        base += seconds(lambda texts: docs.extend(apply(nlp, texts)), batch)
        for name, pipe in pipes.items():
            spent[name] += seconds(apply, pipe, docs)
        spent[READ] += seconds(list, ((doc._.predicates, doc._.idioms) for doc in docs))
        spent[EVERYTHING] += seconds(read_everything, docs)
        tokens += sum(map(len, docs))
        predicates += sum(len(doc._.predicates) for doc in docs)
        if extract:
            found: list[Any] = []
            peer += seconds(found.extend, (triple for doc in docs for triple in extract(doc)))
            triples += len(found)
    spent = {"all three": sum(spent[name] for name in pipes), **spent}
    row = {"pipeline, µs a token": f"{base / tokens * 1e6:.0f}"} | {
        name: f"{s / base:.1%}" for name, s in spent.items()
    }
    return row | ({"against textacy": f"{predicates / spent[COMPONENTS[0]] / (triples / peer):.1f}×"} if peer else {})


def _textacy() -> Callable[[Doc], Iterable[Any]] | None:
    if not find_spec("textacy"):
        return None
    from textacy.extract import subject_verb_object_triples

    return subject_verb_object_triples


def options(kinds: dict[str, list[str]]) -> None:
    nlp, _ = loaded()
    auto: Any = nlp.create_pipe("fragment_surprisal", config={"script": "auto"})
    auto(nlp("Into the pot!"))
    social = add_social_text(spacy.load("en_core_web_sm"))
    rows = {}
    for kind in (TWEETS, NEWS):
        texts, docs = kinds[kind][: len(kinds[kind]) // 3], list[Doc]()
        base = seconds(docs.extend, nlp.pipe(texts))
        rows[kind] = {'`"script": "auto"`': f"{seconds(list, auto.pipe(docs)) / base:.1%}"}
        docs, spent = [social.make_doc(text) for text in texts], 0.0
        for name, pipe in social.pipeline:
            done: list[Doc] = []
            taken = seconds(done.extend, pipe.pipe(docs) if hasattr(pipe, "pipe") else map(pipe, docs))
            docs, spent = done, spent + taken * name.startswith("social_text")
        rows[kind]["social text"] = f"{spent / base:.1%}"
    show(rows)


def vectorizer(kinds: dict[str, list[str]]) -> None:
    nlp, pipes = loaded()
    VerbPredVectorizer().fit(["They broke the ice at the party."])
    rows = {}
    for kind in (TWEETS, NEWS):
        texts, docs = kinds[kind][: len(kinds[kind]) // 3], list[Doc]()
        base = seconds(docs.extend, nlp.pipe(texts))
        for pipe in pipes.values():
            docs = list(pipe.pipe(docs))
        inputs = {"strings": texts, "the same strings again": texts, "annotated Docs": docs}
        rows[kind] = {
            name: f"{seconds(VerbPredVectorizer().fit_transform, x) / base:.1%}" for name, x in inputs.items()
        }
    show(rows)


def growth(kinds: dict[str, list[str]]) -> None:
    """Annotating a Doc and reading every attribute, against the same for a tenth of it."""
    nlp, pipes = loaded()
    texts = {
        BOOK: kinds[BOOK][0][:25_000],
        "no full stop": "the dog chased a cat into the garden and " * 400,
        "conjuncts": "I bought " + "apples, pears, plums, " * 500,
        "one idiom": "He spilled the beans. " * 300,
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
