import pytest

from spacy_verbpred import Catalogue, InputError, plot_cluster, plot_senses


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue()


def test_senses_agree_with_the_component(catalogue, predicates_nlp):
    predicate = predicates_nlp("I beat the team.")._.predicates[0]
    senses = catalogue.senses("Beats")
    assert [sense.name for sense in senses] == [f"beat.{i + 1}" for i in range(len(senses))]
    (sense,) = (sense for sense in senses if sense.name == predicate.sense)
    assert (sense.cluster, sense.label) == (predicate.cluster, predicate.label)
    assert "defeat" in sense.synonyms and "team" in sense.objects and sense.typed_verbs[0].startswith("beat(")
    assert sense in catalogue.members(sense.label) == catalogue.members(sense.cluster)
    assert set(catalogue.members(sense.cluster)) < set(catalogue.members(sense.coarse_cluster, coarse=True))


@pytest.mark.parametrize("verb", ["love", "know", "have", "make", "sleep"])
def test_an_everyday_verb_has_no_vulgar_label(catalogue, verb):
    assert not [sense for sense in catalogue.senses(verb) if "fuck" in sense.label + sense.coarse_label]


def test_labels_are_distinct(catalogue):
    assert len(set(catalogue.labels)) == len(catalogue.labels) > len(set(catalogue.coarse_labels)) > 1


def test_neighbours(catalogue, predicates_nlp):
    predicate = predicates_nlp("I bought a car.")._.predicates[0]
    senses, cosines = zip(*catalogue.neighbours(predicate, 8), strict=True)
    assert "purchase.1" in [sense.name for sense in senses] and predicate.sense not in [sense.name for sense in senses]
    assert list(cosines) == sorted(cosines, reverse=True) and len(cosines) == 8


@pytest.mark.parametrize(
    ("method", "argument", "message"),
    [
        ("senses", "purchace", "purchase"),
        ("members", -1, "from 0"),
        ("members", "x", "label"),
        ("neighbours", "x", "no sense"),
    ],
)
def test_unknown_names(catalogue, method, argument, message):
    with pytest.raises(InputError, match=message):
        getattr(catalogue, method)(argument)


@pytest.mark.parametrize("verb", ["beat", "decaffeinate"])
def test_figures_show_every_sense(catalogue, verb, tmp_path):
    senses = catalogue.senses(verb)
    for figure, shown in [
        (plot_senses(verb, catalogue), senses),
        (plot_cluster(senses[0].cluster, catalogue), catalogue.members(senses[0].cluster)),
    ]:
        (axes,) = figure.axes
        assert len(axes.collections[0].get_offsets()) == len(shown)
        assert any(text.get_text().startswith(shown[0].name) for text in axes.texts)
        figure.savefig(tmp_path / "figure.png")
