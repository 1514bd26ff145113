"""The report: a summary of all the texts, and the first of them in full."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.tokens import Doc

from ..agency.acts import Account, account
from ..agency.corpus import Corpus
from ..agency.corrections import Merges, read_merges
from ..errors import InputError
from ..fragments.attributes import is_fragment
from ..idioms.idiom import idioms as idioms_in
from ..predicates.predicate import RECORDS, predicates_in
from ..rows import sentences
from ..storage import records
from .actors import main_actors, quotations
from .page import Page, render
from .sentences import HOTTEST, shown

COMMONEST = 8
PAGE_TOKENS = 50_000  # a browser slows down beyond this many marked words


def render_report(
    docs: Doc | Iterable[Doc], *, title: str = "Report", show: int = 200, merges: Merges | None = None
) -> Page:
    """A page about annotated Docs, which a notebook displays. It counts all, and shows the first `show`."""
    docs = [docs] if isinstance(docs, Doc) else docs
    return page((entry(doc, number < show) for number, doc in enumerate(docs)), title, read_merges(merges))


def entry(doc: Doc, in_full: bool, captions: Sequence[tuple[str, str]] = ()) -> dict[str, Any]:
    """What the page needs of a Doc, as JSON values."""
    if not isinstance(doc, Doc):
        raise InputError(f"A report takes Docs, not {type(doc).__name__}. Pass it nlp.pipe(texts).")
    if not (doc.has_annotation("DEP") or records.written(doc, RECORDS)):
        raise InputError("A report takes Docs that a pipeline has annotated, and this one isn't parsed.")
    predicates, uses = predicates_in(doc), idioms_in(doc)
    # A verb with several objects is one use of its cluster.
    verbs = {predicate.start: predicate for predicate in reversed(predicates)}.values()
    said = account(doc)
    return {
        "account": said,
        "quotations": quotations(doc, said.acts),
        "captions": captions,
        "totals": {
            "texts": 1,
            "words": said.words,
            "predicates": len(predicates),
            "idioms": len(uses),
            "fragments": sum(map(is_fragment, sentences(doc))),
        },
        "verbs": [(verb.cluster, verb.label, verb.lemma) for verb in verbs if verb.label],
        "idioms": [(use.idiom, use.meaning or "", use.label) for use in uses],
        "text": shown(doc) if in_full else None,
    }


def page(entries: Iterable[dict[str, Any]], title: str, merges: dict[str, str]) -> Page:
    totals = Counter(dict.fromkeys(["texts", "words", "predicates", "idioms", "fragments"], 0))
    clusters: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    idioms: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    texts, tokens = [], 0
    with Corpus(merges) as corpus:
        for found in entries:
            corpus.add(Account.from_json(found["account"]), extra=(found["captions"], found["quotations"]))
            totals.update(found["totals"])
            for cluster, label, lemma in found["verbs"]:
                clusters[cluster, label][lemma] += 1
            for idiom, meaning, label in found["idioms"]:
                idioms[idiom, meaning][label] += 1
            if found["text"] and tokens < PAGE_TOKENS:
                texts.append(found["text"] | {"captions": found["captions"]})
                tokens += found["text"]["tokens"]
        actors = main_actors(corpus)
    commonest = {"clusters": _commonest(clusters), "idioms": _commonest(idioms)}
    return render("report", title=title, totals=totals, actors=actors, texts=texts, hottest=HOTTEST, **commonest)


def _commonest(groups: dict[Any, Counter[str]]) -> list[tuple[Any, Counter[str]]]:
    return sorted(groups.items(), key=lambda group: (-group[1].total(), group[0]))[:COMMONEST]
