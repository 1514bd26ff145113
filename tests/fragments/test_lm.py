from math import log

import pytest
import torch
from transformers import AutoModelForCausalLM, LlamaConfig

from spacy_verbpred.errors import InputError
from spacy_verbpred.fragments import causal

LM = "distilbert/distilgpt2"
STORY = "Annika and Jenny want to cook pasta. The water has started to boil. Annika says:"
TEXTS = ["Pour the pasta into the pot!", " I don't know,  really.\n\nCafé 😊 <|endoftext|> cannot ", "Yes", "\n"]


@pytest.fixture
def model():
    return causal.load(LM)


def bits(doc):
    return [token._.lm_surprisal for token in doc]


def plain_run(model, text, story=""):
    """The log2 probabilities after each piece, the pieces of the text, and where they start, from one plain pass."""
    before, pieces = model.encode([story, f" {text}" if story and not text[0].isspace() else text])[0]
    with torch.inference_mode():
        logits = model.model(torch.tensor([[model.start, *before, *pieces]])).logits[0, len(before) :]
    return logits.double().log_softmax(-1) / log(2), pieces


def plain_bits(model, text, story=""):
    chances, pieces = plain_run(model, text, story)
    return [-chances[place, piece].item() for place, piece in enumerate(pieces)]


@pytest.mark.parametrize("story", ["", STORY])
def test_no_bit_is_lost_or_doubled(make, parser, model, story):
    docs = make(lm=LM, story=story, boundary_correction=False).pipe(parser.pipe(TEXTS))
    for doc in docs:
        assert sum(bits(doc)) == pytest.approx(sum(plain_bits(model, doc.text, story)), abs=0.002)


def test_each_word_has_the_bits_of_its_own_pieces(make, parser, model):
    doc = make(lm=LM, boundary_correction=False)(parser(" The rumblings stopped."))
    assert len(model.tokenizer.tokenize(" rumblings")) == 3
    the, *rumblings, stopped, stop = plain_bits(model, doc.text)
    assert bits(doc) == pytest.approx([0, the, sum(rumblings), stopped, stop], abs=0.001)


@pytest.mark.parametrize("story", ["", STORY])
def test_the_boundary_correction_is_pimentel_and_meisters(make, parser, model, story):
    doc = make(lm=LM, story=story)(parser("The rumblings stopped"))
    chances, _ = plain_run(model, doc.text, story)
    opens = torch.tensor([piece.startswith("Ġ") for piece in model.tokenizer.convert_ids_to_tokens(range(50257))])
    boundary = -((2**chances)[:, opens].sum(1) + 2 ** chances[:, -1]).log2()
    start = boundary[0] if story else -(2**chances)[0, ~opens].sum().log2()
    the, *rumblings, stopped = plain_bits(model, doc.text, story)
    expected = [
        the + boundary[1] - start,
        sum(rumblings) + boundary[4] - boundary[1],
        stopped + boundary[5] - boundary[4],
    ]
    assert bits(doc) == pytest.approx([value.item() for value in expected], abs=0.001)


def test_values_do_not_depend_on_the_batch(make, parser):
    pipe = make(lm=LM)

    def docs():
        found = list(parser.pipe([*TEXTS, ""]))
        found[0]._.story = STORY
        return found

    for alone, together in zip(map(pipe, docs()), pipe.pipe(docs()), strict=True):
        assert bits(alone) == pytest.approx(bits(together), abs=0.001)


def test_a_story_makes_its_words_predictable_and_is_encoded_once(make, parser, model):
    pipe = make(lm=LM, story=f"{STORY} ")
    told = pipe(parser(TEXTS[0]))
    encoded = model.story.cache_info().misses
    assert bits(pipe(parser(TEXTS[0]))) == bits(told)
    assert model.story.cache_info().misses == encoded
    assert told[2]._.lm_surprisal < make(lm=LM)(parser(TEXTS[0]))[2]._.lm_surprisal - 3
    assert told[:]._.lm_uid.max == max(bits(told))


def test_a_long_text_slides_and_is_never_cut(make, parser, model, monkeypatch):
    monkeypatch.setattr(model, "window", 8)
    words = [
        f" {word}"
        for word in [
            "one",
            "day",
            "the",
            "old",
            "man",
            "went",
            "down",
            "to",
            "the",
            "sea",
            "and",
            "came",
            "home",
            "with",
            "no",
            "fish",
            "at",
            "all",
        ]
    ]
    doc = make(lm=LM, boundary_correction=False)(parser("".join(words)))
    # After the first eight, each four words are scored after the four before them.
    expected = plain_bits(model, "".join(words[:8]))
    for start in range(4, len(words) - 4, 4):
        expected += plain_bits(model, "".join(words[start : start + 8]))[4:]
    assert bits(doc)[1:] == pytest.approx(expected, abs=0.001)


def test_another_architecture_gives_its_own_values(model):
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=50304,
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        initializer_range=0.5,
    )
    llama = causal.CausalModel(AutoModelForCausalLM.from_config(config), model.tokenizer)
    texts = [" Pour the pasta!", " Yes"]
    for text, slots in zip(texts, llama.run(llama.encode(texts)[0], STORY, to_the_end=False), strict=True):
        assert slots.piece.tolist() == pytest.approx(plain_bits(llama, text, STORY), abs=0.001)


def test_bad_settings_name_their_cause(make, parser, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(InputError, match="masked model"):
        make(lm=str(tmp_path))(parser("Hello."))
    with pytest.raises(InputError, match="Shorten it"):
        make(lm=LM, story="word " * 1000)(parser("Hello."))
    with pytest.raises(InputError, match='Also set "lm"'):
        make(story=STORY)
