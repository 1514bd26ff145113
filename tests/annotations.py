"""All that the three components put on a Doc, as JSON values that can be compared."""

import json
import subprocess
import sys
from pathlib import Path

import spacy

COMPONENTS = ["verb_predicate", "idiom_cohesion", "fragment_surprisal"]
MEASURES = ["message_word", "unigram_surprisal", "context_surprisal", "surprisal_reduction", "surprisal_match"]


def pipeline(name="en_core_web_sm", components=COMPONENTS):
    nlp = spacy.load(name)
    for component in components:
        nlp.add_pipe(component)
    return nlp


def in_a_new_process(code, *arguments):
    """What the code prints, as JSON. It has spaCy and `annotations`, and has imported nothing of ours."""
    preamble = "import json, sys, spacy\nfrom tests.annotations import *\n"
    command = [sys.executable, "-c", preamble + code, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1])
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def annotations(where):
    """Of a Doc or Span, without positions, so that a part compares with its copy elsewhere. NaN is refused."""
    found = {
        "predicates": [
            {name: value for name, value in predicate.to_dict().items() if not name.endswith("_start")}
            for predicate in where._.predicates
        ],
        "idioms": [
            [use.span.text, use.idiom, use.label, round(use.p_literal, 3), round(use.delta, 3), use.ties]
            + [list(use.graph()), use.meaning, use.register, use.polarity, use.synset]
            for use in where._.idioms
        ],
        "referents": [[token.text, token._.referent.text] for token in where if token._.referent],
        "words": [[token._.get(name) for name in MEASURES] for token in where if token._.message_word],
        "sentences": [[sentence._.is_fragment, sentence._.completions] for sentence in where.sents],
    }
    return json.loads(json.dumps(found, allow_nan=False))
