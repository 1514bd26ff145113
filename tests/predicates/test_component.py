import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_verbpred import InputError, TableError
from spacy_verbpred.predicates import table as tables
from spacy_verbpred.storage.table import Table

DEPS = ["nsubj", "nsubjpass", "dobj", "prep", "pobj", "conj", "xcomp", "ccomp", "relcl", "acl", "aux", "auxpass"]
DEPS += ["agent", "dative", "neg", "prt", "acomp", "pcomp"]
WORDS = [("eat", "VERB", "VB"), ("seen", "VERB", "VBN"), ("dog", "NOUN", "NN"), ("who", "PRON", "WP")]
WORDS += [("by", "ADP", "IN"), ("no", "DET", "DT"), ("of", "ADP", "IN"), ("one", "NUM", "CD"), ("\n", "SPACE", "_SP")]


def first(nlp, text):
    return nlp(text)._.predicates[0]


def parsed(vocab, subject, verb, target):
    words = [subject, verb, target]
    deps, pos, tags = ["nsubj", "ROOT", "dobj"], ["NOUN", "VERB", "NOUN"], ["NN", "VB", "NN"]
    return Doc(vocab, words=words, lemmas=words, heads=[1, 1, 1], deps=deps, pos=pos, tags=tags)


@pytest.fixture(scope="module")
def other_table(tmp_path_factory):
    shipped = tables.load().table
    path = tmp_path_factory.mktemp("tables") / "other.zip"
    parts = {"labels": [f"other {label}" for label in shipped["labels"]]}
    Table.build(shipped.parts() | parts, kind=tables.KIND).write(path)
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
def test_typed_verbs(predicates_nlp, text, typed_verb):
    assert first(predicates_nlp, text).typed_verb == typed_verb


def test_the_hierarchy_has_50_to_120_types(predicates_nlp):
    assert 50 <= len(predicates_nlp.get_pipe("verb_predicate").types.parents) <= 120


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The team beat its rivals.", "Beat the eggs."),
        ("The company fired the manager.", "He fired the gun."),
        ("I love it.", "I hate it."),
        ("We won the game.", "We lost the game."),
        ("She gave up sugar.", "She gave him sugar."),
    ],
)
def test_different_meanings_have_different_clusters(predicates_nlp, one, other):
    assert first(predicates_nlp, one).cluster != first(predicates_nlp, other).cluster


@pytest.mark.parametrize(
    ("one", "other"), [("I bought a car.", "She purchased a house."), ("We began the work.", "They started the job.")]
)
def test_like_meanings_share_a_cluster(predicates_nlp, one, other):
    one, other = first(predicates_nlp, one), first(predicates_nlp, other)
    assert (one.cluster, one.label, one.coarse_cluster) == (other.cluster, other.label, other.coarse_cluster)
    assert one.vector @ other.vector > 0.7


def test_attributes(predicates_nlp):
    predicate = first(predicates_nlp, "I ate the pizza.")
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
def test_back_off(predicates_nlp, words, match):
    (predicate,) = predicates_nlp.get_pipe("verb_predicate")(parsed(predicates_nlp.vocab, *words))._.predicates
    assert predicate.match == match
    assert (predicate.cluster is None) == (predicate.vector is None) == (match == "none")


def test_an_unknown_verb_borrows_the_nearest_by_vectors():
    nlp = spacy.blank("en")
    for word, vector in {"eat": [1, 0], "run": [0, 1], "zorblify": [0.9, 0.1]}.items():
        nlp.vocab.set_vector(word, np.array(vector, dtype="f"))
    (predicate,) = nlp.add_pipe("verb_predicate")(parsed(nlp.vocab, "man", "zorblify", "pizza"))._.predicates
    assert (predicate.match, predicate.lemma, predicate.sense.partition(".")[0]) == ("nearest", "zorblify", "eat")


