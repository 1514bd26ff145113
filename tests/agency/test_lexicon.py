import pandas as pd
import pytest

from spacy_verbpred import InputError, actors
from spacy_verbpred.agency.lexicon import read_lexicon

LISTED = {("score", "subject"): {"help": 0.5, "depend on": -1}, ("score", "object"): {"help": -0.25}}


@pytest.fixture
def read(tmp_path):
    def lexicon(content):
        (tmp_path / "lexicon.csv").write_text(content, "utf-8")
        return read_lexicon(tmp_path / "lexicon.csv")

    return lexicon


@pytest.mark.parametrize(
    "content",
    [
        "verb,subject,object\nhelp,0.5,-0.25\ndepend on,-1,\n",
        "My scores\n\nVerb;Agent;Theme;Note\n Helps ;0,5;−0,25;kind\n;;;\nto depend_on;-1;NA;\n",
        "verb,subject,object\nhelp,0,-0.25\nhelped,1,\ndepend on,-1,\n",
    ],
)
def test_a_file_as_people_type_it(read, content):
    assert read(content) == LISTED


def test_a_dict_a_frame_and_connotation_frames(read):
    assert read_lexicon({"help": (0.5, -0.25), "depend on": -1}) == LISTED
    frame = pd.DataFrame({"verb": ["help", "depend on"], "subject": [0.5, -1], "object": [-0.25, None]})
    assert read_lexicon(frame) == LISTED
    labelled = read("verb,agency,power\nobeys,agency_neg,power_theme\n")
    assert labelled == read("verb,agency,power subject,power_object\nobey,-1,-1,1\n")
    assert labelled["power", "object"] == {"obey": 1}


@pytest.mark.parametrize(
    "content, message",
    [
        ("verb,subject\nhelp,1\nharm,low\n", "line 3.*'low'"),
        ("verb,subject\nhelp,1\nharm,inf\n", "line 3.*'inf'"),
        ("verb;subject\nhelp;1,234\n", "thousands or decimals"),
        ("verb,subject\nhelp,1\n,2\n", "line 3.*no verb"),
        ("name,subject\nhelp,1\n", "column named verb"),
        ("verb,note\nhelp,kind\n", "no scores"),
    ],
)
def test_faults_are_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_unlisted_verbs_take_the_score_of_their_kin(nlp):
    texts = ["Nurses helped patients.", "Doctors assisted students.", "Soldiers murdered prisoners.", "Cats slept."]
    docs, lexicon = list(nlp.pipe(texts)), {"help": (1, 0.5), "kill": (-1, -2)}
    table = actors(docs, per="entity", lexicon=lexicon).set_index("entity")
    assert table.score[["nurse", "patient"]].tolist() == [1, 0.5]
    assert table.score["doctor"] > 0.5 and table.score["soldier"] < -0.5 and table.score["prisoner"] < -1
    assert pd.isna(table.score["cat"])
    assert table.score_listed[["nurse", "doctor"]].tolist() == [1, 0]
    listed = actors(docs, per="entity", lexicon=lexicon, extend=False)
    assert set(listed.dropna(subset="score").entity) == {"nurse", "patient"}


def test_an_entry_with_a_preposition_comes_first(nlp):
    docs = nlp.pipe(["Tourists looked at the guard.", "Nurses looked tired."])
    table = actors(docs, per="entity", lexicon={"look": -1, "look at": (1, 2)}).set_index("entity")
    assert table.score[["tourist", "guard", "nurse"]].tolist() == [1, 2, -1]
