"""What spaCy's users may expect of any component, for all three."""

import gc
import json
import multiprocessing
import pickle
import shutil
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from itertools import permutations
from pathlib import Path

import pytest
import spacy
from spacy.cli import evaluate, package
from spacy.cli._util import app
from spacy.pipeline import Pipe
from spacy.pipeline.functions import merge_entities
from spacy.tokens import Doc, DocBin, Span
from typer.testing import CliRunner

from spacy_verbpred import PipelineError, TableError, add_social_text
from spacy_verbpred.storage.table import Table
from tests.annotations import COMPONENTS, annotations, in_a_new_process, pipeline

TEXTS = [
    "Barack Obama visited New York City last week. Then Mary Smith spilled the beans about her plan.",
    "The children broke the ice on the frozen pond with a stone. Into the pot!",
    "Nobody gave me the book. Who took the book? My brother.",
]
RECORDS = ["predicate_records", "referent_record", "idiom_record", "fragment_word", "fragment_sentence"]
STORED = Path(__file__).parent / "stored/format-1/pipeline"
OTHER_CONFIGS = {
    "verb_predicate": {"table": str(STORED / "verb_predicate/table.zip")},
    "idiom_cohesion": {"table": str(STORED / "idiom_cohesion/idioms.zip")},
    "fragment_surprisal": {"scripts": str(STORED / "fragment_surprisal/scripts.zip"), "script": "soup"},
}
NEEDING_A_PARSE = {"verb_predicate": {"method": "parse"}}
each_component = pytest.mark.parametrize("name", COMPONENTS)


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture(scope="module")
def parser():
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="module")
def blank():
    return pipeline("blank:en", ["verb_predicate"])


@pytest.fixture(scope="module")
def expected(nlp):
    found = [annotations(nlp(text)) for text in TEXTS]
    assert all(found[0].values()) and found[2]["sentences"][-1][1], "the texts must give each component work"
    return found


def annotate(nlp, doc, names=COMPONENTS):
    for name in names:
        doc = nlp.get_pipe(name)(doc)
    return doc


@each_component
def test_each_is_a_pipe_that_says_what_it_needs(nlp, name):
    assert isinstance(nlp.get_pipe(name), Pipe)
    analysis = nlp.analyze_pipes()["summary"][name]
    assert ("token.dep" in analysis["requires"]) == (name != "verb_predicate") and analysis["assigns"]


@pytest.mark.parametrize("order", list(permutations(COMPONENTS)))
def test_any_order(nlp, parser, expected, order):
    assert annotations(annotate(nlp, parser(TEXTS[0]), order)) == expected[0]


def test_pipe_equals_call(nlp, expected):
    found = nlp.pipe(zip(TEXTS, "abc", strict=True), as_tuples=True, batch_size=2)
    assert [(annotations(doc), context) for doc, context in found] == list(zip(expected, "abc", strict=True))


@each_component
def test_one_bad_doc_in_a_batch_loses_no_other(parser, name):
    pipe, failed = parser.create_pipe(name, config=NEEDING_A_PARSE.get(name, {})), []
    pipe.set_error_handler(lambda name, pipe, docs, error: failed.extend(docs))
    docs = [parser(TEXTS[0]), parser.make_doc("Never parsed."), parser(TEXTS[1])]
    assert list(pipe.pipe(docs)) == docs[::2] and failed == [docs[1]]
    assert all(doc.user_data for doc in docs[::2]) and gc.isenabled()


