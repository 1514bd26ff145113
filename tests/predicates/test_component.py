from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_verbpred import InputError, TableError
from spacy_verbpred.predicates.predicate import COLUMNS, Record
from spacy_verbpred.predicates.table import PredicateTable
from spacy_verbpred.storage.table import Table

DEPS = ["nsubj", "nsubjpass", "dobj", "prep", "pobj", "conj", "xcomp", "ccomp", "relcl", "acl", "aux", "auxpass"]
DEPS += ["agent", "dative", "neg", "prt", "acomp", "pcomp", "advcl", "appos", "cc", "parataxis", "compound", "mark"]
WORDS = [("eat", "VERB", "VB"), ("seen", "VERB", "VBN"), ("dog", "NOUN", "NN"), ("who", "PRON", "WP")]
WORDS += [("by", "ADP", "IN"), ("no", "DET", "DT"), ("of", "ADP", "IN"), ("one", "NUM", "CD"), ("\n", "SPACE", "_SP")]
WORDS += [
    ("DIDN'T", "AUX", "VBD"),
    ("going", "VERB", "VBG"),
    ("to", "ADP", "TO"),
    ("Ann", "PROPN", "NNP"),
    ("?", "PUNCT", "."),
]


def first(nlp, text):
    return nlp(text)._.predicates[0]


def parsed(vocab, subject, verb, target):
    words = [subject, verb, target]
    deps, pos, tags = ["nsubj", "ROOT", "dobj"], ["NOUN", "VERB", "NOUN"], ["NN", "VB", "NN"]
    return Doc(vocab, words=words, lemmas=words, heads=[1, 1, 1], deps=deps, pos=pos, tags=tags)


@pytest.fixture(scope="module")
def other_table(tmp_path_factory):
    shipped = PredicateTable.load().table
    path = tmp_path_factory.mktemp("tables") / "other.zip"
    parts = {"labels": [f"other {label}" for label in shipped["labels"]]}
    Table.build(shipped.parts() | parts, kind=PredicateTable.KIND).write(path)
    return path


@pytest.mark.parametrize(
    ("text", "typed_verb"),
    [
        ("The team beat its rivals.", "beat(sportsteam, opponent)"),
        ("Beat the eggs.", "beat(_, food)"),
        ("The baby slept.", "sleep(child)"),
        ("I love her.", "love(self, person)"),
        ("We flew to Paris.", "fly to(self, city)"),
        ("A lot of people eat ice cream.", "eat(person, food)"),
        ("She thinks that he lied.", "think(person, clause)"),
        ("The guests were rude.", "be(person, quality)"),
        ("He bought a zorblax.", "buy(person, ?)"),
    ],
)
def test_typed_verbs(parse_nlp, text, typed_verb):
    assert first(parse_nlp, text).typed_verb == typed_verb


def test_the_hierarchy_has_50_to_120_types(parse_nlp):
    assert 50 <= len(parse_nlp.get_pipe("verb_predicate").types.parents) <= 120


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The company fired the manager.", "He fired the gun."),
        ("I love it.", "I hate it."),
        ("We won the game.", "We lost the game."),
        ("She gave up sugar.", "She gave him sugar."),
    ],
)
def test_different_meanings_have_different_clusters(either_nlp, one, other):
    assert first(either_nlp, one).cluster != first(either_nlp, other).cluster


@pytest.mark.parametrize(
    ("one", "other"), [("I bought a car.", "She purchased a house."), ("We began the work.", "They started the job.")]
)
def test_like_meanings_share_a_cluster(either_nlp, one, other):
    one, other = first(either_nlp, one), first(either_nlp, other)
    assert (one.cluster, one.label, one.coarse_cluster) == (other.cluster, other.label, other.coarse_cluster)
    assert one.vector @ other.vector > 0.7


def test_attributes(parse_nlp):
    predicate = first(parse_nlp, "I ate the pizza.")
    assert predicate.sense.startswith("eat.") and "eat" in predicate.label.split("/")
    assert type(predicate.cluster) is int and predicate.match == "exact"
    assert predicate.vector.shape == (300,) and np.linalg.norm(predicate.vector) == pytest.approx(1)
    assert repr(predicate) == "Predicate(I, eat, pizza)"
    assert predicate == predicate.verb._.predicate == predicate.verb.sent._.predicates[0]


@pytest.mark.parametrize(
    ("words", "match"),
    [
        (("man", "eat", "pizza"), "exact"),
        (("senator", "devour", "steak"), "broader"),
        (("man", "decaffeinate", "planet"), "verb"),
        (("man", "zorblify", "pizza"), "none"),
    ],
)
def test_back_off(parse_nlp, words, match):
    (predicate,) = parse_nlp.get_pipe("verb_predicate")(parsed(parse_nlp.vocab, *words))._.predicates
    assert predicate.match == match
    assert (predicate.cluster is None) == (predicate.vector is None) == (match == "none")


