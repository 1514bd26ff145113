"""Stand-ins, from spaCy's parse, for the values that a predicate has as None."""

from spacy.tokens import Token

from ..language import words
from ..predicates.predicate import Predicate

# "Managed to sell" and "knows that she sold" both say that something was sold.
IMPLYING = words.word_set("manage begin start continue keep finish happen know realize realise discover admit regret")
SPEAKERS = {"I": words.FIRST_SINGULAR | {"i"}, "we": words.FIRST_PLURAL | {"'s", "’s"}, "you": words.SECOND_PERSON}
LONGEST_NAME = 6


def happened_by_parse(predicate: Predicate) -> bool:
    if predicate.modality is not None and predicate.modality not in IMPLYING:
        return False
    if predicate.mood is not None:
        return predicate.mood == "statement"
    verb = predicate.verb
    is_command_or_purpose = verb.tag_ == "VB" and predicate.modality is None and predicate.subject is None
    return not is_command_or_purpose and "?" not in verb.sent[-2:].text


def entity_by_parse(head: Token | None) -> str | None:
    if head is None:
        return None
    if head.pos_ == "NOUN":
        return head.lemma_.lower()
    if head.pos_ != "PROPN":
        return next((speaker for speaker, forms in SPEAKERS.items() if head.lower_ in forms), None)
    doc, start = head.doc, head.i
    earliest = max(head.i - LONGEST_NAME, 0)
    while start > earliest and doc[start - 1].pos_ == "PROPN" and doc[start - 1].dep_ == "compound":
        start -= 1
    return doc[start : head.i + 1].text