def test_a_batchs_error_is_raised_and_not_retried(nlp, monkeypatch):
    pipe, sizes = nlp.get_pipe("verb_predicate"), []
    monkeypatch.setattr(type(pipe), "predict", lambda self, batch: sizes.append(len(batch)) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        list(nlp.pipe(TEXTS))
    assert sizes == [len(TEXTS)] and gc.isenabled()


def test_predicates_are_the_same_on_a_blank_pipeline(nlp, blank):
    def found(docs):
        return [[predicate.to_dict() for predicate in doc._.predicates] for doc in docs]

    assert found(blank.pipe(TEXTS)) == found(map(blank, TEXTS)) == found(nlp.pipe(TEXTS, disable=["idiom_cohesion"]))
    loaded = spacy.blank("en").from_config(blank.config).from_bytes(blank.to_bytes())
    assert found(loaded.pipe(TEXTS, n_process=2, batch_size=1)) == found(blank.pipe(TEXTS))
    joined = Doc.from_docs(list(blank.pipe(TEXTS)))
    assert [p.sentence.text for p in joined._.predicates] == [
        p.sentence.text for t in TEXTS for p in blank(t)._.predicates
    ]


def test_a_pool_of_threads_survives_a_fork(blank):
    nlp = spacy.blank("en")
    nlp.add_pipe("verb_predicate", config={"threads": 2})
    senses = [[predicate.sense for predicate in nlp(text)._.predicates] for text in TEXTS]
    assert [[p.sense for p in doc._.predicates] for doc in nlp.pipe(TEXTS, n_process=2, batch_size=1)] == senses


def test_a_pickled_pipeline_works_in_a_new_process(tmp_path):
    """As under Spark, whose workers have none of the driver's files."""
    nlp, table = pipeline(), shutil.copy(OTHER_CONFIGS["idiom_cohesion"]["table"], tmp_path / "gone.zip")
    nlp.replace_pipe("idiom_cohesion", "idiom_cohesion", config={"table": str(table)})
    (tmp_path / "pickle").write_bytes(pickle.dumps(add_social_text(nlp)))
    expected = [annotations(doc) for doc in nlp.pipe(TEXTS)]
    table.unlink()
    code = """
import pickle
print(json.dumps(list(map(annotations, pickle.load(open(sys.argv[1], "rb")).pipe(sys.argv[2:])))))
"""
    assert in_a_new_process(code, tmp_path / "pickle", *TEXTS) == expected


def test_the_garbage_collector_is_left_off_if_it_was(nlp):
    gc.disable()
    try:
        nlp(TEXTS[0])
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_what_was_saved_opens_in_a_new_process(nlp, expected, tmp_path):
    nlp.to_disk(tmp_path / "disk")
    (tmp_path / "bytes").write_bytes(nlp.to_bytes())
    DocBin(docs=nlp.pipe(TEXTS), store_user_data=True).to_disk(tmp_path / "docs.spacy")
    package(tmp_path / "disk", tmp_path, name="mine", version="1.0.0", create_sdist=False, create_wheel=False)
    shutil.copy(tmp_path / "en_mine-1.0.0/meta.json", tmp_path / "en_mine-1.0.0/en_mine")  # as its setup.py does
    code = """
from pathlib import Path
from spacy.tokens import DocBin
import spacy_verbpred
spacy_verbpred.register()
folder, texts = Path(sys.argv[1]), sys.argv[2:]
found = {"DocBin": list(map(annotations, DocBin().from_disk(folder / "docs.spacy").get_docs(spacy.blank("en").vocab)))}
sys.path.append(str(folder / "en_mine-1.0.0"))
import en_mine
from_disk = spacy.load(folder / "disk")
from_bytes = spacy.blank("en").from_config(from_disk.config).from_bytes((folder / "bytes").read_bytes())
for name, nlp in {"to_disk": from_disk, "to_bytes": from_bytes, "package": en_mine.load()}.items():
    found[name] = [annotations(nlp(text)) for text in texts]
print(json.dumps(found))
"""
    found = in_a_new_process(code, tmp_path, *TEXTS)
    assert found == dict.fromkeys(["DocBin", "to_disk", "to_bytes", "package"], expected)


@each_component
def test_a_saved_component_without_its_files_says_so(parser, name, tmp_path):
    with pytest.raises(TableError, match="is damaged"):
        parser.create_pipe(name).from_disk(tmp_path)


def test_assemble_and_evaluate(nlp, expected, tmp_path):
    config = spacy.blank("en").config
    config["nlp"]["pipeline"] = nlp.pipe_names
    config["components"] = {
        name: {"factory": name} if name in COMPONENTS else {"source": "en_core_web_sm"} for name in nlp.pipe_names
    }
    config.to_disk(tmp_path / "config.cfg")
    result = CliRunner().invoke(app, ["assemble", str(tmp_path / "config.cfg"), str(tmp_path / "assembled")])
    assert result.exit_code == 0, result.output
    assert annotations(spacy.load(tmp_path / "assembled")(TEXTS[0])) == expected[0]

    gold = list(nlp.pipe(TEXTS))
    gold[2].spans["idioms"] = [Span(gold[2], 3, 7, "figurative")]  # which no component finds
    DocBin(docs=gold, store_user_data=True).to_disk(tmp_path / "gold.spacy")
    scores = evaluate(str(tmp_path / "assembled"), tmp_path / "gold.spacy", tmp_path / "scores.json")
    assert (scores["idioms_p"], scores["idioms_r"]) == (1, pytest.approx(2 / 3))
    assert scores["script_acc"] is not None


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_two_processes(nlp, expected, method, monkeypatch):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    assert [annotations(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=1)] == expected


def test_components_pickle_before_and_after_use(parser, expected):
    pipes = [parser.create_pipe(name) for name in COMPONENTS]
    for _ in range(2):
        pipes, doc = pickle.loads(pickle.dumps(pipes)), parser(TEXTS[1])
        for pipe in pipes:
            pipe(doc)
        assert annotations(doc) == expected[1]


def test_social_text_is_saved_and_sent_to_other_processes(tmp_path):
    nlp, posts = add_social_text(pipeline()), ["@sam i luv u sooo much :) #happy", "dont wanna spill the beans lol"]
    found = [annotations(nlp(post)) for post in posts]
    assert found[0]["predicates"][0]["lemma"] == "love"
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert [annotations(doc) for doc in loaded.pipe(posts, n_process=2, batch_size=1)] == found
    assert pickle.loads(pickle.dumps(loaded.get_pipe("social_text"))).to_bytes() == nlp.pipeline[0][1].to_bytes()
    with loaded.select_pipes(enable=["social_text", "social_text_restore"]):
        assert loaded(posts[0]).text == posts[0]


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: doc.copy(),
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json(RECORDS), allow_nan=False))),
        lambda doc: doc[:].as_doc(copy_user_data=True),
    ],
    ids=["copy", "to_bytes", "to_json", "as_doc"],
)
def test_a_copy_of_a_doc_is_whole(nlp, expected, copy):
    assert [annotations(copy(nlp(text))) for text in TEXTS] == expected