def test_an_unknown_verb_borrows_the_nearest_by_vectors():
    nlp = spacy.blank("en")
    for word, vector in {"eat": [1, 0], "run": [0, 1], "zorblify": [0.9, 0.1]}.items():
        nlp.vocab.set_vector(word, np.array(vector, dtype="f"))
    (predicate,) = nlp.add_pipe("verb_predicate", config={"method": "parse"})(
        parsed(nlp.vocab, "man", "zorblify", "pizza")
    )._.predicates
    assert (predicate.match, predicate.lemma, predicate.sense.partition(".")[0]) == ("nearest", "zorblify", "eat")


@pytest.mark.parametrize("method", ["parse", "encoder"])
def test_own_types_outrank_the_rest_and_are_saved(parse_nlp, method):
    pipe = parse_nlp.create_pipe("verb_predicate", config={"types": {"Zorblax": "Food"}, "method": method})
    pipe.add_types({"hot  dog": "meat", "pizza": "game"})
    restored = parse_nlp.create_pipe("verb_predicate").from_bytes(pipe.to_bytes())
    doc = restored(parse_nlp("I ate a zorblax. I ate two hot dogs. I ate pizzas."))
    assert restored.method == method and [p.object_type for p in doc._.predicates] == ["food", "meat", "game"]
    assert first(parse_nlp, "I ate pizza.").object_type == "food"


def test_an_unknown_type_is_named(parse_nlp):
    with pytest.raises(InputError, match="'fod'.*'food'"):
        parse_nlp.create_pipe("verb_predicate", config={"types": {"zorblax": "fod"}})


def test_a_saved_pipeline_keeps_its_table(other_table, tmp_path):
    own = tmp_path / "own.zip"
    own.write_bytes(other_table.read_bytes())
    nlp = spacy.blank("en")
    nlp.add_pipe("verb_predicate", config={"table": str(own)})
    nlp.to_disk(tmp_path / "pipeline")
    own.unlink()
    loaded = spacy.load(tmp_path / "pipeline")
    assert loaded(parsed(loaded.vocab, "man", "eat", "pizza"))._.predicates[0].label.startswith("other ")


def test_two_tables_in_one_process(parse_nlp, other_table):
    other = parse_nlp.create_pipe("verb_predicate", config={"table": str(other_table), "method": "parse"})
    theirs, ours = other(parse_nlp("I ate."))._.predicates[0], first(parse_nlp, "I ate.")
    assert theirs.label == f"other {ours.label}" and theirs.table != ours.table


def test_bad_tables_are_named(parse_nlp, tmp_path):
    (tmp_path / "bad.zip").write_text("not a table")
    with pytest.raises(TableError, match="bad.zip is damaged"):
        parse_nlp.create_pipe("verb_predicate", config={"table": str(tmp_path / "bad.zip")})
    with pytest.raises(TableError, match="absent.zip"):
        parse_nlp.create_pipe("verb_predicate", config={"table": "absent.zip"})(parse_nlp("I ate."))


def test_a_vector_needs_its_own_table(parse_nlp):
    doc = parse_nlp("I ate.")
    doc[1]._.predicate_records[0]["table"] = "0123"
    with pytest.raises(TableError, match="0123"):
        _ = doc[1]._.predicate.vector


def test_both_methods_give_the_same_predicate(parse_nlp, encoder_nlp):
    fast, full = (first(nlp, "The old farmer bought a field.").to_dict() for nlp in (parse_nlp, encoder_nlp))
    assert list(fast) == list(full) == COLUMNS
    assert (fast["synset"], fast["p_happened"]) == (None, None)
    assert full["synset"] == "buy.v.01" and full["p_happened"] > 0.9
    same = ["verb_start", "subject", "object", "lemma", "mood", "subject_span", "object_span", "subject_entity"]
    assert [fast[name] for name in same] == [full[name] for name in same]


def test_stored_values_are_those_of_a_record(encoder_nlp):
    (stored,) = encoder_nlp("I ate.")[1]._.predicate_records
    assert set(Record._fields) - set(stored) == {"idiom", "idiom_start", "literal"} and Record(**stored)


def test_senses_come_from_the_context(encoder_nlp):
    won, stirred = first(encoder_nlp, "The team beat its rivals."), first(encoder_nlp, "Beat the eggs.")
    assert won.cluster != stirred.cluster and won.synset == "beat.v.01" and won.match == stirred.match == "context"


@pytest.mark.parametrize(
    ("text", "role", "kind"),
    [
        ("The cat chased a mouse.", "object_type", "animal"),
        ("I plugged the wireless mouse into my laptop.", "object_type", "artifact"),
        ("My DVD player broke.", "subject_type", "artifact"),
        ("The player scored twice.", "subject_type", "person"),
        pytest.param(
            "The mouse ate the cheese.",
            "subject_type",
            "animal",
            marks=pytest.mark.xfail(strict=True, reason="The encoder takes this for a computer's mouse."),
        ),
    ],
)
def test_types_come_from_the_context(encoder_nlp, text, role, kind):
    assert encoder_nlp.get_pipe("verb_predicate").types.is_a(getattr(first(encoder_nlp, text), role), kind)


