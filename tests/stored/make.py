"""Store a pipeline and Docs as this release writes them: `python -m tests.stored.make tests/stored/format-N`.

Run it once for each new format, and never on an older one's folder. The tables are cut down, so the results are
repeatable but not good.
"""

import json
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import spacy
import srsly
from spacy.tokens import DocBin

from spacy_verbpred import build_scripts
from spacy_verbpred.storage.table import SHIPPED, Table
from tests.annotations import annotations
from training.fragments import general

TEXTS = [
    "The children broke the ice on the frozen pond with a stone. Into the pot!",
    "Mary Smith didn't spill the beans. She ate a zorblax, and he ate his own dog food.",
]
SCRIPTS = [None, "soup"]
VERBS = ["break", "spill", "eat"]
WORDS = {word.strip(".,!").lower() for text in TEXTS for word in text.split()} | {"child", "bean"}
CUES, HIDDEN = 200, 4


def predicates(parts):
    starts, exact = parts["starts"], parts["row_signatures"] % 2 == 1
    heads = [i for i, head in enumerate(parts["heads"]) if head.removesuffix("|") in VERBS]
    rows = np.concatenate([np.arange(starts[i], starts[i + 1]) for i in heads])
    senses, row_senses = np.unique(parts["row_senses"][rows], return_inverse=True)
    clusters, of_senses = np.unique(parts["clusters"][senses], return_inverse=True)
    coarse, of_clusters = np.unique(parts["coarse"][clusters], return_inverse=True)
    return parts | {
        **{
            part: {name: sorted(WORDS & set(words)) for name, words in parts[part].items()}
            for part in ("nouns", "names")
        },
        **{part: parts[part][senses] for part in ("vectors", "sense_counts")},
        "transitive": {verb: parts["transitive"][verb] for verb in VERBS},
        "irregular": {"ate": "eat"},
        "attested": VERBS,
        "heads": [parts["heads"][i] for i in heads],
        "starts": np.cumsum([0, *np.diff(starts)[heads]], dtype=np.int32),
        "row_signatures": parts["row_signatures"][rows],
        "row_senses": row_senses.astype(np.int32),
        "row_counts": parts["row_counts"][(np.cumsum(exact) - 1)[rows[exact[rows]]]],
        "senses": [parts["senses"][i] for i in senses],
        "clusters": of_senses.astype(parts["clusters"].dtype),
        "labels": [parts["labels"][i] for i in clusters],
        "coarse": of_clusters.astype(parts["coarse"].dtype),
        "coarse_labels": [parts["coarse_labels"][i] for i in coarse],
    }


def idioms(parts):
    forms = {form: row for form, row in zip(parts["forms"], parts["form_rows"], strict=True) if form in WORDS}
    rows, cues = [0, *forms.values()], [*range(CUES + 1), -1]
    return {name: part for name, part in parts.items() if not name.startswith("head_")} | {
        **{
            part: parts[part][rows]
            for part in ("frequencies", "factors", "factors_scales", "vectors", "vectors_scales")
        },
        **{part: parts[part][:, :HIDDEN] for part in ("learned_weights", "learned_hidden")},
        "idioms": ["break the ice", "spill the beans", "into the pot"],
        "priors": {"": parts["priors"][""]},
        "forms": list(forms),
        "form_rows": np.arange(1, len(rows), dtype=parts["form_rows"].dtype),
        "learned_cues": parts["learned_cues"][:CUES],
        "learned_votes": parts["learned_votes"][: CUES + 1],
        "learned_embedded": parts["learned_embedded"][cues, :HIDDEN],
        "learned_embedded_scales": parts["learned_embedded_scales"][cues],
    }


def spelling(parts):
    return parts | {"words": parts["words"][:500]}


def write_tables(parser, folder):
    for cut in (predicates, idioms, spelling):
        table = Table.read(SHIPPED / f"{cut.__name__}.zip", kind=cut.__name__)
        Table.build(cut(table.parts()), **{name: table.card[name] for name in ("kind", "sources")}).write(
            folder / f"{cut.__name__}.zip"
        )
    soup = ["Throw the leek into the pot."] * 3 + ["Spill the beans into the pot."]
    build_scripts([{"script": "soup", "utterance": text} for text in soup], folder / "scripts.zip", nlp=parser)
    DocBin(docs=parser.pipe(TEXTS + soup)).to_disk(folder / "corpus.spacy")
    srsly.write_json(folder / "parsed.json", {"shards": [{"path": "corpus.spacy"}], "sources": []})
    general.main(folder / "parsed.json", folder / "general.zip", folder / "messages")


def main(output):
    output.mkdir()
    parser, nlp = spacy.load("en_core_web_sm"), spacy.blank("en")
    with TemporaryDirectory() as scratch:
        write_tables(parser, Path(scratch))
        # The config keeps these paths, which will be gone, as a user's may be.
        with chdir(scratch):
            nlp.add_pipe("social_text").from_files({"table.zip": Path("spelling.zip").read_bytes()})
            nlp.add_pipe("social_text_restore")
            nlp.add_pipe("verb_predicate", config={"table": "predicates.zip"}).add_types({"zorblax": "food"})
            nlp.add_pipe("idiom_cohesion", config={"table": "idioms.zip"}).add_idioms(["eat your own dog food"])
            nlp.add_pipe("fragment_surprisal", config={"scripts": "scripts.zip", "general": "general.zip"})
            docs = list(parser.pipe(TEXTS))
            for doc, script in zip(docs, SCRIPTS, strict=True):
                doc._.script = script
                nlp(doc, disable=["social_text"])
    nlp.to_disk(output / "pipeline")
    DocBin(docs=docs, store_user_data=True).to_disk(output / "docs.spacy")
    found = [{"script": doc._.script, "annotations": annotations(doc)} for doc in docs]
    (output / "expected.json").write_text(json.dumps(found) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