def test_from_docs(nlp, expected):
    joined = annotations(Doc.from_docs(list(nlp.pipe(TEXTS))))
    assert joined == {kind: [item for found in expected for item in found[kind]] for kind in joined}


def test_as_doc_keeps_a_sentence_and_nothing_else(nlp):
    for sentence in (sentence for doc in nlp.pipe(TEXTS) for sentence in doc.sents):
        assert annotations(sentence.as_doc(copy_user_data=True)) == annotations(sentence)


def test_as_doc_drops_what_it_cuts_off(nlp):
    doc = nlp("Mary Smith spilled the beans.")
    part = doc[2:4].as_doc(copy_user_data=True)
    assert [(p.subject, p.verb.text, p.object) for p in part._.predicates] == [(None, "spilled", None)]
    assert doc._.idioms and not part._.idioms


@pytest.mark.parametrize("merge_first", [True, False])
def test_merge_entities(nlp, parser, merge_first):
    doc = annotate(nlp, merge_entities(parser(TEXTS[0]))) if merge_first else merge_entities(nlp(TEXTS[0]))
    visit = doc._.predicates[0]
    assert (visit.subject.text, visit.verb.text, visit.object.text) == ("Barack Obama", "visited", "New York City")
    assert visit.subject_type == "person" and doc[1]._.predicate == visit
    assert [use.span.text for use in doc._.idioms] == ["spilled the beans"]
    assert doc[2]._.message_word.replace("_", " ") == "new york city" and doc[2]._.context_surprisal > 0


def test_memory_zone(expected):
    nlp, sizes = pipeline(), []
    for word in ("zorblified", "quaxed", "frumbled"):
        with nlp.memory_zone():
            assert [annotations(doc) for doc in nlp.pipe(TEXTS)] == expected
            assert nlp(f"She {word} the {word}s.")._.predicates[0].verb.text == word
        sizes.append(len(nlp.vocab.strings))
        assert word not in nlp.vocab.strings
    assert sizes[1] == sizes[2] and annotations(nlp(TEXTS[0])) == expected[0]


def test_running_twice_changes_nothing(nlp, expected):
    doc = annotate(nlp, nlp(TEXTS[0]))
    assert annotations(doc) == expected[0] and len(doc.spans["idioms"]) == 1


def test_running_again_leaves_no_stale_records(nlp, parser):
    again, once = (merge_entities(doc) for doc in (nlp(TEXTS[0]), parser(TEXTS[0])))
    again.user_data["mine"] = once.user_data["mine"] = "kept"
    assert annotations(annotate(nlp, again)) == annotations(annotate(nlp, once))
    assert again.user_data.keys() == once.user_data.keys()


