import re
from math import log

import pandas as pd
import pytest
import torch
from tokenizers import Tokenizer, models, normalizers, processors
from transformers import AutoModelForCausalLM, LlamaConfig, PreTrainedTokenizerFast
from typer.testing import CliRunner

from spacy_verbpred import surprisal
from spacy_verbpred.cli import app
from spacy_verbpred.errors import InputError
from spacy_verbpred.fragments import causal

LM = "distilbert/distilgpt2"
STORY = "Annika and Jenny want to cook pasta. The water has started to boil. Annika says:"
TEXTS = ["Pour the pasta into the pot!", " I don't know,  really.\n\nCafé 😊 <|endoftext|> cannot ", "Yes", "\n"]
downloads = pytest.mark.downloads(LM)


@pytest.fixture
def model():
    return causal.load(LM)


def bits(doc):
    return [token._.lm_surprisal for token in doc]


def plain_run(model, text, story=""):
    """The log2 probabilities after each piece, the pieces of the text, and where they start, from one plain pass."""
    text = text.rstrip()
    joined = f" {text}" if story and text[:1].strip() else text
    before, pieces = model.tokenizer([story, joined], add_special_tokens=False, split_special_tokens=True)["input_ids"]
    with torch.inference_mode():
        logits = model.model(torch.tensor([[model.start, *before, *pieces]])).logits[0, len(before) :]
    return logits.double().log_softmax(-1) / log(2), pieces


def plain_bits(model, text, story=""):
    chances, pieces = plain_run(model, text, story)
    return [-chances[place, piece].item() for place, piece in enumerate(pieces)]


@pytest.mark.parametrize("story", ["", STORY])
@downloads
def test_no_bit_is_lost_or_doubled(make, parser, model, story):
    docs = make(lm=LM, story=story, boundary_correction=False).pipe(parser.pipe(TEXTS))
    for doc in docs:
        assert sum(bits(doc)) == pytest.approx(sum(plain_bits(model, doc.text, story)), abs=0.002)


@downloads
def test_each_word_has_the_bits_of_its_own_pieces(make, parser, model):
    doc = make(lm=LM, boundary_correction=False)(parser(" The rumblings stopped."))
    assert len(model.tokenizer.tokenize(" rumblings")) == 3
    the, *rumblings, stopped, stop = plain_bits(model, doc.text)
    assert bits(doc) == pytest.approx([0, the, sum(rumblings), stopped, stop], abs=0.001)


@pytest.mark.parametrize("story", ["", STORY])
@downloads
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


@downloads
def test_values_do_not_depend_on_the_batch(make, parser):
    pipe = make(lm=LM)

    def docs():
        found = list(parser.pipe([*TEXTS, ""]))
        found[0]._.story = STORY
        return found

    for alone, together in zip(map(pipe, docs()), pipe.pipe(docs()), strict=True):
        assert bits(alone) == pytest.approx(bits(together), abs=0.001)


@downloads
def test_a_story_makes_its_words_predictable_and_is_encoded_once(make, parser, model):
    pipe = make(lm=LM, story=f"{STORY} ")
    told = pipe(parser(TEXTS[0]))
    encoded = model.story.cache_info().misses
    assert bits(pipe(parser(TEXTS[0]))) == bits(told)
    assert model.story.cache_info().misses == encoded
    assert told[2]._.lm_surprisal < make(lm=LM)(parser(TEXTS[0]))[2]._.lm_surprisal - 3
    assert told[:]._.lm_uid.max == max(bits(told))


@downloads
def test_a_long_text_slides_and_is_never_cut(make, parser, model, monkeypatch):
    monkeypatch.setattr(model, "window", 8)
    words = re.findall(r" \w+", " one day the old man went down to the sea and came home with no fish at all")
    doc = make(lm=LM, boundary_correction=False)(parser("".join(words)))
    # After the first eight, each four words are scored after the four before them.
    expected = plain_bits(model, "".join(words[:8]))
    for start in range(4, len(words) - 4, 4):
        expected += plain_bits(model, "".join(words[start : start + 8]))[4:]
    assert bits(doc)[1:] == pytest.approx(expected, abs=0.001)


@downloads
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
    ids = [pieces.ids for pieces in llama.encode(texts, [STORY] * 2)]
    for text, slots in zip(texts, llama.run(ids, [STORY] * 2, to_the_end=False), strict=True):
        assert slots.piece.tolist() == pytest.approx(plain_bits(llama, text, STORY), abs=0.001)


