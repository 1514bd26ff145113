"""What `check-install` runs in a clean environment: the components, the vectorizer and the command line."""

import csv
import subprocess
import sys
from importlib.metadata import files
from importlib.util import find_spec
from pathlib import Path

import spacy
from spacy.cli.package import get_third_party_dependencies

import spacy_verbpred
from spacy_verbpred.features import VerbPredVectorizer

TEXT = "The team beat its rivals. Then the coach spilled the beans about the plan. Who broke the window? My brother."

assert Path(spacy_verbpred.__file__).is_relative_to(sys.prefix), "the checkout was imported, not the installed package"
assert not find_spec("torch"), "the core dependencies brought torch"
assert {"NOTICE.md", "WordNet.txt"} <= {file.name for file in files("spacy-verbpred")}, "the notices are missing"

nlp = spacy.load("en_core_web_sm")
for name in ("verb_predicate", "idiom_cohesion", "fragment_surprisal"):
    nlp.add_pipe(name)
doc = nlp(TEXT)
assert doc._.predicates[0].lemma == "beat" and doc._.predicates[0].vector.any()
assert [use.idiom for use in doc._.idioms] == ["spill the beans"] and doc._.idioms[0].graph()
assert doc[1]._.context_surprisal > 0 and doc[-2].sent._.completions
assert "verbpred" in str(get_third_party_dependencies(nlp.config)), "`spacy package` would not require us"
assert VerbPredVectorizer().fit_transform([TEXT, "i luv it"]).nnz

Path("posts.txt").write_text(TEXT, encoding="utf-8")
Path("posts.csv").unlink(missing_ok=True)
subprocess.run(["spacy-verbpred", "annotate", "posts.txt", "-o", "posts.csv"], check=True)
assert next(csv.DictReader(Path("posts.csv").read_text(encoding="utf-8-sig").splitlines()))

for name, config in {"idiom_cohesion": {"method": "transformer"}, "fragment_surprisal": {"lm": "any"}}.items():
    try:
        nlp.create_pipe(name, config=config)(doc)
    except spacy_verbpred.InputError as error:
        assert 'pip install ".[transformers]"' in str(error), error
    else:
        raise AssertionError(f"{name} with {config} ran without its extra")
