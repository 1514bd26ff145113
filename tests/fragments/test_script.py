from math import isfinite, log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_verbpred import ScriptModel
from spacy_verbpred.errors import InputError
from spacy_verbpred.fragments.events import count_bigrams, likeliest_chains
from spacy_verbpred.fragments.messages import sentences
from spacy_verbpred.fragments.parsing import parse_events
from spacy_verbpred.fragments.unigram import good_turing

COUNTS = {
    ("pour", "pasta", "in.pot"): 75,
    ("pour", "salt", "in.pot"): 20,
    ("set", "table"): 3,
    ("pour", "sauce", "in.pan"): 2,
}
WORDS = st.lists(st.sampled_from("abcd"), min_size=1, max_size=5)
SCRIPTS = st.dictionaries(WORDS.map(tuple), st.integers(1, 9), min_size=1, max_size=8)


def alpha(counts, words):
    def holds(message):
        rest = iter(message)
        return all(word in rest for word in words)

    return sum(count for message, count in counts.items() if holds(message))


def test_the_worked_values():
    model = ScriptModel.from_counts(COUNTS)
    assert model.context_surprisal(["pour", "pasta"]) == pytest.approx([0.04, 0.37], abs=0.005)
    assert model.context_surprisal(["pasta"]) == pytest.approx([0.42], abs=0.005)
    assert model.context_surprisal(["pour", "in.pot"])[1] == pytest.approx(0.03, abs=0.005)
    assert model.surprisal_reduction(["pour", "pasta", "in.pot"]) == pytest.approx([0, 0.34, 0], abs=0.005)


@settings(max_examples=400)
@given(SCRIPTS, WORDS, st.sets(st.integers(0, 4)))
def test_scores_equal_brute_force_wherever_the_data_holds_the_sequence(counts, words, omitted):
    scores = ScriptModel.from_counts(counts).score(words, omitted)
    for i, score in enumerate(scores):
        context = [word for place, word in enumerate(words[:i]) if place not in omitted]
        held = alpha(counts, [*context, words[i]])
        assert (score.match == "exact") == (held > 0)
        assert all(isfinite(bits) and bits >= 0 for bits in score[1:4])
        if held:
            assert score.context == pytest.approx(log2(alpha(counts, context) / held))
        if i + 1 < len(words) and (both := alpha(counts, context + words[i : i + 2])):
            assert score.reduction == pytest.approx(log2(alpha(counts, [*context, words[i + 1]]) / both), abs=1e-9)


def test_back_off_is_named_and_more_surprising_than_anything_seen():
    scores = ScriptModel.from_counts(COUNTS).score(["pour", "set", "zebra", "table"])
    assert [score.match for score in scores] == ["exact", "unigram", "unseen", "shortened"]
    assert log2(97) < scores[1].context < scores[2].context


def test_good_turing_follows_srilm():
    counts = {f"w{count}.{i}": count for count, words in {1: 20, 2: 6, 3: 2, 9: 1}.items() for i in range(words)}
    bits, unseen = good_turing(counts, gtmax=2)
    # A = 3·2/20, d(1) = (2·6/20 − A)/(1 − A) = 3/7, d(2) = (3·2/12 − A)/(1 − A) = 2/7; 20/47 is left over.
    assert [47 * 2 ** -bits[word] for word in ("w1.0", "w2.0", "w3.0", "w9.0")] == pytest.approx([3 / 7, 4 / 7, 3, 9])
    assert 10_000 * 2**-unseen == pytest.approx(20 / 47)
    assert good_turing(counts, gtmax=1)[0] == pytest.approx({word: log2(47 / count) for word, count in counts.items()})


@given(st.lists(st.integers(1, 10), min_size=1, max_size=60), st.integers(1, 8))
def test_unigrams_never_sum_above_one_and_unseen_words_are_rarest(counts, gtmax):
    bits, unseen = good_turing(dict(enumerate(counts)), gtmax)
    assert sum(2**-value for value in bits.values()) <= 1 + 1e-9
    assert max(bits.values()) < unseen < 100


def test_completions_of_the_worked_example():
    found = ScriptModel.from_counts(COUNTS).complete(["in.pot"])
    assert [(each.message, each.omitted, each.exact) for each in found] == [
        (("pour", "pasta", "in.pot"), ("pour", "pasta"), True),
        (("pour", "salt", "in.pot"), ("pour", "salt"), True),
    ]
    assert [each.probability for each in found] == pytest.approx([75 / 95, 20 / 95])


def test_a_fragment_that_no_message_holds_borrows_the_verb_of_its_likes():
    best = ScriptModel.from_counts(COUNTS).complete(["wooden", "table"])[0]
    assert (best.message, best.omitted, best.exact) == (("set", "wooden", "table"), ("set",), False)


