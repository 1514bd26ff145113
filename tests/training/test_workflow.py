"""`spacy project run all`, on a tiny corpus."""

import os
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from weasel.util import load_project_config

from spacy_verbpred import Catalogue, InputError
from spacy_verbpred.encoder import Encoder
from spacy_verbpred.storage.table import Table
from training import parse, ship, steps
from training.predicates import contexts, embed, kernels, signatures, table, transe
from training.predicates.lexicon import SHIPPED as LEXICON

ROOT = Path(__file__).parents[2]
ACTIONS = {
    "ate devoured cooked baked tasted swallowed": ["the bread", "an apple", "the soup", "a zorblax"],
    "wrote edited published printed translated reviewed": ["a book", "the letter", "an article"],
    "bought purchased sold rented repaired painted": ["a car", "the boat", "a house"],
    "zorped": ["the bread", "the soup"],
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
        "--vars.jobs",
        "2",
        "--vars.dimensions",
        "16",
    ]
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, "-m", "spacy", "project", "run", "all", ".", *settings]
    result = subprocess.run(command, cwd=folder, env=os.environ | path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return folder / "build"


@pytest.mark.parametrize(("method", "matches"), [(None, ["context", "context"]), ("parse", ["exact", "verb"])])
def test_the_built_table_serves_both_methods(project, method, matches):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("verb_predicate", config={"table": str(project / "tables" / "predicates.zip"), "method": method})
    ate, devoured, walked, unseen, new = nlp(
        "I ate a zorblax. She devoured the soup. I walked to the city. He sang. She zorped the soup."
    )._.predicates
    assert ate.cluster == devoured.cluster != walked.cluster
    assert (ate.typed_verb, [walked.match, unseen.match]) == ("eat(self, fruit)", matches)
    assert new.sense.startswith("zorp")


def test_the_card_counts_every_file_and_credits_what_was_used(project):
    catalogue = Catalogue(project / "tables" / "predicates.zip")
    card = catalogue.card
    assert card["counts"]["predicates"] > 0.95 * 25 * 30
    assert card["settings"]["contexts"]["uses"] > 100 and "transe" not in card["settings"]
    assert catalogue.table.encoder == Encoder.load().fingerprint
    sources = [source["source"] for source in card["sources"]]
    assert sources[0] == "my corpus" and {"FrameNet 1.7", "VerbNet 3.3"} < set(sources)
    assert "bread" in catalogue.senses("eat")[0].objects


def test_the_embeddings_can_be_loaded(project):
    stored = np.load(project / "transe.npz")
    vectors = dict(zip(stored["typed_verbs"], stored["vectors"], strict=True))
    assert vectors["eat(self, fruit)"].shape == (16,) and vectors["eat(self, fruit)"].any()


def test_a_second_run_reads_nothing_again(project, monkeypatch):
    monkeypatch.setattr(Encoder, "read", None)
    before = dict(np.load(project / "contexts.npz"))
    contexts.main(*(project / name for name in ("parsed.json", "kernels.json", "signatures.parquet", "contexts.npz")))
    assert np.array_equal(np.load(project / "contexts.npz")["meanings"], before["meanings"])


def test_the_steps_get_the_same_arguments_on_windows():
    settings = {"vars.corpus": "my corpus", "vars.build": "my build"}
    for command in load_project_config(ROOT, overrides=settings)["commands"]:
        for line in command["script"]:
            assert list(map(steps.unquoted, shlex.split(line, posix=False))) == shlex.split(line)


def test_the_other_tables_are_built(project):
    assert "teacher" in Table.read(project / "tables" / "spelling.zip", kind="spelling")["words"][:20]
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("fragment_surprisal", config={"general": str(project / "tables" / "general.zip")})
    nlp.add_pipe("idiom_cohesion", config={"method": "graph", "relatedness": str(project / "idiom_relatedness.zip")})
    doc = nlp("She ate the bread and the moon, and spilled the beans.")
    assert doc[3]._.unigram_surprisal < doc[6]._.unigram_surprisal and len(doc._.idioms) == 1


def test_the_papers_recipe_is_seeded_and_uses_only_its_own_sources(project, tmp_path):
    for name in ("one.zip", "two.zip"):
        table.main(project, LEXICON, tmp_path / name, recipe="paper")
    assert (tmp_path / "one.zip").read_bytes() == (tmp_path / "two.zip").read_bytes()
    catalogue = Catalogue(tmp_path / "one.zip")
    assert catalogue.senses("eat")[0].vector.shape == (16,) and catalogue.table.encoder is None
    assert [source["source"].split()[0] for source in catalogue.card["sources"]] == ["my", "WordNet", "NELL's"]
    assert catalogue.card["settings"]["transe"]["epochs"] == 25 and "contexts" not in catalogue.card["settings"]


def test_an_interrupted_transe_resumes_to_the_same_vectors(project, tmp_path, monkeypatch):
    arguments = project / "triples.parquet", project / "signatures.parquet", tmp_path / "transe.npz", 16, 25
    epoch, run = transe.TransE.epoch, []

    def interrupted_once(model, triples, progress):
        run.append(progress)
        if len(run) == 23:
            raise KeyboardInterrupt
        return epoch(model, triples, progress)

    monkeypatch.setattr(transe.TransE, "epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        embed.main(*arguments)
    assert not (tmp_path / "transe.npz").exists()
    embed.main(*arguments)
    assert len(run) == 23 + 5
    assert np.allclose(*(np.load(folder / "transe.npz")["vectors"] for folder in (tmp_path, project)), atol=1e-3)


@pytest.mark.parametrize("text", ["Hello.", "I ate the bread. " * 50])
def test_a_corpus_too_small_to_cluster_says_so(tmp_path, text):
    (tmp_path / "corpus.txt").write_text(text)
    manifest, listing, chosen = (tmp_path / name for name in ("parsed.json", "kernels.json", "signatures.parquet"))
    with pytest.raises(InputError, match="too small to cluster"):
        parse.main(tmp_path / "corpus.txt", manifest)
        kernels.main(manifest, LEXICON, listing)
        signatures.main(listing, LEXICON, chosen)


def test_shipping_keeps_to_the_budget(project, tmp_path, monkeypatch):
    monkeypatch.setattr(ship, "SHIPPED", tmp_path)
    monkeypatch.setattr(ship, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="None was replaced"):
        ship.main(project / "tables")
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(ship, "MAX_BYTES", 40_000_000)
    ship.main(project / "tables")
    assert (tmp_path / "predicates.zip").read_bytes() == (project / "tables" / "predicates.zip").read_bytes()
