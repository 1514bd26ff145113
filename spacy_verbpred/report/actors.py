"""The report's first table: the main actors, what they do, and the sentences behind each count."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..agency.acts import Act
from ..agency.corpus import Corpus
from ..agency.names import Merge
from ..agency.parts import Part, parts
from ..predicates.predicate import Predicate, predicates_in

ACTORS = 10
SHOWN = {"subject": 5, "others": 3, "object": 2}  # counts in each column of an actor's row
NAMED_SHARE = 0.25  # of the uses of its commonest verb, which a cluster's second verb needs to be named
QUOTES = 50  # behind one count
REACH = 40  # tokens that a quotation shows on each side of its verb


class Count(NamedTuple):
    entity: str
    column: str
    value: str | None  # a cluster's label or another entity; None for the column's total


def quotations(doc: Doc, acts: Sequence[Act]) -> list[list[tuple[str, str | None]]]:
    """Each act's sentence, as pieces of text with their roles."""
    by_verb = {start: list(same) for start, same in groupby(predicates_in(doc), lambda predicate: predicate.start)}
    texts = [token.text_with_ws for token in doc] if acts else []
    return [_quotation(by_verb[act.start], act, texts) for act in acts]


def _quotation(predicates: list[Predicate], act: Act, texts: list[str]) -> list[tuple[str, str | None]]:
    verb, sentence = predicates[0].verb, predicates[0].sentence
    prepositions = {party.preposition for party in act.objects}
    objects = (each.object for each in predicates if each.preposition in prepositions and each.object_type != "clause")
    roles = {token.i: "object" for token in objects if token is not None}
    roles |= {token.i: "subject" for each in predicates if (token := each.subject) is not None} | {verb.i: "verb"}
    start, end = max(sentence.start, verb.i - REACH), min(sentence.end, verb.i + REACH)
    pieces = [("".join(texts[i] for i in run), role) for role, run in groupby(range(start, end), roles.get)]
    return [("… ", None)] * (start > sentence.start) + pieces + [("…", None)] * (end < sentence.end)


def main_actors(corpus: Corpus) -> dict[str, Any]:
    """The corpus holds, with each text, its captions and its quotations."""
    merges = corpus.merges()
    verbs = _verbs(corpus, merges)
    totals = {count: counted.total() for count, counted in verbs.items()}
    ranked = sorted(totals, key=lambda count: (-totals[count], count.entity, count.value or ""))
    main = [count.entity for count in ranked if count[1:] == ("subject", None)][:ACTORS]

    columns: dict[str, defaultdict[str, list[Count]]] = {entity: defaultdict(list) for entity in main}
    for count in ranked:
        if count.entity in columns and count.value is not None:
            columns[count.entity][count.column].append(count)
    numbers: dict[Count, int] = {}

    def button(count: Count) -> dict[str, Any]:
        most = verbs[count].most_common(2)
        commonest = [verb for verb, uses in most if uses >= NAMED_SHARE * most[0][1]]
        number = numbers.setdefault(count, len(numbers))
        return count._asdict() | {"number": number, "total": totals.get(count, 0), "verbs": commonest}

    rows = [
        {
            "entity": entity,
            "spellings": [spelling for spelling, merge in merges.items() if merge.entity == entity != spelling],
            "totals": {role: button(Count(entity, role, None)) for role in ("subject", "object")},
            **{name: list(map(button, columns[entity][name][:most])) for name, most in SHOWN.items()},
        }
        for entity in main
    ]
    return {"rows": rows, "quotes": list(_quotes(corpus, merges, numbers, totals))}


def _verbs(corpus: Corpus, merges: dict[str, Merge]) -> defaultdict[Count, Counter[str]]:
    """The verbs behind each count."""
    verbs: defaultdict[Count, Counter[str]] = defaultdict(Counter)
    for text, _, _ in corpus:
        for part in (part for act in text.acts for part in parts(act, merges)):
            for count in _counts(part):
                verbs[count][part.verb] += 1
    return verbs


def _counts(part: Part) -> list[Count]:
    others = part.others if part.role == "subject" else []
    own = [Count(part.entity, part.role, value) for value in (None, part.label)]
    return own + [Count(part.entity, "others", other) for other in others]


def _quotes(
    corpus: Corpus, merges: dict[str, Merge], numbers: dict[Count, int], totals: dict[Count, int]
) -> Iterator[dict[str, Any]]:
    """Each with the counts that show it. A large count shows an even sample of the whole corpus."""
    seen = Counter[Count]()
    for position, (text, _, (captions, quoted)) in enumerate(corpus, 1):
        for act, pieces in zip(text.acts, quoted, strict=True):
            counts = [count for part in parts(act, merges) for count in _counts(part) if count in numbers]
            sampled = [numbers[count] for count in counts if seen[count] * QUOTES % totals[count] < QUOTES]
            seen.update(counts)
            if sampled:
                yield {"counts": sampled, "text": position, "captions": captions, "pieces": pieces}
