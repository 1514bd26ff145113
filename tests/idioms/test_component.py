import json
import math
import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_verbpred.errors import InputError, PipelineError, TableError
from spacy_verbpred.storage.table import SHIPPED

TEXT = "We met in New York. Mary Smith spilled the beans about the merger, and pulled John Brown's leg."
PAIRS = [
    ("The ship broke the ice in the frozen bay.", "A silly game broke the ice among the shy guests."),
    (
        "The milkmaid kicked the bucket and milk spilled over the barn floor.",
        "My rich uncle finally kicked the bucket.",
    ),
    ("Soak the dirty dishes in hot water and soap.", "The senator is in hot water over his remarks."),
]
downloads = pytest.mark.downloads("FacebookAI/roberta-base")


def summary(doc):
    return [(i.span.text, i.idiom, i.label, i.p_literal, i.delta, i.ties, len(i.graph().edges)) for i in doc._.idioms]


@pytest.fixture(scope="module")
def transformer(make_pipe):
    pytest.importorskip("spacy_transformers")
    return make_pipe(method="transformer")


@pytest.mark.parametrize("method", ["pipe", pytest.param("transformer", marks=downloads)])
@pytest.mark.parametrize("texts", PAIRS)
def test_tells_literal_from_figurative(find, request, method, texts):
    pipe = request.getfixturevalue(method)
    assert [find(text, pipe)[0].label for text in texts] == ["literal", "figurative"]


@downloads
def test_the_transformer_reads_only_the_words_around_a_candidate(parser, transformer, monkeypatch):
    read = []
    tokenizer = transformer._transformer.tokenizer
    monkeypatch.setattr(
        transformer._transformer, "tokenizer", lambda texts, **kw: read.extend(texts) or tokenizer(texts, **kw)
    )
    filler = "Cats chase mice. " * 50
    list(transformer.pipe(parser.pipe([f"{filler}We broke the\n\n ice. {filler}", filler])))
    assert [len(text.split()) for text in read] == [19]
    assert "We broke the ice. Cats" in read[0]


def test_the_encoder_reads_only_the_words_around_a_candidate(parser, pipe):
    filler = "Cats chase mice. " * 50
    (use,) = pipe.candidates(parser(f"{filler}We didn’t break the\n\n ice. {filler}"))
    words, marked = use.marked_words()
    assert (len(words), marked) == (27, [12, 14])
    assert words[9:17] == ["We", "did", "n't", "break", "the", "ice", ".", "Cats"]


def test_a_missing_extra_names_its_command(find, make_pipe, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy_transformers.layers", None)
    with pytest.raises(PipelineError, match=r"pip install .*\[transformers\]"):
        find(TEXT, make_pipe(method="transformer"))


@pytest.mark.parametrize("method", ["learned", "graph"])
def test_no_context_gives_the_prior(find, make_pipe, method):
    pipe = make_pipe(method=method)
    (usually_literal,), (never_literal,) = find("In the bag.", pipe), find("By and large.", pipe)
    assert usually_literal.p_literal > 0.9 > 0.1 > never_literal.p_literal
    assert (usually_literal.label, usually_literal.delta, usually_literal.ties) == ("literal", 0, [])


def test_classify_agrees_with_the_pipeline_wherever_the_span_is_cut(parser, pipe):
    doc = pipe(parser("The new kitchen cost us a pretty penny last year."))
    (found,) = doc._.idioms
    for span in (doc[5:8], doc[6:8]):
        idiom = pipe.classify(span)
        assert (idiom.span, idiom.idiom, idiom.delta) == (span, "a pretty penny", found.delta)
        assert idiom.p_literal == pytest.approx(found.p_literal, abs=1e-5)


def test_classify_takes_any_span_and_leaves_the_doc_alone(parser, pipe):
    doc = parser("The cook peeled the onions with a knife in the kitchen.")
    idiom = pipe.classify(doc[2:5])
    assert (idiom.idiom, idiom.label) == ("peel the onions", "literal")
    assert pipe.classify(doc[2:5], "peel someone's onion").idiom == "peel someone's onion"
    assert not doc.user_data


def test_classify_refuses_empty_and_endless_spans(parser, pipe):
    doc = parser("word " * 50)
    for span in (doc[0:0], doc[:]):
        with pytest.raises(InputError, match="1 to 40 words"):
            pipe.classify(span)


def test_classify_gives_the_same_in_a_long_doc(parser, pipe):
    filler = "Cats chase mice. " * 50
    (found,) = pipe(parser(f"{filler}A joke broke the ice. {filler}"))._.idioms
    assert pipe.classify(found.span) == found


def test_batches_give_the_same_answers(parser, pipe):
    texts = [text for pair in PAIRS for text in (*pair, "")]
    batched = [idiom.p_literal for doc in pipe.pipe(parser.pipe(texts), batch_size=4) for idiom in doc._.idioms]
    assert batched == pytest.approx([i.p_literal for text in texts for i in pipe(parser(text))._.idioms], abs=1e-5)


def test_a_bad_doc_in_a_batch_loses_no_other(parser, make_pipe):
    pipe, failed = make_pipe(), []
    pipe.set_error_handler(lambda name, pipe, docs, error: failed.extend(docs))
    docs = [parser(TEXT), parser.make_doc("Not parsed."), parser(TEXT)]
    assert [len(doc._.idioms) for doc in pipe.pipe(docs)] == [2, 2]
    assert failed == [docs[1]]


def test_results_survive_what_is_done_to_docs(parser, pipe):
    doc = pipe(parser(TEXT))
    expected = summary(doc)
    assert len(expected) == 2
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [
        next(DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)),
        Doc(parser.vocab).from_json(json.loads(json.dumps(doc.to_json(underscore=["idiom_record"])))),
        Doc.from_docs([pipe(parser("Hello there.")), doc]),
        list(doc.sents)[1].as_doc(copy_user_data=True),
        spacy.pipeline.merge_entities(doc.copy()),
        pipe(doc),
    ]
    assert [summary(copy) for copy in copies] == [expected] * len(copies)


