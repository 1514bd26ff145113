"""The training code, on a few sentences and a tiny network."""

import gzip
from random import Random

import numpy as np
import pytest
import spacy
import srsly
import torch
from spacy.tokens import DocBin
from transformers import BertConfig, BertModel

from spacy_verbpred.encoder import Encoder
from spacy_verbpred.encoder.lexicon import Lexicon
from spacy_verbpred.encoder.pieces import Pieces
from training.encoder import contrasts, fitting, model_labels, passages, patterns, train, treebanks
from training.encoder.batches import Batcher
from training.encoder.labels import Word
from training.encoder.losses import Tasks
from training.encoder.network import SENSE, Meanings, Network, Sizes
from training.encoder.sources import Source

# Word, lemma, part of speech, tag, head, relation, and any further enhanced edge.
TREES = [
    "Ann ann PROPN NNP 4 nsubj; Lee lee PROPN NNP 1 flat; is be AUX VBZ 4 cop; proud proud ADJ JJ 0 root; "
    "of of ADP IN 6 case; it it PRON PRP 4 obl",
    "Boats boat NOUN NNS 3 nsubj:pass; were be AUX VBD 3 aux:pass; built build VERB VBN 0 root; by by ADP IN 5 case; "
    "Tom tom PROPN NNP 3 obl:agent; and and CCONJ CC 7 cc; Sue sue PROPN NNP 5 conj",
    "Kim kim PROPN NNP 2 nsubj; sold sell VERB VBD 0 root; boats boat NOUN NNS 2 obj; without without SCONJ IN 5 mark; "
    "paying pay VERB VBG 2 advcl",
]
ROLES = {"2": {"predicates": [{"word": 4, "roleset": "pay.01", "roles": [["ARG0", 0, 1]]}]}}


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    blocks = []
    for number, tree in enumerate(TREES):
        lines = ["# newdoc id = one"] * (number == 0) + [f"# sent_id = {number}"]
        for i, (text, lemma, pos, tag, head, relation) in enumerate(map(str.split, tree.split("; ")), 1):
            voice = "Voice=Pass" if tag == "VBN" else "_"
            lines.append("\t".join([str(i), text, lemma, pos, tag, voice, head, relation, f"{head}:{relation}", "_"]))
        blocks.append("\n".join(lines))
    path = tmp_path_factory.mktemp("treebank") / "trees.conllu.gz"
    path.write_bytes(gzip.compress("\n\n".join(blocks).encode()))
    return treebanks.documents(path, ROLES)["one"]


def test_trees_are_put_in_spacys_scheme(document):
    assert " ".join(f"{word.relation}>{document[word.head].text}" for word in document) == (
        "compound>Lee nsubj>is ROOT>is acomp>is prep>proud pobj>of "
        "nsubjpass>built auxpass>built ROOT>built agent>built pobj>by cc>Tom conj>Tom "
        "nsubj>sold ROOT>sold dobj>sold prep>sold pcomp>without"
    )


def test_arguments_are_active_and_include_understood_subjects(document):
    found = {w.text: {document[i].text: role for i, role in w.arguments.items()} for w in document if w.arguments}
    assert found == {
        "is": {"Lee": "subject"},
        "built": {"Boats": "object", "Tom": "subject", "Sue": "subject"},
        "sold": {"Kim": "subject", "boats": "object"},
        "paying": {"Kim": "subject"},
    }


def test_a_pattern_gives_its_verb_a_subject_and_a_value(document):
    sentence = patterns.Writer([document], Random(0)).write("Nobody stopped B:object from doing<B=-3 .")
    verb = next(word for word in sentence if word.happened is not None)
    roles = {role: next(i for i, w in enumerate(sentence) if w.number == n) for n, role in verb.arguments.items()}
    assert (verb.text, verb.happened) == ("selling", 0)
    assert (sentence[roles["subject"] + 1].text, sentence[roles["object"]].text) == ("from", "boats")


def test_varied_passages_keep_their_trees_whole(document):
    random = Random(0)
    for _ in range(200):
        passage = passages.varied(document, random)
        assert {word.head for word in passage} <= {word.number for word in passage}


