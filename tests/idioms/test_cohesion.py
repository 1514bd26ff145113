import math
from itertools import combinations
from statistics import mean

import numpy as np
import pytest
import spacy

from spacy_verbpred.errors import PipelineError
from spacy_verbpred.idioms.cohesion import WINDOW, connectivity
from spacy_verbpred.idioms.relatedness import ngd_relatedness

LITERAL = "On Monday my neighbour, a retired teacher, broke the ice on the frozen pond after the snow."
FIGURATIVE = "The two diplomats broke the ice before the ministers discussed the treaty and the peace negotiations."
RELATED = np.array([[0, 0.2, 0.4], [0.2, 0, 0.9], [0.4, 0.9, 0]])


@pytest.fixture(scope="module")
def graph_pipe(make_pipe):
    return make_pipe(method="graph")


def test_ngd_follows_its_formula():
    ngd = (math.log(100) - math.log(10)) / (math.log(10_000) - math.log(20))
    related = ngd_relatedness(np.array([[10, 0]]), np.array([100]), np.array([20, 20]), 10_000)
    assert related[0].tolist() == pytest.approx([1 - ngd, 0])


def test_connectivity_is_the_mean_edge():
    assert connectivity(RELATED, 0, None, None) == pytest.approx(0.5)
    assert connectivity(RELATED, 1, None, None) == pytest.approx(0.9)


def test_edges_weigh_by_inverse_distance_and_nodes_by_salience():
    strengths = [(0.2 + 0.4 / 3) / (1 + 1 / 3), (0.2 + 0.9 / 2) / (1 + 1 / 2), (0.4 / 3 + 0.9 / 2) / (1 / 3 + 1 / 2)]
    places, salience = np.array([0, 1, 3]), np.array([1.0, 1.0, 2.0])
    assert connectivity(RELATED, 0, places, None) == pytest.approx(mean(strengths))
    assert connectivity(RELATED, 0, None, salience) == pytest.approx((0.3 + 0.55 + 2 * 0.65) / 4)
    assert connectivity(RELATED, 0, places, salience) == pytest.approx((sum(strengths) + strengths[2]) / 4)


def test_the_sign_of_delta_gives_the_label(find, graph_pipe):
    (literal,), (figurative,) = find(LITERAL, graph_pipe), find(FIGURATIVE, graph_pipe)
    assert (literal.label, figurative.label) == ("literal", "figurative")
    assert literal.delta > 0 > figurative.delta
    assert "frozen" in literal.ties[:3]


def test_delta_can_be_recomputed_from_the_graph(find):
    (idiom,) = find(f"{LITERAL} The ice was thick.")
    graph = idiom.graph()
    context = [node for node, inside in graph.nodes(data="in_idiom") if not inside]

    def cohesion(nodes):
        return mean(graph.edges[pair]["weight"] for pair in combinations(nodes, 2))

    assert set(graph) - set(context) == {"broke", "ice"}
    assert graph.edges["ice", "ice (2)"]["weight"] == 1
    assert idiom.delta == pytest.approx(cohesion(graph) - cohesion(context))


def test_pruning_drops_the_least_connected_words(find, make_pipe):
    whole, pruned = find(LITERAL)[0].graph(), find(LITERAL, make_pipe(prune=3))[0].graph()
    context = [node for node, inside in whole.nodes(data="in_idiom") if not inside]
    assert set(whole) - set(pruned) == set(sorted(context, key=lambda node: whole.degree(node, "weight"))[:3])


@pytest.mark.parametrize("setting", ["edge_weights", "node_weights"])
def test_weights_change_delta(find, make_pipe, setting):
    assert find(LITERAL, make_pipe(**{setting: True}))[0].delta != find(LITERAL)[0].delta


@pytest.mark.parametrize(
    ("context", "expected"),
    [("wide", {"banks", "winter", "lake"}), ("paragraph", {"winter", "lake"}), ("sentence", {"lake"})],
)
def test_context(find, make_pipe, context, expected):
    text = "The banks are closed.\n\nIt was\nwinter. We broke the ice on the lake."
    assert set(find(text, make_pipe(context=context))[0].graph()) & {"banks", "winter", "lake"} == expected


def test_the_window_is_bounded(find):
    filler = "Cats chase mice. " * 100
    assert len(find(f"{filler}We broke the ice. {filler}")[0].graph()) <= 2 * WINDOW + 2


def test_word_vectors_as_relatedness():
    nlp = spacy.load("en_core_web_md")
    nlp.add_pipe("idiom_cohesion", config={"method": "graph", "relatedness": "vectors", "node_weights": True})
    (idiom,) = nlp(LITERAL)._.idioms
    cosine = nlp.vocab["ice"].similarity(nlp.vocab["snow"])
    assert idiom.graph().edges["ice", "snow"]["weight"] == pytest.approx(cosine, abs=0.003)


def test_word_vectors_must_exist(find, make_pipe):
    with pytest.raises(PipelineError, match="en_core_web_md"):
        find(LITERAL, make_pipe(relatedness="vectors"))
