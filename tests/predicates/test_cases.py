"""Small texts that once went wrong, with model-labelled answers."""

from pathlib import Path

import pytest
import srsly

CASES = list(srsly.read_jsonl(Path(__file__).with_name("cases.jsonl")))
# Where spaCy's small pipeline has the wrong tree, or the answer needs the context.
BEYOND_THE_PARSE = (
    *("THE CARRIER", "No structural", "The girls", "A relief", "The judge", "Cut taxes"),
    *("Maria Lopez met", "The DVD player"),
)
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])


def triple(p):
    return [p.subject and p.subject.text, " ".join(filter(None, [p.lemma, p.preposition])), p.object and p.object.text]


def faults(nlp, case):
    """Each thing that the case asks for, with what was found instead."""
    predicates, types = nlp(case["text"])._.predicates, nlp.get_pipe("verb_predicate").types
    triples = list(map(triple, predicates))
    found = {
        "expect": [one for one in case["expect"] if one in triples],
        "forbid": [one for one in case.get("forbid", []) if one not in triples],
        "denied": [triple(p) for p in predicates if p.negated],
        "negated": sorted({p.lemma for p in predicates if p.negated}),
    }
    wanted = {"expect": case["expect"], "forbid": case.get("forbid", []), "denied": case.get("denied", found["denied"])}
    wanted["negated"] = sorted(case.get("negated", [])) if case["expect"] else found["negated"]
    readers = {
        "modality": lambda p: p.modality,
        "mood": lambda p: p.mood,
        "happened": lambda p: p.p_happened and p.p_happened > 0.5,
        "phrases": lambda p: [str(p.subject_span), str(p.object_span)],
        "entities": lambda p: [p.subject_entity, p.object_entity],
    }
    for name, read in readers.items():
        if name != "happened" or nlp.get_pipe("verb_predicate").method == "encoder":
            wanted[name] = case.get(name, {})
            found[name] = {p.lemma: read(p) for p in reversed(predicates) if p.lemma in wanted[name]}
    typed = {str(getattr(p, role)): getattr(p, f"{role}_type") for p in predicates for role in ("subject", "object")}
    wanted["types"] = case.get("types", {})
    found["types"] = {noun: kind for noun, kind in wanted["types"].items() if types.is_a(typed.get(noun), kind)}
    return {
        name: (wanted[name], triples if name == "expect" else found[name])
        for name in wanted
        if wanted[name] != found[name]
    }


@each_case
def test_the_encoder(encoder_nlp, case):
    assert faults(encoder_nlp, case) == {}


@each_case
def test_the_parse(parse_nlp, case):
    found = faults(parse_nlp, case)
    assert bool(found) == case["text"].startswith(BEYOND_THE_PARSE), found
    assert not {"negated", "denied"} & set(found)