def test_a_fragment_with_its_verb_gets_no_second_one():
    found = ScriptModel.from_counts(COUNTS).complete(["pour", "in.pot"])
    assert [each.omitted for each in found] == [("pasta",), ("salt",)]


def test_a_particle_points_to_its_verb():
    model = ScriptModel.from_counts({("turn_on", "stove"): 5, ("turn_off", "stove"): 4})
    assert model.complete(["stove"])[0].omitted == ("turn_on",)
    assert model.complete(["stove"], particles=["off"])[0].omitted == ("turn_off",)


@given(SCRIPTS, WORDS)
def test_completions_are_ranked_and_hold_the_fragment(counts, words):
    found = ScriptModel.from_counts(counts).complete(words)
    chances = [each.probability for each in found]
    assert chances == sorted(chances, reverse=True) and sum(chances) <= 1 + 1e-9
    for each in found:
        assert alpha({each.message: 1}, words) and sorted(each.message) == sorted([*words, *each.omitted])
        assert each.exact == (each.message in counts)


def test_synonyms_pool_only_where_the_script_uses_them_alike(parser):
    texts = ["Buy a ticket."] * 3 + ["Purchase a ticket.", "Buy a sandwich.", "Choose a seat.", "Pick a flower."]
    assert ScriptModel.from_utterances(parser.pipe(texts)).pools == {"purchase": "buy"}
    assert ScriptModel.from_utterances(parser.pipe(texts), pool=False).pools == {}


def test_the_users_synonyms_pool_under_any_mark(parser):
    docs = list(parser.pipe(["Pour the pasta into the pot.", "Pour the fusilli into the cauldron."]))
    model = ScriptModel.from_utterances(docs, synonyms={"pasta": ["Fusilli"], "pot": "cauldron"})
    assert model.context_surprisal(["pour", "fusilli", "in.cauldron"]) == [0, 0, 0]
    with pytest.raises(InputError, match="'b' with both"):
        ScriptModel.from_utterances(docs, synonyms=[["a", "b"], ["c", "b"]])


def test_german_synonyms_pool(german):
    texts = ["Schütte die Nudeln in den Topf!"] * 2 + ["Kipp die Spaghetti in den Topf!"]
    assert ScriptModel.from_utterances(german.pipe(texts)).pools == {"kippen": "schütten", "spaghetti": "nudel"}


@pytest.mark.parametrize(
    ("text", "counts", "expected"),
    [
        ("Pour it into the pot.", COUNTS, "pour pasta in.pot"),
        ("Pour the salt into it.", COUNTS, "pour salt in.pot"),
        ("Pour it into the pot.", {**COUNTS, ("pour", "salt", "in.pot"): 70}, "pour in.pot"),
        ("Eat it.", COUNTS, "eat"),
    ],
)
def test_a_pronoun_is_resolved_only_where_the_script_is_clear(parser, text, counts, expected):
    (sentence,) = sentences(parser(text))
    assert " ".join(word.text for word in ScriptModel.from_counts(counts).resolve(sentence.words)) == expected


def test_a_resolved_pronoun_counts_as_its_word(parser):
    model = ScriptModel.from_utterances(parser.pipe(["Drain the pasta."] * 2 + ["Drain it."]))
    assert model.counts == {("drain", "pasta"): 3}


def test_chains_follow_the_bigrams():
    bigrams = count_bigrams(["abc", "abc", "abd", "aba"])
    assert [("".join(events), chance) for events, chance in likeliest_chains(bigrams, 5)] == [
        ("abc", pytest.approx(4 / 12 * 2 / 4)),
        ("abd", pytest.approx(4 / 12 * 1 / 4)),
    ]


def test_events_are_a_verb_and_its_noun(parser):
    steps = ["Fill a large pot with water", "BOIL WATER.", "Then you drain the pasta"]
    model = ScriptModel.from_sequences([parse_events(parser, steps)])
    assert [chain.events for chain in model.chains()] == [("fill pot", "boil water", "drain pasta")]


@pytest.mark.parametrize("counts", [{}, {(): 1}, {("a",): 0}, {("a",): -1}, {("a",): float("nan")}, {"pour pasta": 1}])
def test_bad_counts_are_refused(counts):
    with pytest.raises(InputError):
        ScriptModel.from_counts(counts)


def test_strings_are_not_taken_for_docs_or_messages():
    with pytest.raises(InputError, match="nlp.pipe"):
        ScriptModel.from_utterances(["Pour the pasta."])
    with pytest.raises(TypeError, match="list of words"):
        ScriptModel.from_counts(COUNTS).context_surprisal("pour pasta")
