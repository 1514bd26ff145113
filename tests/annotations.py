"""All that the three components put on a Doc, as JSON values that can be compared."""

import json

import spacy

COMPONENTS = ["verb_predicate", "idiom_cohesion", "fragment_surprisal"]
MEASURES = ["message_word", "unigram_surprisal", "context_surprisal", "surprisal_reduction", "surprisal_match"]


def pipeline(name="en_core_web_sm", components=COMPONENTS):
    nlp = spacy.load(name)
    for component in components:
        nlp.add_pipe(component)
    return nlp


def annotations(where):
    """Of a Doc or Span, without positions, so that a part compares with its copy elsewhere. NaN is refused."""
    found = {
        "predicates": [
            {name: value for name, value in predicate.to_dict().items() if not name.endswith("_start")}
            for predicate in where._.predicates
        ],
        "idioms": [
            [use.span.text, use.idiom, use.label, round(use.p_literal, 3), round(use.delta, 3), use.ties]
            + [list(use.graph())]
            for use in where._.idioms
        ],
        "words": [[token._.get(name) for name in MEASURES] for token in where if token._.message_word],
        "sentences": [[sentence._.is_fragment, sentence._.completions] for sentence in where.sents],
    }
    return json.loads(json.dumps(found, allow_nan=False))