def test_own_types_outrank_the_table_and_are_saved(predicates_nlp):
    pipe = predicates_nlp.create_pipe("verb_predicate", config={"types": {"Zorblax": "Food"}})
    pipe.add_types({"hot  dog": "meat", "pizza": "game"})
    restored = predicates_nlp.create_pipe("verb_predicate").from_bytes(pipe.to_bytes())
    doc = restored(predicates_nlp("I ate a zorblax. I ate two hot dogs. I ate pizzas."))
    assert [p.object_type for p in doc._.predicates] == ["food", "meat", "game"]
    assert first(predicates_nlp, "I ate pizza.").object_type == "food"


def test_an_unknown_type_is_named(predicates_nlp):
    with pytest.raises(InputError, match="'fod'.*'food'"):
        predicates_nlp.create_pipe("verb_predicate", config={"types": {"zorblax": "fod"}})


def test_a_saved_pipeline_keeps_its_table(other_table, tmp_path):
    own = tmp_path / "own.zip"
    own.write_bytes(other_table.read_bytes())
    nlp = spacy.blank("en")
    nlp.add_pipe("verb_predicate", config={"table": str(own)})
    nlp.to_disk(tmp_path / "pipeline")
    own.unlink()
    loaded = spacy.load(tmp_path / "pipeline")
    assert loaded(parsed(loaded.vocab, "man", "eat", "pizza"))._.predicates[0].label.startswith("other ")


def test_two_tables_in_one_process(predicates_nlp, other_table):
    other = predicates_nlp.create_pipe("verb_predicate", config={"table": str(other_table)})
    theirs, ours = other(predicates_nlp("I ate."))._.predicates[0], first(predicates_nlp, "I ate.")
    assert theirs.label == f"other {ours.label}" and theirs.table != ours.table


def test_bad_tables_are_named(predicates_nlp, tmp_path):
    (tmp_path / "bad.zip").write_text("not a table")
    with pytest.raises(TableError, match="bad.zip is damaged"):
        predicates_nlp.create_pipe("verb_predicate", config={"table": str(tmp_path / "bad.zip")})
    with pytest.raises(TableError, match="absent.zip"):
        predicates_nlp.create_pipe("verb_predicate", config={"table": "absent.zip"})(predicates_nlp("I ate."))


def test_a_vector_needs_its_own_table(predicates_nlp):
    doc = predicates_nlp("I ate.")
    doc[1]._.predicate_records[0]["table"] = "0123"
    with pytest.raises(TableError, match="0123"):
        _ = doc[1]._.predicate.vector


def test_the_shipped_card():
    card = tables.load().table.card
    assert card["counts"]["typed_verbs"] >= 100_000 and tables.load().table["row_counts"].max() > 1
    assert all(source["licence"] for source in card["sources"])
    assert (card["settings"]["transe"]["dimensions"], card["settings"]["transe"]["epochs"]) == (300, 100)


@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(DEPS), st.integers(0, 99)), max_size=14), st.randoms()
)
def test_any_tree_gives_sound_predicates(predicates_nlp, tokens, random):
    order = random.sample(range(len(tokens)), len(tokens))
    heads = dict(zip(order, [order[tokens[i][2] % max(n, 1)] for n, i in enumerate(order)], strict=True))
    words, pos, tags = ([token[0][column] for token in tokens] for column in range(3))
    deps = ["ROOT" if heads[i] == i else token[1] for i, token in enumerate(tokens)]
    doc = Doc(
        predicates_nlp.vocab,
        words,
        lemmas=words,
        pos=pos,
        tags=tags,
        deps=deps,
        heads=[heads[i] for i in sorted(heads)],
    )
    found = predicates_nlp.get_pipe("verb_predicate")(doc)._.predicates
    assert [p.verb.i for p in found] == sorted(p.verb.i for p in found)
    assert {p.verb.i for p in found} == {t.i for t in doc if t._.predicate}
    assert all((p.object is not None) >= (p.preposition is not None) and p.typed_verb for p in found)
