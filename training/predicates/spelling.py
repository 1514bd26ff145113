"""Count the corpus's words and their usual case, for normalising social text."""

from collections import Counter
from pathlib import Path

import numpy as np
import srsly
from spacy.strings import get_string_id
from spacy.tokens import DocBin
from tqdm import tqdm

from spacy_verbpred.predicates.verbs import KnownVerbs
from spacy_verbpred.social.spelling import MIN_LETTERS, slips
from spacy_verbpred.storage.table import Table

from .. import parsed, steps
from . import lexicon as lexicons
from .labelled import ASSETS

MIN_COUNT = 3
MAX_TYPO_COUNT, TYPO_RATIO = 50, 100  # a rare word beside a far commoner one is its misspelling
NAME_SHARE = 0.9  # a word is a name if it is capitalised this often


def main(manifest: Path, lexicon: Path, out: Path) -> None:
    forms: Counter[str] = Counter()
    for shard in tqdm(parsed.shards(manifest), "spelling", unit="shard"):
        docs = DocBin().from_disk(shard)
        strings = {get_string_id(string): string for string in docs.strings}
        keys, counts = np.unique(np.concatenate([tokens[:, 0] for tokens in docs.tokens]), return_counts=True)
        forms.update({strings[key]: n for key, n in zip(keys.tolist(), counts.tolist(), strict=True)})
    totals: Counter[str] = Counter()
    usual: dict[str, str] = {}
    for form, count in sorted(forms.items(), key=lambda item: (-item[1], item[0])):
        totals[form.lower()] += count
        usual.setdefault(form.lower(), form)
    common = sorted(
        (word for word, n in totals.items() if n >= MIN_COUNT and word.isalpha()), key=lambda w: (-totals[w], w)
    )
    table = lexicons.read(lexicon)
    listed = {word for group in (*table["nouns"].values(), table["verbs"]) for word in group if word.isalpha()}
    known = KnownVerbs(table)
    unlisted = (word for word in common if listed.isdisjoint([word, word.removesuffix("s"), known.base(word)]))
    typos = {word for word in unlisted if usual[word] == word and _is_typo(word, totals)}
    common = [word for word in common if word not in typos]
    words = [usual[word] if forms[word] < (1 - NAME_SHARE) * totals[word] else word for word in common]
    written = srsly.read_yaml(ASSETS / "abbreviations.yml")
    parts = {
        "words": words + sorted(listed.difference(common)),
        "abbreviations": {short: word for word, shorts in written["words"].items() for short in shorts.split()},
        "splits": {short: [piece.split("=") for piece in text.split()] for short, text in written["splits"].items()},
        "asides": written["asides"].split(),
    }
    sources = parsed.sources(manifest) + table.card["sources"][:1]
    settings, sizes = {"min_count": MIN_COUNT}, {"words": len(parts["words"])}
    Table.build(parts, kind="spelling", sources=sources, settings=settings, counts=sizes).write(out)


def _is_typo(word: str, counts: Counter[str]) -> bool:
    rare = len(word) >= MIN_LETTERS and counts[word] < MAX_TYPO_COUNT
    return rare and any(counts[other] > TYPO_RATIO * counts[word] for other in slips(word))


if __name__ == "__main__":
    steps.run(main)
