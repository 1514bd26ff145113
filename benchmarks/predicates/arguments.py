"""Subjects and objects of verbs against gold trees, beside textacy.

python -m benchmarks.predicates.arguments --data DIR
"""

import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

from spacy_verbpred import add_social_text
from training import steps

from .treebank import Word, sentences

ROLES = {"nsubj": "subject", "nsubj:xsubj": "subject", "obl:agent": "subject", "obj": "object", "iobj": "object"}
ROLES |= {"nsubj:pass": "object", "nsubj:pass:xsubj": "object"}
# Universal Dependencies calls these complements or clauses, so they are left out on both sides.
NOT_NOMINAL = {"attr", "acomp", "oprd", "ccomp", "xcomp", "csubj", "csubjpass"}

Found = Iterator[tuple[Token, str, Token]]


def ours(doc: Doc) -> Found:
    for predicate in doc._.predicates:
        verb, subject, target = predicate.verb, predicate.subject, predicate.object
        if subject is not None and not subject.dep_.startswith("csubj"):
            yield verb, "subject", subject
        if target is not None and not (target.dep_ in NOT_NOMINAL and target.head == verb):
            recipient = target.head == verb and target.dep_ in ("dative", "nsubjpass")
            if predicate.preposition is None or recipient:
                yield verb, "object", target


def textacy(doc: Doc) -> Found:
    from textacy.extract import subject_verb_object_triples

    for subjects, verbs, objects in subject_verb_object_triples(doc):
        verb = next((token for token in verbs if token.dep_ not in ("aux", "auxpass", "neg")), verbs[-1])
        passive = any(token.dep_ == "nsubjpass" for token in subjects)
        for tokens, role in zip((subjects, objects), ("object", "subject")[:: 1 if passive else -1], strict=True):
            heads = (token for token in tokens if token.head not in tokens or token.dep_ == "conj")
            yield from ((verb, role, token) for token in heads if token.dep_ not in NOT_NOMINAL)


def score(gold: list[list[Word]], docs: list[Doc], extract: Callable[[Doc], Found]) -> dict[str, float]:
    right = found = wanted = 0
    for words, doc in zip(gold, docs, strict=True):
        at = {offset: i for i, word in enumerate(words) for offset in range(word.start, word.end + 1)}
        expected = {
            (head, ROLES[relation], i)
            for i, word in enumerate(words)
            for head, relation in word.edges
            if relation in ROLES and words[head].pos == "VERB"
        }
        pairs = {(at[verb.idx], role, _phrase_head(words, at[token.idx])) for verb, role, token in extract(doc)}
        pairs = {pair for pair in pairs if words[pair[0]].pos != "AUX"}  # the gold trees give a copula no arguments
        right, found, wanted = right + len(pairs & expected), found + len(pairs), wanted + len(expected)
    return {"recall": right / wanted, "precision": right / found, "gold": wanted}


def _phrase_head(words: list[Word], i: int) -> int:
    """The gold trees head "Ann Lee" and "$ 5" by their first word, and spaCy by their last."""
    while words[i].relation.split(":")[0] in ("flat", "fixed", "goeswith") or (
        words[i].relation == "nummod" and words[words[i].head].pos == "SYM"
    ):
        i = words[i].head
    return i


def as_gold_tokens(nlp: Language, text: str, words: list[Word]) -> Doc:
    spaces = [text[word.end : word.end + 1] == " " for word in words]
    starts: list[bool | int | None] = [i == 0 for i in range(len(words))]
    return Doc(nlp.vocab, words=[text[word.start : word.end] for word in words], spaces=spaces, sent_starts=starts)


def main(data: Path = Path("data"), pipeline: str = "en_core_web_sm") -> None:
    nlp, social = spacy.load(pipeline), add_social_text(spacy.load(pipeline))
    for each in (nlp, social):
        each.add_pipe("verb_predicate")
    rows = {}
    texts, gold = map(list, zip(*sentences(steps.labelled(data, "verbs/en_ewt-ud-dev.conllu.gz")), strict=True))
    docs = list(nlp.pipe(texts))
    rows["EWT, raw text"], rows["EWT, raw text, textacy"] = score(gold, docs, ours), score(gold, docs, textacy)
    unread = [i for i, text in enumerate(texts) if zlib.crc32(text.encode()) % 2]  # no rule was written from these
    rows["EWT, raw text, odd half"] = score([gold[i] for i in unread], [docs[i] for i in unread], ours)
    docs = list(nlp.pipe(as_gold_tokens(nlp, *sentence) for sentence in zip(texts, gold, strict=True)))
    rows["EWT, gold words"], rows["EWT, gold words, textacy"] = score(gold, docs, ours), score(gold, docs, textacy)
    texts, gold = map(list, zip(*sentences(steps.labelled(data, "verbs/tweebank-dev.conllu.gz")), strict=True))
    docs = list(nlp.pipe(texts))
    rows["Tweebank, as typed"], rows["Tweebank, textacy"] = score(gold, docs, ours), score(gold, docs, textacy)
    rows["Tweebank, normalised"] = score(gold, list(social.pipe(texts)), ours)
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    steps.run(main)
