"""`spacy project run all`, on a tiny corpus."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
from spacy.tokens import DocBin

from spacy_verbpred import Catalogue, InputError
from spacy_verbpred.storage.table import Table
from training import parse, ship
from training.predicates import clusters, contexts, embed, kernels, signatures, table, transe

ROOT = Path(__file__).parents[1]
LEXICON = ROOT / "spacy_verbpred" / "tables" / "verb_lexicon.zip"
ACTIONS = {
    "ate devoured cooked baked tasted swallowed": ["the bread", "an apple", "the soup", "a zorblax"],
    "wrote edited published printed translated reviewed": ["a book", "the letter", "an article"],
    "bought purchased sold rented repaired painted": ["a car", "the boat", "a house"],
    "walked hurried traveled wandered marched drove": ["to the city", "into the forest", "to the station"],
}


def sentences(count):
    rng = random.Random(0)
    for verbs, objects in ACTIONS.items():
        for verb in verbs.split() * count:
            yield f"{rng.choice(['I', 'She', 'The teacher', 'My brother'])} {verb} {rng.choice(objects)}."


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the project, so that the checkout gets no lock file, with a corpus in three formats."""
    folder = tmp_path_factory.mktemp("a project")
    for name in ("training", "assets", "spacy_verbpred"):
        (folder / name).symlink_to(ROOT / name)
    shutil.copy(ROOT / "project.yml", folder)
    (corpus := folder / "my corpus").mkdir()
    texts = list(sentences(30))
    (corpus / "a.txt").write_text("\n\n".join(texts[0::3]), encoding="utf-16")
    srsly.write_jsonl(corpus / "b.jsonl", ({"text": text} for text in texts[1::3]))
    DocBin(docs=spacy.load("en_core_web_sm").pipe(texts[2::3])).to_disk(corpus / "c.spacy")
    (folder / "types.csv").write_text("Noun;Type\nzorblax;fruit\n")
    settings = [
        "--vars.corpus",
        "my corpus",
        "--vars.types",
        "types.csv",
        "--vars.epochs",
        "25",
        "--vars.dimensions",
        "16",
    ]
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, "-m", "spacy", "project", "run", "all", ".", *settings]
    result = subprocess.run(command, cwd=folder, env=os.environ | path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return folder / "build"


def test_the_built_table_works_in_a_pipeline(project):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("verb_predicate", config={"table": str(project / "tables" / "predicates.zip")})
    ate, devoured, walked, unseen = nlp(
        "I ate a zorblax. She devoured the soup. I walked to the city. He sang."
    )._.predicates
    assert ate.cluster == devoured.cluster != walked.cluster
    assert (ate.typed_verb, walked.match, unseen.match) == ("eat(self, fruit)", "exact", "verb")


def test_the_card_counts_every_file(project):
    card = Catalogue(project / "tables" / "predicates.zip").card
    assert card["counts"]["predicates"] > 0.95 * 24 * 30
    assert card["settings"]["transe"]["epochs"] == 25 and card["settings"]["contexts"]["examples"] > 100
    assert [source["source"] for source in card["sources"]][:2] == ["my corpus", "WordNet 3.1"]


def test_the_other_tables_are_built(project):
    assert "teacher" in Table.read(project / "tables" / "spelling.zip", kind="spelling")["words"][:20]
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("fragment_surprisal", config={"general": str(project / "tables" / "general.zip")})
    nlp.add_pipe("idiom_cohesion", config={"method": "graph", "relatedness": str(project / "idiom_relatedness.zip")})
    doc = nlp("She ate the bread and the moon, and spilled the beans.")
    assert doc[3]._.unigram_surprisal < doc[6]._.unigram_surprisal and len(doc._.idioms) == 1


def test_the_papers_recipe_is_seeded(project, tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "MIN_SEEN", 2)  # its senses are many and small
    for name in ("one.zip", "two.zip"):
        table.main(project, LEXICON, tmp_path / name, recipe="paper")
    assert (tmp_path / "one.zip").read_bytes() == (tmp_path / "two.zip").read_bytes()
    assert Catalogue(tmp_path / "one.zip").senses("eat")[0].vector.shape == (16,)


def test_an_interrupted_transe_resumes_to_the_same_vectors(project, tmp_path, monkeypatch):
    arguments = project / "kernels.json", project / "signatures.parquet", tmp_path / "transe.npy", 16, 25
    epoch, run = transe.TransE.epoch, []

    def interrupted_once(model, triples, progress):
        run.append(progress)
        if len(run) == 23:
            raise KeyboardInterrupt
        return epoch(model, triples, progress)

    monkeypatch.setattr(transe.TransE, "epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        embed.main(*arguments)
    assert not (tmp_path / "transe.npy").exists()
    embed.main(*arguments)
    assert len(run) == 23 + 5
    assert np.allclose(np.load(tmp_path / "transe.npy"), np.load(project / "transe.npy"), atol=1e-3)


@pytest.mark.parametrize("text", ["Hello.", "I ate the bread. " * 50])
def test_a_corpus_too_small_to_cluster_says_so(tmp_path, text):
    (tmp_path / "corpus.txt").write_text(text)
    manifest, listing, chosen = (tmp_path / name for name in ("parsed.json", "kernels.json", "signatures.parquet"))
    with pytest.raises(InputError, match="too small to cluster"):
        parse.main(tmp_path / "corpus.txt", manifest)
        kernels.main(manifest, LEXICON, listing)
        signatures.main(listing, LEXICON, chosen)


def test_a_build_without_an_encoder(project, tmp_path):
    build = shutil.copytree(project, tmp_path / "build")
    contexts.main(*(build / name for name in ("parsed.json", "kernels.json", "signatures.parquet", "contexts.npz")))
    table.main(build, LEXICON, tmp_path / "plain.zip")
    catalogue = Catalogue(tmp_path / "plain.zip")
    assert (
        catalogue.senses("buy")[0].cluster
        == catalogue.senses("purchase")[0].cluster
        != catalogue.senses("eat")[0].cluster
    )


def test_shipping_keeps_to_the_budget(project, tmp_path, monkeypatch):
    monkeypatch.setattr(ship, "SHIPPED", tmp_path)
    monkeypatch.setattr(ship, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="None was replaced"):
        ship.main(project / "tables")
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(ship, "MAX_BYTES", 40_000_000)
    ship.main(project / "tables")
    assert (tmp_path / "predicates.zip").read_bytes() == (project / "tables" / "predicates.zip").read_bytes()