def assert_other_tables(doc):
    fingerprint = Table.read(OTHER_CONFIGS["verb_predicate"]["table"], kind="predicates").fingerprint
    assert {predicate.table for predicate in doc._.predicates} == {fingerprint}
    assert [use.idiom for use in doc._.idioms] == ["break the ice", "into the pot"]
    assert doc._.script == "soup" and doc[-2].sent._.completions[0].omitted == ("throw", "leek")


def test_two_instances_with_different_tables(expected):
    nlp = pipeline()
    for name, config in OTHER_CONFIGS.items():
        nlp.add_pipe(name, f"other_{name}", config=config)
    assert_other_tables(nlp(TEXTS[1]))
    assert annotations(nlp(TEXTS[1], disable=[f"other_{name}" for name in COMPONENTS])) == expected[1]


def test_two_pipelines_in_one_process(nlp, expected):
    other = spacy.load("en_core_web_sm")
    before = nlp(TEXTS[1])
    for name, config in OTHER_CONFIGS.items():
        other.add_pipe(name, config=config)
    theirs, after = other(TEXTS[1]), nlp(TEXTS[1])
    assert_other_tables(theirs)
    assert annotations(before) == annotations(after) == expected[1]


@pytest.mark.parametrize(
    "name",
    [
        "en_core_web_md",
        "en_core_web_lg",
        pytest.param("en_core_web_trf", marks=pytest.mark.skipif(not find_spec("en_core_web_trf"), reason="opt-in")),
    ],
)
def test_larger_pipelines(name, expected):
    found = annotations(pipeline(name)(TEXTS[0]))
    assert found["predicates"][0]["typed_verb"] == expected[0]["predicates"][0]["typed_verb"]
    assert [use[:2] for use in found["idioms"]] == [["spilled the beans", "spill the beans"]]
    assert found["words"][:3] == expected[0]["words"][:3]


@pytest.fixture(scope="module")
def needing_a_parse(parser):
    return {name: parser.create_pipe(name, config=NEEDING_A_PARSE.get(name, {})) for name in COMPONENTS}


@each_component
@pytest.mark.filterwarnings("ignore:.*W108")
@pytest.mark.parametrize("text", ["Dogs chase cats.", "He told me  it's fine,\n\nand I can't go.", "Help me"])
@pytest.mark.parametrize("missing", ["tagger", "parser", "attribute_ruler", "lemmatizer"])
def test_a_missing_step_is_named(parser, needing_a_parse, name, text, missing):
    with pytest.raises(PipelineError, match=f"{name} needs .* {missing}.*en_core_web_sm"):
        needing_a_parse[name](parser(text, disable=[missing]))


@each_component
def test_a_blank_pipeline_is_told_what_to_add(name):
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config=NEEDING_A_PARSE.get(name, {}))
    with pytest.raises(PipelineError, match="parser, tagger, attribute_ruler, lemmatizer"):
        list(nlp.pipe(TEXTS))


@each_component
@pytest.mark.parametrize("language", ["sv", "xx"])
def test_another_language_is_refused(name, language):
    with pytest.raises(PipelineError, match=f"supports 'en'.*{language!r}.*en_core_web_sm"):
        spacy.blank(language).add_pipe(name)


def test_installed_but_unused_imports_little_and_takes_no_names():
    points = [point for point in distribution("spacy-verbpred").entry_points if point.group == "spacy_factories"]
    assert sorted(point.name for point in points) == sorted([*COMPONENTS, "social_text", "social_text_restore"])
    code = """
from spacy.tokens import Doc
before = set(sys.modules)
for module in sys.argv[1:]:
    __import__(module)
imported = sorted(set(sys.modules) - before)
nlp = spacy.blank("en")
taken = [name for doc in [nlp("a")] for owner in (doc, doc[:], doc[0]) for name in owner._._extensions]
Doc.set_extension("idioms", default="mine")
nlp.add_pipe("verb_predicate")
print(json.dumps([imported, taken, nlp("We ran.")._.idioms]))
"""
    imported, taken, mine = in_a_new_process(code, *(point.module for point in points))
    assert {name.partition(".")[0] for name in imported} - sys.stdlib_module_names == {"spacy_verbpred"}
    assert [name for name in imported if name.count(".") > 1 and not name.endswith("factories")] == []
    assert set(taken) <= {"trf_data"} and mine == "mine"