def test_an_idiom_cut_in_two_is_dropped(parser, pipe):
    assert pipe(parser("We broke the ice."))[:3].as_doc(copy_user_data=True)._.idioms == []


def test_sentences_and_span_groups(parser, pipe):
    doc = pipe(parser(TEXT))
    assert [len(sentence._.idioms) for sentence in doc.sents] == [0, 2]
    assert [(s.text, s.kb_id_, s.label_) for s in doc.spans["idioms"]] == [row[:3] for row in summary(doc)]


def test_a_saved_pipeline_keeps_its_table_and_added_idioms(tmp_path):
    table = shutil.copy(SHIPPED / "idioms.zip", tmp_path / "mine.zip")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("idiom_cohesion", config={"table": str(table)}).add_idioms(["herd clouds"])
    text = f"{TEXT} They herded clouds."
    nlp.to_disk(tmp_path / "saved")
    expected = [[idiom.idiom, idiom.p_literal] for idiom in nlp(text)._.idioms]
    table.unlink()
    code = "import json, spacy, sys; print(json.dumps([[i.idiom, i.p_literal] for i in {}._.idioms]))"
    code = code.format("spacy.load(sys.argv[1])(sys.argv[2])")
    output = subprocess.run([sys.executable, "-c", code, tmp_path / "saved", text], capture_output=True, check=True)
    assert json.loads(output.stdout) == expected
    assert expected[-1][0] == "herd clouds"


def test_only_the_learned_method_saves_the_encoder(pipe, make_pipe):
    assert pipe.to_files()["encoder.zip"] == (SHIPPED / "encoder.zip").read_bytes()
    assert "encoder.zip" not in make_pipe(method="graph").to_files()
    restored = make_pipe(encoder="gone.zip").from_bytes(pipe.to_bytes())
    assert restored.to_files() == pipe.to_files()


def test_bytes_and_pickle(parser, make_pipe):
    pipe = make_pipe(method="graph", prune=1)
    pipe.add_idioms(["meet in New York"])
    expected = summary(pipe(parser(TEXT)))
    assert len(expected) == 3
    for copy in (make_pipe(method="graph", prune=1).from_bytes(pipe.to_bytes()), pickle.loads(pickle.dumps(pipe))):
        assert summary(copy(parser(TEXT))) == expected


def test_memory_zones(parser, pipe):
    for _ in range(2):
        with parser.memory_zone():
            assert [idiom.idiom for idiom in pipe(parser("Zyxxy broke the ice."))._.idioms] == ["break the ice"]


@pytest.mark.parametrize("config", [{"method": "magic"}, {"context": "book"}, {"prune": -1}])
def test_bad_settings(make_pipe, config):
    with pytest.raises(InputError, match=next(iter(config))):
        make_pipe(**config)


def test_missing_pieces_are_named(parser, pipe, make_pipe, find):
    with pytest.raises(PipelineError, match="parser"):
        pipe(parser.make_doc(TEXT))
    with pytest.raises(PipelineError, match="language"):
        spacy.blank("de").add_pipe("idiom_cohesion")
    with pytest.raises(TableError, match="gone.zip"):
        find(TEXT, make_pipe(table="gone.zip"))


def test_a_thousand_idioms_in_one_sentence(parser, pipe):
    count = 1000
    words, heads = ["break", "the", "ice"] * count, [head for n in range(count) for head in (0, 3 * n + 2, 3 * n)]
    deps = ["ROOT", "det", "dobj"] + ["conj", "det", "dobj"] * (count - 1)
    tags = {"tags": ["VB", "DT", "NN"] * count, "pos": ["VERB", "DET", "NOUN"] * count}
    assert len(pipe(Doc(parser.vocab, words, heads=heads, deps=deps, lemmas=words, **tags))._.idioms) == count


PIECES = ["break", "the ice", "spill", "beans", "in the bag", "-", "'s", "\n\n", "😀", "\x00", "лёд", ".", '"', "by"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12), st.data())
def test_any_text_and_span_give_sound_results(parser, pipe, pieces, data):
    doc = pipe(parser(" ".join(pieces)))
    idioms = doc._.idioms
    assert all(first.span.end <= second.span.start for first, second in zip(idioms, idioms[1:], strict=False))
    span = doc[data.draw(st.integers(0, len(doc))) :][:6]
    if any(map(str.isalnum, span.text)):
        idioms.append(pipe.classify(span))
    for idiom in idioms:
        assert 0 <= idiom.p_literal <= 1 and math.isfinite(idiom.delta)
        assert set(idiom.ties) <= {word for _, word in idiom.graph().nodes(data="word")}