@downloads
def test_bad_settings_name_their_cause(make, parser, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(InputError, match="masked model"):
        make(lm=str(tmp_path))(parser("Hello."))
    with pytest.raises(InputError, match="Shorten it"):
        make(lm=LM, story="word " * 1000)(parser("Hello."))


@pytest.mark.parametrize("correction", [True, False])
@downloads
def test_white_space_at_the_end_changes_no_word(make, parser, correction):
    pipe = make(lm=LM, boundary_correction=correction)
    plain, *padded = (pipe(parser(f"The dog barked{end}")) for end in ("", " ", " \n\n"))
    for doc in padded:
        assert bits(doc) == pytest.approx([*bits(plain), 0][: len(doc)], abs=0.001)


def tiny(tokenizer, size=None):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = LlamaConfig(vocab_size=size or len(tokenizer), **sizes)
    return causal.CausalModel(AutoModelForCausalLM.from_config(config), tokenizer)


def letters(template=None, **special):
    """A tokenizer that puts a space before every text, as Llama's does in transformers 4."""
    pieces = ["<s>", "<|endoftext|>", "▁", "a", "b", "▁a", "▁b", "<|im_start|>"]
    backend = Tokenizer(models.BPE({piece: i for i, piece in enumerate(pieces)}, [("▁", "a"), ("▁", "b")]))
    backend.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    if template:
        backend.post_processor = processors.TemplateProcessing(template, special_tokens=[("<s>", 0)])
    return PreTrainedTokenizerFast(tokenizer_object=backend, **special)


def test_no_stray_piece_follows_a_story():
    model = tiny(letters())
    for pieces in model.encode(["b a", "b a", " b a"], ["", "a", "a"]):
        assert model.tokenizer.convert_ids_to_tokens(pieces.ids) == ["▁b", "▁a"]


def test_plain_text_starts_as_in_training_and_not_with_a_role_marker():
    assert tiny(letters(bos_token="<|im_start|>")).start == 1
    assert tiny(letters("<s> $A", bos_token="<s>")).start == 0


def test_a_start_token_outside_the_embeddings_is_named():
    with pytest.raises(ValueError, match="start token '<.endoftext.>' has the number 1, outside its 1 embeddings"):
        tiny(letters(), size=1)


ITEMS = [
    {"item": "01", "word": "mine", "context": STORY, "sentence": "Don't pour | the pasta,  Jenny! | | Wait."},
    {"item": "02", "word": "mine", "context": "NA", "sentence": "The horse fell. "},
    {"item": "03", "word": "mine", "context": "Who\xa0fell? ", "sentence": "The horse."},
]


@downloads
def test_items_by_word_match_the_component(make, parser):
    table = surprisal(ITEMS)
    assert table["verbpred_word"][:6].tolist() == ["Don't", "pour", "the", "pasta,", "Jenny!", "Wait."]
    assert table["region_number"][:6].tolist() == [1, 1, 2, 2, 2, 4] and set(table["word"]) == {"mine"}
    assert table["word_number"].tolist() == [1, 2, 3, 4, 5, 6, 1, 2, 3, 1, 2]
    told = {"Don't pour the pasta, Jenny! Wait.": STORY, "The horse fell.": "", "The horse.": "Who fell?"}
    docs = [make(lm=LM, story=story)(parser(text)) for text, story in told.items()]
    expected = [word._.lm_surprisal for doc in docs for word in doc._.lm_words]
    assert table["surprisal"].tolist() == pytest.approx(expected, abs=0.001)


@downloads
def test_the_command_sums_regions_and_keeps_the_items_columns(tmp_path):
    pd.DataFrame(ITEMS).to_csv(tmp_path / "items.csv", sep=";", index=False)
    arguments = ["surprisal", str(tmp_path / "items.csv"), "-o", str(tmp_path / "out.csv"), "--by", "region"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    regions = pd.read_csv(tmp_path / "out.csv", dtype={"item": str})
    assert regions["item"].tolist() == ["01"] * 4 + ["02", "03"] and regions["words"].tolist() == [2, 3, 0, 1, 3, 2]
    sums = surprisal(ITEMS).groupby(["item", "region_number"])["surprisal"].sum()
    assert regions["surprisal"].dropna().tolist() == pytest.approx(sums.tolist(), abs=0.001)


@pytest.mark.parametrize(
    ("item", "settings", "message"),
    [
        ({"words": "Hi."}, {}, "no column is named 'sentence'"),
        ({"sentence": "Hi."}, {"context_column": "prime"}, "no column is named 'prime'"),
        ({"sentence": "Hi.", "context": "word " * 1000}, {}, "line 1: The story has"),
        ({"sentence": " | "}, {}, "no sentences"),
        ({"sentence": "Hi."}, {"by": "token"}, "not by 'token'"),
    ],
)
@downloads
def test_bad_items_name_their_cause(item, settings, message):
    with pytest.raises(InputError, match=message):
        surprisal([item], **settings)
