"""The shipped tables' parts, cut down to what the stored texts need."""

import numpy as np

from spacy_verbpred.encoder.network import PIECE_VECTORS
from spacy_verbpred.idioms.lexicon import Entry
from spacy_verbpred.idioms.matcher import Matcher

from . import replay

TEXTS = [
    "The children broke the ice on the frozen pond with a stone. Into the pot!",
    "Mary Smith didn't spill the beans. She ate a zorblax, and he ate his own dog food. Who ate the stone? A dog.",
]
VERBS = ["break", "spill", "eat"]
IDIOMS = ["break the ice", "spill the beans"]
WORDS = {word.strip(".,!?").lower() for text in TEXTS for word in text.split()} | {"child", "bean"}
CUES, HIDDEN, DIMENSIONS = 200, 4, 8


def _runs(parts, names, starts, wanted):
    """Of the names that each own a run of rows: the wanted ones, their new starts, and their rows."""
    kept = [i for i, name in enumerate(parts[names]) if name.removesuffix("|") in wanted]
    rows = np.concatenate([np.arange(parts[starts][i], parts[starts][i + 1]) for i in kept])
    edges = np.cumsum([0, *np.diff(parts[starts])[kept]], dtype=np.int32)
    return {names: [parts[names][i] for i in kept], starts: edges}, rows


def _taken(parts, names, rows):
    return {
        name: parts[name][rows] if isinstance(parts[name], np.ndarray) else [parts[name][i] for i in rows]
        for name in names
    }


def encoder(parts, runs):
    """Its parts, and the numbers that its meanings had."""
    entries, meanings = _runs(parts, "entries", "entry_starts", VERBS)
    synsets, of_meanings = np.unique(parts["meaning_synsets"][meanings], return_inverse=True)
    pieces = {parts["vocabulary"][piece] for window, _ in runs for piece in window.pieces}
    cut = (
        {name: part for name, part in parts.items() if name != PIECE_VECTORS}
        | entries
        | _taken(parts, ["meaning_priors"], meanings)
    )
    cut |= _taken(parts, ["synsets", "synset_vectors", "synset_scales"], synsets) | {"meaning_synsets": of_meanings}
    for kind in ("nouns", "names"):
        cut |= _taken(parts, [kind, f"{kind}_priors"], [i for i, word in enumerate(parts[kind]) if word in WORDS])
    return cut | {"vocabulary": sorted({*pieces, "[UNK]"}), "network": replay.graph(runs)}, meanings


def predicates(parts, fingerprint, meanings, synsets):
    """`meanings` are those that the encoder of this fingerprint kept. `synsets` are those of the idioms."""
    heads, rows = _runs(parts, "heads", "starts", VERBS)
    exact = parts["row_signatures"] % 2 == 1
    of_rows, of_meanings = parts["row_senses"][rows], parts["meaning_senses"][meanings]
    of_synsets = parts["synset_senses"][list(map(parts["synsets"].index, synsets))]
    senses = np.unique([*of_rows, *of_meanings, *of_synsets])
    clusters, of_senses = np.unique(parts["clusters"][senses], return_inverse=True)
    coarse, of_clusters = np.unique(parts["coarse"][clusters], return_inverse=True)
    return parts | {
        **heads,
        **{
            kind: {name: sorted(WORDS & set(words)) for name, words in parts[kind].items()}
            for kind in ("nouns", "names")
        },
        **_taken(parts, ["senses", "sense_counts", "polarities", "subjects", "objects"], senses),
        **_taken(parts, ["labels"], clusters),
        **_taken(parts, ["coarse_labels"], coarse),
        "vectors": parts["vectors"][senses, :DIMENSIONS],
        "transitive": {verb: parts["transitive"][verb] for verb in VERBS},
        "attested": VERBS,
        "encoder": fingerprint,
        "synsets": synsets,
        "synset_senses": senses.searchsorted(of_synsets),
        "meaning_senses": senses.searchsorted(of_meanings),
        "row_signatures": parts["row_signatures"][rows],
        "row_senses": senses.searchsorted(of_rows).astype(np.int32),
        "row_counts": parts["row_counts"][(np.cumsum(exact) - 1)[rows[exact[rows]]]],
        "clusters": of_senses.astype(parts["clusters"].dtype),
        "coarse": of_clusters.astype(parts["coarse"].dtype),
    }


def idioms(parts):
    forms = {form: row for form, row in zip(parts["forms"], parts["form_rows"], strict=True) if form in WORDS}
    rows, cues = [0, *forms.values()], [*range(CUES + 1), -1]
    matcher = Matcher()
    matcher.add(Entry(*entry) for entry in parts["entries"] if entry[0] in IDIOMS)
    return {name: part for name, part in parts.items() if not name.startswith("head_")} | {
        **_taken(parts, ["frequencies", "factors", "factors_scales", "vectors", "vectors_scales"], rows),
        **{part: parts[part][:, :HIDDEN] for part in ("learned_weights", "learned_hidden")},
        "entries": matcher.entries,
        "anchors": matcher.anchors,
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