def test_handles_and_links_are_typed_by_their_form(encoder_nlp):
    doc = encoder_nlp("We sent @ann_lee to https://example.org/a")
    assert [predicate.object_type for predicate in doc._.predicates] == ["person", "software"]


def test_a_verb_that_no_lexicon_has_gets_the_nearest_sense(encoder_nlp):
    predicate = first(encoder_nlp, "She zorped the whole pizza.")
    assert (predicate.lemma, predicate.synset, predicate.match) == ("zorp", None, "nearest") and predicate.label


def test_both_methods_spell_an_unknown_verb_alike(either_nlp):
    assert first(either_nlp, "She zorped the whole pizza.").lemma == "zorp"


def test_the_encoder_leaves_tokens_alone_and_finds_sentences(encoder_nlp):
    text = "I'M  happy.\nThe dog\u00a0barked."
    doc = encoder_nlp(text)
    assert [token.text for token in doc] == [token.text for token in encoder_nlp.make_doc(text)]
    assert [(p.verb.text, p.lemma) for p in doc._.predicates] == [("I'M", "be"), ("barked", "bark")]
    assert [p.sentence.text for p in doc._.predicates] == ["I'M  happy.", "The dog\u00a0barked."]


def test_a_format_1_table_means_parse_unless_told(parse_nlp):
    table = str(Path(__file__).parents[1] / "stored/format-1/pipeline/verb_predicate/table.zip")
    assert parse_nlp.create_pipe("verb_predicate", config={"table": table}).method == "parse"
    assert parse_nlp.create_pipe("verb_predicate").method == "encoder"
    told = parse_nlp.create_pipe("verb_predicate", config={"table": table, "method": "encoder"})
    (predicate,) = told(parse_nlp.make_doc("The children broke the ice."))._.predicates
    assert (
        predicate.synset.startswith("break") and predicate.sense.startswith("break.") and predicate.match != "context"
    )


def test_a_saved_component_carries_the_weights(encoder_nlp, parse_nlp, tmp_path):
    pipe, own = encoder_nlp.get_pipe("verb_predicate"), tmp_path / "encoder.zip"
    assert "encoder.zip" not in parse_nlp.get_pipe("verb_predicate").to_files()
    restored = encoder_nlp.create_pipe("verb_predicate", config={"encoder": str(own), "threads": 2})
    with pytest.raises(TableError, match="encoder.zip"):
        restored(encoder_nlp.make_doc("I ate."))
    restored.from_bytes(pipe.to_bytes())
    assert restored(encoder_nlp.make_doc("I ate."))._.predicates[0].to_dict() == first(encoder_nlp, "I ate.").to_dict()
    assert restored.encoder.threads == 2


@pytest.mark.parametrize(("setting", "value"), [("method", "parser"), ("threads", 0)])
def test_a_bad_setting_is_named(parse_nlp, setting, value):
    with pytest.raises(InputError, match=f"{setting}.*{value}"):
        parse_nlp.create_pipe("verb_predicate", config={setting: value})


def test_the_scorer_reads_stored_predicates_or_a_tree(parse_nlp, either_nlp):
    def scores(*references):
        found = either_nlp.evaluate([Example(either_nlp.make_doc(doc.text), doc) for doc in references])
        return found["predicates_p"], found["predicates_r"]

    stored, tree = parse_nlp("We chased cats. They slept."), parsed(parse_nlp.vocab, "They", "eat", "pizza")
    assert scores(stored) == scores(tree) == (1, 1)
    stored[1]._.predicate_records[0]["negated"] = True
    assert scores(stored) == (0.5, 0.5)
    assert scores(parse_nlp.make_doc("Dogs chase cats.")) == (None, None)


@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(DEPS), st.integers(0, 99)), max_size=14), st.randoms()
)
def test_any_tree_gives_sound_predicates(parse_nlp, tokens, random):
    order = random.sample(range(len(tokens)), len(tokens))
    heads = dict(zip(order, [order[tokens[i][2] % max(n, 1)] for n, i in enumerate(order)], strict=True))
    words, pos, tags = ([token[0][column] for token in tokens] for column in range(3))
    deps = ["ROOT" if heads[i] == i else token[1] for i, token in enumerate(tokens)]
    doc = Doc(
        parse_nlp.vocab,
        words,
        lemmas=words,
        pos=pos,
        tags=tags,
        deps=deps,
        heads=[heads[i] for i in sorted(heads)],
    )
    found = parse_nlp.get_pipe("verb_predicate")(doc)._.predicates
    assert [p.verb.i for p in found] == sorted(p.verb.i for p in found)
    assert {p.verb.i for p in found} == {t.i for t in doc if t._.predicate}
    assert all((p.object is not None) >= (p.preposition is not None) and p.to_dict() for p in found)
