"""Subjects and objects of verbs against gold trees, from raw text, beside textacy.

python -m benchmarks.predicates.arguments --data DIR
"""

from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token

from spacy_verbpred.language.words import RELATIVES, word_set
from training import steps

from .methods import is_held_out, pipeline
from .treebank import Word, sentences

TREEBANKS = {
    "EWT": "verbs/en_ewt-ud-dev.conllu.gz",
    "GUM": "context/gum-dev.conllu.gz",
    "Tweebank": "verbs/tweebank-dev.conllu.gz",
}
ROLES = {"nsubj": "subject", "nsubj:xsubj": "subject", "obl:agent": "subject", "obj": "object", "iobj": "object"}
ROLES |= {"nsubj:pass": "object", "nsubj:pass:xsubj": "object"}
# Universal Dependencies calls these complements or clauses, so they are left out on both sides.
NOT_NOMINAL = {"attr", "acomp", "oprd", "ccomp", "xcomp", "csubj", "csubjpass", "csubj:pass"}
PASSIVE_HELPERS = word_set("be am is are was were been being 'm 're m get gets got getting")

Found = Iterator[tuple[Token, str, Token]]
Pairs = set[tuple[int, str, int]]


def ours(doc: Doc) -> Found:
    for predicate in doc._.predicates:
        verb, subject, target = predicate.verb, predicate.subject, predicate.object
        if subject is not None and predicate.subject_type != "clause":
            yield verb, "subject", subject
        if target is not None and predicate.object_type != "clause":
            before = doc[: predicate.object_span.start][-1:].text.lower()
            is_recipient = predicate.preposition == "to" and before != "to" and not _has_a_to(verb, target)
            if predicate.preposition is None or is_recipient:
                yield verb, "object", target


def _has_a_to(verb: Token, target: Token) -> bool:
    """Between the verb and a later conjunct, or stranded after the verb."""
    return any(token.lower_ == "to" for token in verb.doc[verb.i : max(target.i, verb.i + 2)])


def textacy(doc: Doc) -> Found:
    from textacy.extract import subject_verb_object_triples

    for subjects, verbs, objects in subject_verb_object_triples(doc):
        verb = next((token for token in verbs if token.dep_ not in ("aux", "auxpass", "neg")), verbs[-1])
        passive = any(token.dep_ == "nsubjpass" for token in subjects)
        for tokens, role in zip((subjects, objects), ("object", "subject")[:: 1 if passive else -1], strict=True):
            heads = (token for token in tokens if token.head not in tokens or token.dep_ == "conj")
            yield from ((verb, role, token) for token in heads if token.dep_ not in NOT_NOMINAL)


def gold_pairs(words: list[Word]) -> Pairs:
    """With conjuncts, and with the antecedents of relative pronouns, which basic trees leave to the reader."""
    pairs = set()
    for i, word in enumerate(words):
        for head, relation in word.edges:
            if relation in ROLES and words[head].pos == "VERB":
                is_relative = (
                    word.columns[1].lower() in RELATIVES and words[head].relation.startswith("acl") and i < head
                )
                first = words[head].head if is_relative else i
                conjuncts = [j for j, other in enumerate(words) if (other.head, other.relation) == (i, "conj")]
                nominal = [j for j in conjuncts if words[j].pos != "VERB"]
                pairs |= {(head, ROLES[relation], j) for j in [first, *nominal]}
    return pairs


def mark_passives(words: list[Word]) -> None:
    """Tweebank doesn't tell passives apart: here they are the verbs after "be" or "get" that aren't in -ing."""
    helped = {word.head for word in words if word.relation == "aux" and word.columns[1].lower() in PASSIVE_HELPERS}
    passives = {verb for verb in helped if not words[verb].columns[1].lower().endswith(("ing", "in", "gon", "gonna"))}
    after_by = {word.head for word in words if word.relation == "case" and word.columns[1].lower() == "by"}
    for i, word in enumerate(words):
        if word.head in passives and word.relation == "nsubj":
            word.edges = [(word.head, "nsubj:pass")]
        elif word.head in passives and word.relation == "obl" and i in after_by:
            word.edges = [(word.head, "obl:agent")]


def found_pairs(words: list[Word], found: Found) -> Pairs:
    """Without those that the trees can't judge: of a copula, with a complement, or with an understood subject."""
    at = {offset: i for i, word in enumerate(words) for offset in range(word.start, word.end + 1)}
    pairs = {(at[verb.idx], role, _phrase_head(words, at[token.idx])) for verb, role, token in found}
    with_subject = {head for word in words for head, relation in word.edges if "subj" in relation}

    def is_judged(verb: int, role: str, argument: int) -> bool:
        if words[verb].pos == "AUX" or any(to == verb and name in NOT_NOMINAL for to, name in words[argument].edges):
            return False
        is_passive = words[verb].columns[4] == "VBN" or "Voice=Pass" in words[verb].columns[5]
        is_borrowed = words[verb].pos == "VERB" and verb not in with_subject and not _is_under(words, argument, verb)
        return not (is_borrowed and (role == "subject" or is_passive))

    return {pair for pair in pairs if is_judged(*pair)}


def score(gold: list[list[Word]], docs: list[Doc], extract: Callable[[Doc], Found]) -> dict[str, float]:
    whole, held_out = PRFScore(), PRFScore()
    for words, doc in zip(gold, docs, strict=True):
        found, wanted = found_pairs(words, extract(doc)), gold_pairs(words)
        for counts in [whole, held_out] if is_held_out(doc.text) else [whole]:
            counts.score_set(found, wanted)
    return {"precision": whole.precision, "recall": whole.recall, "F": whole.fscore, "F, held out": held_out.fscore}


def _is_under(words: list[Word], i: int, head: int) -> bool:
    while i not in (head, -1):
        i = words[i].head
    return i == head


def _phrase_head(words: list[Word], i: int) -> int:
    """The gold trees head "Ann Lee" and "$ 5" by their first word, and spaCy by their last."""
    while words[i].relation.split(":")[0] in ("flat", "fixed", "goeswith") or (
        words[i].relation == "nummod" and words[words[i].head].pos == "SYM"
    ):
        i = words[i].head
    return i


def main(data: Path = Path("data")) -> None:
    pipelines, rows = {method: pipeline(method) for method in ("encoder", "parse")}, {}
    for name, path in TREEBANKS.items():
        texts, gold = map(list, zip(*sentences(steps.labelled(data, path)), strict=True))
        for words in gold if name == "Tweebank" else ():
            mark_passives(words)
        for method, nlp in pipelines.items():
            docs = list(nlp.pipe(texts))
            rows[name, method] = score(gold, docs, ours)
        rows[name, "textacy"] = score(gold, docs, textacy)
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    steps.run(main)
