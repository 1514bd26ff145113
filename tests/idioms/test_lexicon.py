from pathlib import Path

import pandas
import pytest

from spacy_verbpred.errors import InputError
from spacy_verbpred.idioms.lexicon import Entry, entries
from spacy_verbpred.idioms.model import IdiomModel
from training.idioms import lexicon

FIELDS = {"meaning": "attempt the impossible", "register": "informal", "polarity": -1, "synset": "try.v.01"}
ENTRY = Entry("herd clouds", ("corral clouds",), **FIELDS)
ROW = {"idiom": "herd clouds", "variants": ["corral clouds"], **FIELDS}


def fields(idiom):
    return {name: getattr(idiom, name) for name in FIELDS}


def test_the_shipped_table_holds_the_lexicon_file():
    model = IdiomModel.load()
    built = lexicon.read([Path(__file__).parents[2] / "assets/idioms/lexicon.tsv"], model.relatedness.rows)
    assert (model.matcher().entries, model.matcher().anchors) == (built.entries, built.anchors)
    assert all(None not in (entry.meaning, entry.register, entry.polarity) for entry in built.entries)


def test_an_idiom_explains_itself(find):
    (idiom,) = find("My rich uncle finally kicked the bucket.")
    assert fields(idiom) == {"meaning": "die", "register": "informal", "polarity": -1, "synset": "die.v.01"}


def test_added_idioms_inflect_and_take_slots(find, make_pipe):
    pipe = make_pipe(idioms=["juggle someone's eels"])
    pipe.add_idioms(["feed someone the zorp"])
    found = find("She was juggling my boss's eels. Then they fed him the zorp.", pipe)
    assert [idiom.idiom for idiom in found] == ["juggle someone's eels", "feed someone the zorp"]
    assert set(fields(found[0]).values()) == {None}
    pipe.add_idioms("herd clouds")
    assert [idiom.span.text for idiom in find("He herded clouds all day.", pipe)] == ["herded clouds"]


def test_added_fields_and_variants_are_found_and_saved(find, make_pipe):
    pipe = make_pipe()
    pipe.add_idioms("herd clouds", variants="corral clouds", **FIELDS)
    for copy in (pipe, make_pipe(idioms=[ROW]), make_pipe().from_bytes(pipe.to_bytes())):
        (idiom,) = find("The manager corralled clouds all day.", copy)
        assert (idiom.idiom, fields(idiom)) == ("herd clouds", FIELDS)


def test_a_known_idiom_is_corrected_in_that_pipe_alone(find, make_pipe, pipe):
    text = "My rich uncle finally kicked the bucket."
    mine = make_pipe()
    (before,) = find(text, mine)
    mine.add_idioms({"Kick the  Bucket": {"meaning": "pass away", "polarity": 0}})
    assert fields(find(text, mine)[0]) == fields(before) | {"meaning": "pass away", "polarity": 0}
    assert fields(find(text, make_pipe())[0]) == fields(before)
    assert mine.idioms == pipe.idioms


def test_a_known_idiom_that_is_given_a_synset_may_act_as_a_verb(find, make_pipe):
    text = "The banks doubled their standards again."
    mine = make_pipe(idioms=[{"idiom": "double standard", "synset": "discriminate.v.02"}])
    assert (find(text), [idiom.synset for idiom in find(text, mine)]) == ([], ["discriminate.v.02"])


def test_adding_a_known_idiom_changes_nothing(make_pipe, pipe):
    assert make_pipe(idioms=["Bite  One's Tongue"]).idioms == pipe.idioms


def test_the_record_points_at_the_verb_and_the_idioms_own_words(parser, make_pipe):
    pipe = make_pipe(idioms=[{"idiom": "not lend someone a zorp", "synset": "help.v.01"}])
    record = pipe(parser("We never lent him a zorp."))[1]._.idiom_record
    assert (record["words"], record["verb"]) == ([0, 6, 17], 6)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine.tsv", "idiom\tvariants\tmeaning\tregister\tpolarity\tsynset\tnote\n{}\t{}\t{}\t{}\t-1\t{}\tmine\n"),
        ("mine.csv", "My idioms\nIdiom;Variants;Meaning;Register;Polarity;Synset\n;;;;;\n{};{} |;{};{} ;−1;{}\n"),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    cells = "herd clouds", "corral clouds", FIELDS["meaning"], "Informal", FIELDS["synset"]
    (tmp_path / name).write_text(content.format(*cells), encoding="utf-8-sig")
    assert list(entries(tmp_path / name)) == [ENTRY]


def test_a_data_frames_empty_cells():
    rows = pandas.DataFrame([ROW, {"idiom": "juggle eels"}]).to_dict("records")
    assert list(entries(rows)) == [ENTRY, Entry("juggle eels")]


@pytest.mark.parametrize(
    ("idiom", "message"),
    [
        ("", "fixed words"),
        (" ?! ", "fixed words"),
        ("word " * 41, "fixed words"),
        ({"idiom": "juggle eels", "variants": ["?"]}, "fixed words"),
        ({"meaning": "die"}, "'idiom'.* is missing"),
        ({"idiom": "juggle eels", "sense": "cope"}, "no field 'sense'"),
        ({"idiom": "juggle eels", "register": "slang"}, "register 'slang'. Choose from neutral"),
        ({"idiom": "juggle eels", "polarity": 2}, "polarity '2'"),
        ({"idiom": "juggle eels", "synset": "cope"}, "die.v.01"),
        (7, "not as int"),
    ],
)
def test_a_bad_idiom_is_refused_with_the_rest_of_its_list(make_pipe, idiom, message):
    pipe = make_pipe()
    with pytest.raises(InputError, match=message):
        pipe.add_idioms(["herd clouds", idiom])
    assert "herd clouds" not in pipe.idioms
