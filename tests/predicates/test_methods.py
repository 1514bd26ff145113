"""The build's algorithms, each against a plain reference or a planted answer."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
import torch
from sklearn.metrics import adjusted_rand_score

from benchmarks.predicates.framenet import scores
from spacy_verbpred import InputError
from training.predicates import clusters, embed, recipe, senses, signatures, spectral, transe
from training.predicates.matrices import unit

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
    typed = pd.DataFrame({"verb": "sleep", "subject_type": "person", "object_type": ["_", "room"]}).rename_axis("typed")
    found = typed.reset_index().assign(subject="ann", preposition=["", "in"], object=["", "attic"], frame=["", "in"])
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
    vectors, truth = blobs([300, 40, 5])
    labels = senses.split(vectors, np.full(len(truth), 2), truth, k, recipe.read(name), seed=0)
    assert len(set(labels)) == found
    assert pd.Series(truth).groupby(labels).nunique().max() == 1


@pytest.mark.parametrize("method", ["spectral", "linkage"])
def test_algorithm_2_parts_antonyms_that_lie_together(method):
    vectors, _ = blobs([20, 20])
    truth = np.repeat([0, 1, 2], [10, 10, 20])
    signs = sp.csr_matrix(-2.0 * (truth[:, None] + truth == 1))
    if method == "spectral":
        labels = clusters.signed_cut(vectors, signs, 3, seed=0)
    else:
        labels = clusters.average_linkage(vectors, signs, 3, np.ones(40))
    assert set(labels[truth == 0]).isdisjoint(labels[truth == 1])
    assert len(set(labels[truth == 0])) == len(set(labels[truth == 1])) == 1


def test_linkage_without_any_thesaurus_link():
    vectors, truth = blobs([5, 9, 3])
    assert adjusted_rand_score(truth, clusters.average_linkage(vectors, sp.csr_matrix((17, 17)), 3, np.ones(17))) == 1


def test_a_large_sparse_graph_is_cut_like_a_small_one(monkeypatch):
    vectors, truth = blobs([60, 50, 40, 70])
    monkeypatch.setattr(spectral, "DENSE", 10)
    assert adjusted_rand_score(truth, clusters.signed_cut(vectors, sp.csr_matrix((220, 220)), 4, seed=0)) == 1


def test_own_recipes(tmp_path):
    (tmp_path / "own.yml").write_text("clusters: 7")
    assert recipe.read(str(tmp_path / "own.yml")) == replace(recipe.read("default"), clusters=7)
    (tmp_path / "own.yml").write_text("cluster_views: {glos: 1}")
    with pytest.raises(InputError, match="glos"):
        recipe.read(str(tmp_path / "own.yml"))


def test_b_cubed_and_purity():
    found = scores(["a", "a", "a", "b"], ["x", "x", "y", "y"])
    assert (found["precision"], found["recall"], found["purity F"]) == pytest.approx((2 / 3, 3 / 4, 3 / 4))