def test_model_labels_find_their_words_in_the_corpus(tmp_path, monkeypatch):
    docs = list(spacy.blank("en").pipe(["Not this one.", "Skip this.  Oslo's mayor didn't say she'd quit."]))
    docs[1].user_data["id"] = "news:1"
    DocBin(docs=docs, store_user_data=True).to_disk(tmp_path / "corpus.spacy")
    srsly.write_json(tmp_path / "parsed.json", {"shards": [{"path": "corpus.spacy"}]})
    (tmp_path / "encoder").mkdir()
    for name, row in {"corpus_senses": "0\tcity|country", "corpus_pronouns": "6\t2"}.items():
        lines = f"document\tstart\tend\tword\tlabels\nnews:1\t12\t47\t{row}\nelsewhere\t0\t9\t{row}\n"
        (tmp_path / "encoder" / f"{name}.tsv.gz").write_bytes(gzip.compress(lines.encode()))
    monkeypatch.setattr(model_labels, "ASSETS", tmp_path)
    (typed,), (linked,) = (
        read(tmp_path / "parsed.json") for read in (model_labels.read_senses, model_labels.read_pronouns)
    )
    assert {word.text: word.types for word in typed if word.types} == {"Oslo": ("city", "country")}
    assert {word.text: linked[word.antecedents[0]].text for word in linked if word.antecedents} == {"she": "mayor"}


def test_sentences_are_paired_where_a_word_has_two_senses():
    def sentence(text, synset):
        words = [Word(word, number) for number, word in enumerate(text.split())]
        words[0].lemma, words[0].meanings = words[0].text, ((words[0].text, synset),)
        return words

    found = contrasts.pairs([sentence("fire it", "shoot"), sentence("fire him", "sack"), sentence("eat it", "eat")])
    texts = [" ".join(word.text for word in pair) for pair in found]
    assert len(texts) == 2 and set(texts) <= {"Fire it . Fire him .", "Fire him . Fire it ."}


def test_a_stopped_run_goes_on_and_its_table_reads_what_it_learned(document, tmp_path, monkeypatch, capsys):
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *sorted({word.text.lower() for word in document})]
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=1100, **sizes)).save_pretrained(tmp_path)
    parts = {
        "synsets": ["sell.v.01", "betray.v.02"], "entries": ["sell"], "entry_starts": np.array([0, 2]),
        "meaning_synsets": np.array([0, 1]), "types": {"item": None, "food": "item", "vehicle": "item"},
        "nouns": ["boat"], "nouns_priors": np.array([0]), "names": [], "names_priors": np.array([]),
        "type_priors": np.zeros((1, 3), dtype=np.uint8), "vocabulary": vocabulary,
    }  # fmt: skip
    sold, boats = document[14:16]
    sold.meanings, sold.happened, boats.types, document[5].antecedents = (
        (("sell", "betray.v.02"),),
        1.0,
        ("vehicle",),
        (1,),
    )
    sources = {"all": Source([document], 1, 0)}
    names = fitting.names_in(sources, parts)
    batcher = Batcher(Pieces(vocabulary), Lexicon(parts), names)
    monkeypatch.setattr(fitting, "BODY_RATE", 5e-3)
    monkeypatch.setattr(fitting, "HEAD_RATE", 1e-2)
    for steps in (25, 50):
        meanings = Meanings(torch.eye(2, SENSE), torch.eye(2), torch.arange(2), torch.tensor([1, 2]), torch.zeros(2))
        tasks = Tasks(Network(str(tmp_path), Sizes(*map(len, vars(names).values()))), meanings, parts["type_priors"])
        fitting.fit(tasks, batcher, sources, steps, tmp_path / "checkpoint.pt", seed=0)
    assert "Going on after step 25" in capsys.readouterr().out

    encoder = Encoder(train.table(tasks, names, parts, sources, {"pretrained": "tiny"}, []))
    reading = encoder.read(spacy.blank("en")(" ".join(word.text for word in document)))
    assert reading.tree.head == [word.head for word in document]
    assert (reading.subjects[14], reading.type_of(15), reading.meanings(14)[0][0]) == ([13], "vehicle", 1)
    assert reading.happened[14] > 0.9 and dict(reading.antecedents[5])[1] > 0.5
