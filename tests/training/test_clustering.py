"""The build's algorithms, each against a plain reference or a planted answer."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
import torch
from sklearn.metrics import adjusted_rand_score

from benchmarks.predicates import agreement
from spacy_verbpred import InputError
from training.predicates import (
    clusters,
    embed,
    induction,
    kernels,
    labelled,
    labels,
    lexicon,
    recipe,
    signatures,
    spectral,
    transe,
)
from training.predicates.inventory import Inventory
from training.predicates.matrices import largest, unit

BROAD = {"person": "person", "athlete": "person", "writer": "person", "food": "food", "book": "book", "?": "?"}


def seen(*rows):
    return pd.DataFrame([(verb, "", *rest) for verb, *rest in rows], columns=[*signatures.KEY, "seen"])


def blobs(sizes, noise=0.05):
    truth = np.repeat(np.arange(len(sizes)), sizes)
    return unit(np.eye(20)[truth] + np.random.default_rng(0).normal(scale=noise, size=(len(truth), 20))), truth


def test_resniks_association():
    counts = seen(("eat", "person", "food", 9), ("eat", "person", "book", 1), ("read", "person", "book", 10))
    terms = [0.9 * math.log(0.9 / 0.45), 0.1 * math.log(0.1 / 0.55)]
    assert signatures.association(counts).tolist() == pytest.approx([*(term / sum(terms) for term in terms), 1])


def test_rare_signatures_pool_and_repelled_ones_are_dropped():
    counts = seen(
        *[("eat", "athlete", "food", 1), ("eat", "writer", "food", 1), ("eat", "person", "book", 2)],
        *[("read", "person", "book", 50), ("nibble", "?", "food", 1)],
    )
    chosen = signatures.select(counts, BROAD)
    assert chosen.typed.tolist() == [0, 0, -1, 2, 1]
    assert chosen.typed_subject_type[[0, 4]].tolist() == ["person", "*"]


def test_an_intransitive_is_the_head_of_its_prepositions():
    typed = pd.DataFrame(
        {"verb": "sleep", "preposition": ["", "in"], "subject_type": "person", "object_type": ["_", "room"]}
    ).rename_axis("typed")
    found = pd.DataFrame({"typed": [0, 1], "subject": "ann", "object": ["", "attic"], "transitive": False, "seen": 1})
    rows, intransitives = embed.triples(found, typed, per_verb=10)
    # Entities: sleep(person), ann, attic. Relations: the two typed verbs, then "in".
    assert (rows.tolist(), intransitives.tolist()) == ([[1, 1, 2], [0, 2, 2]], [0])


def test_transe_steps_down_the_true_gradient():
    model = transe.TransE(6, 2, 5, torch.Generator().manual_seed(0))
    model.rows *= 2
    pairs = model._with_corrupted(torch.randint(2, (40, 3), generator=model.generator) * torch.tensor([3, 1, 5]))
    rows = model.rows.clone().requires_grad_()
    distances = (rows[pairs[..., 0]] + rows[pairs[..., 1]] - rows[pairs[..., 2]]).norm(dim=-1)
    losses = (1 + distances[:, 0] - distances[:, 1]).relu()
    losses.sum().backward()
    assert 0 < losses.count_nonzero() < len(losses)
    assert model._step(pairs, torch.full((8,), 0.1)).item() == pytest.approx(losses.sum().item())
    assert torch.allclose(model.rows, rows - 0.1 * rows.grad, atol=1e-5)


def test_transe_learns_and_stays_in_the_unit_ball():
    triples = torch.tensor([[i, i % 3, 30 + i % 3] for i in range(30)])
    model = transe.TransE(33, 3, 16, torch.Generator().manual_seed(0))
    for epoch in range(300):
        model.epoch(triples, epoch / 300)
    expected = model.entities[triples[:, 0]] + model.relations[triples[:, 1]]
    assert (torch.cdist(expected, model.entities[30:]).argmin(dim=1) == triples[:, 1]).all()
    assert model.rows.norm(dim=1).max() <= 1 + 1e-5


@pytest.mark.parametrize(("name", "k", "found"), [("paper", 3, 3), ("default", 8, 3)])
def test_algorithm_1(name, k, found):
    vectors, truth = blobs([150, 40, 5])
    found_senses = induction.split(vectors, np.full(len(truth), 2), k, recipe.read(name), seed=0)
    assert len(set(found_senses)) == found
    assert pd.Series(truth).groupby(found_senses).nunique().max() == 1


def related(count, antonyms=0, polarities=0):
    none = sp.csr_matrix((count, count), dtype=np.float32)
    return clusters.Relations(none, sp.csr_matrix(none.toarray() + antonyms), np.zeros(count, dtype=int) + polarities)


def settings(**changes):
    return replace(recipe.read("default"), min_seen=1, **changes)


@pytest.mark.parametrize("method", ["spectral", "linkage"])
@pytest.mark.parametrize("by", ["antonyms", "polarities"])
def test_algorithm_2_parts_opposites_that_lie_together(method, by):
    vectors, _ = blobs([20, 20])
    truth = np.repeat([0, 1, 2], [10, 10, 20])
    opposites = {"antonyms": 2.0 * (truth[:, None] + truth == 1), "polarities": np.array([1, -1, 0])[truth]}
    support = np.arange(40) % 10  # some senses only join the clusters
    found = clusters.fine(vectors, support, related(40, **{by: opposites[by]}), settings(method=method, clusters=3), 0)
    assert set(found[truth == 0]).isdisjoint(found[truth == 1])
    assert len(set(found[truth == 0])) == len(set(found[truth == 1])) == 1


@pytest.mark.parametrize("by", ["antonyms", "polarities"])
def test_opposites_stay_apart_in_coarse_clusters(by):
    vectors, _ = blobs([6, 3])
    truth = np.repeat([0, 1, 2], 3)
    opposites = {"antonyms": 1.0 * (truth[:, None] + truth == 1), "polarities": np.array([1, -1, 0])[truth]}
    shuffled = vectors[[0, 1, 2, 0, 1, 2, 6, 7, 8]]  # each sense has its opposite's very vector
    found = clusters.coarse(np.arange(9), shuffled, np.ones(9), related(9, **{by: opposites[by]}), settings(coarse=3))
    assert set(found[:3]).isdisjoint(found[3:6])


def test_a_large_graph_is_cut_like_a_small_one(monkeypatch):
    vectors, truth = blobs([60, 50, 40, 70])
    monkeypatch.setattr(spectral, "EXACT", 10)
    assert adjusted_rand_score(truth, spectral.cut(clusters.radial_basis(vectors), 4, seed=0)) == 1


def test_counting_a_stream_holds_no_more_than_a_few_shards():
    rng, held = np.random.default_rng(0), []
    shards = [pd.DataFrame({"verb": rng.choice(["eat", "run", "see"], 50)}) for _ in range(40)]
    found = kernels.count(iter(shards), ["verb"], lambda rows: held.append(rows.seen.sum()) or rows)
    assert found.set_index("verb").seen.to_dict() == pd.concat(shards).verb.value_counts().to_dict()
    assert np.diff(held).max() <= 3 * 50


def test_the_largest_entry_of_each_row():
    assert largest(sp.csr_matrix([[0, 2, 1], [0, 0, 0], [3, 0, 4]])).tolist() == [1, -1, 2]


def test_a_label_prefers_verbs_in_their_usual_sense():
    senses = pd.DataFrame(
        [("run", 900, 0.1), ("manage", 300, 0.6), ("oversee", 100, 1), ("administer", 80, 1), ("screw", 800, 1)],
        columns=["verb", "seen", "share"],
    ).assign(labelled=True, namesake=lambda senses: senses.verb == "manage")
    assert labels.labels(senses, np.zeros(5), np.ones((5, 1))) == ["manage/oversee/administer"]


def test_the_labelled_senses_fit_wordnet():
    inventory, kinds = Inventory(lexicon.read(lexicon.SHIPPED)), labelled.kinds()
    listed = [(verb, rank) for verb, _, ranks, _ in labelled.senses() for rank in ranks]
    assert len(listed) == len(set(listed)) and {sense.kind for sense in labelled.senses()} == set(kinds)
    lie = inventory.senses[inventory.of_verb["lie"]]
    assert lie[1] == lie[6] != lie[4] and len(set(lie)) == 3
    assert pd.Series(inventory.verbs).groupby(inventory.senses).nunique().max() == 1


def test_the_lexicon_holds_no_sentences():
    parts = lexicon.read(lexicon.SHIPPED).parts()
    assert parts["glosses"].dtype == np.int8 and not any(" " in name for name in parts["synsets"])


def test_own_recipes(tmp_path):
    (tmp_path / "own.yml").write_text("clusters: 7")
    assert recipe.read(str(tmp_path / "own.yml")) == replace(recipe.read("default"), clusters=7)
    (tmp_path / "own.yml").write_text("cluster_views: {glos: 1}")
    with pytest.raises(InputError, match="glos"):
        recipe.read(str(tmp_path / "own.yml"))


def test_b_cubed():
    assert agreement.b_cubed(pd.Series([*"aaab"]), pd.Series([*"xxyy"])) == pytest.approx(2 / (3 / 2 + 4 / 3))


def test_pairs_and_polarity():
    uses = pd.DataFrame({"verb": ["run"] * 4 + ["be"] * 2, "label": [*"xxyyxy"], "cluster": [*"aaabcc"]})
    assert agreement.pairs(uses) == (1 / 2, 2 / 4)
    met = pd.DataFrame({"verb": ["love", "love", "like", "hate", "eat"], "cluster": 0, "polarity": [1, 1, 1, -1, None]})
    assert agreement.polarity(met, "cluster") == 1 / 3
