import re
from pathlib import Path

import pytest

from spacy_verbpred import Catalogue
from spacy_verbpred.errors import InputError


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue()


@pytest.fixture
def ask(cli, capsys):
    def run(*query):
        cli("clusters", *query)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("verb", ["Beat", "give up"])
def test_a_verbs_senses(ask, catalogue, verb):
    found = re.findall(r"^(\S.*?)  cluster (\d+): (.*?)  ", ask(*verb.split()), re.M)
    assert found == [(sense.name, str(sense.cluster), sense.label) for sense in catalogue.senses(verb)]


def test_a_cluster_by_number_label_or_sense(ask, catalogue):
    sense = catalogue.senses("beat")[0]
    members = catalogue.members(sense.cluster)
    listed = ask(sense.cluster, "--top", 1)
    assert listed == ask(sense.name, "--top", 1) == ask(sense.label, "--top", 1)
    assert members[0].name in listed and f"and {len(members) - 1} more" in listed
    assert ask(sense.name, "--coarse").startswith(f"Cluster {sense.coarse_cluster}: {sense.coarse_label}")


def test_without_a_query_the_largest_clusters(ask):
    uses = [int(line.split()[1].replace(",", "")) for line in ask("--top", 5).splitlines()[1:]]
    assert len(uses) == 5 and uses == sorted(uses, reverse=True)


def test_a_page_and_a_figure(ask, catalogue):
    ask("-o", "all.html")
    ask("beat", "-o", "beat.png")
    assert catalogue.labels[-1] in Path("all.html").read_text() and Path("beat.png").read_bytes()[1:4] == b"PNG"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (["beatt"], "nearest.*beat"),
        (["beat.999"], "The verb has: beat"),
        (["999999"], "no cluster 999999"),
        (["-o", "posts.csv"], "must end in .html"),
        (["-o", "all.png"], "one verb or cluster"),
    ],
)
def test_what_is_not_there_is_named(ask, query, message):
    with pytest.raises(InputError, match=message):
        ask(*query)
