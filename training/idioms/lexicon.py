"""Put a corrected or larger lexicon into an idiom table, without training it again."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy_verbpred.errors import InputError
from spacy_verbpred.idioms.lexicon import entries
from spacy_verbpred.idioms.matcher import Matcher
from spacy_verbpred.idioms.model import IdiomModel
from spacy_verbpred.storage.table import Table
from training.steps import run

SOURCES = [
    {"source": "Wiktionary's list of English idioms, by its editors", "licence": "CC BY-SA"},
    {"source": "the project's further idioms, meanings, registers, polarities and example sentences, model-written"},
]


def read(paths: Sequence[Path] | None, ranks: Mapping[str, int]) -> Matcher:
    """The idioms of the given files, or the shipped lexicon if there is none."""
    if not paths:
        return IdiomModel.load().matcher()
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} is missing. The shipped lexicon is assets/idioms/lexicon.tsv.")
    matcher = Matcher(ranks=ranks)
    matcher.add(entries(paths))
    return matcher


def parts(matcher: Matcher) -> dict[str, Any]:
    return {"entries": matcher.entries, "anchors": dict(sorted(matcher.anchors.items()))}


def main(idioms: list[Path], output: Path, table: Path | None = None) -> None:
    """Write a copy of TABLE, by default the shipped one, whose lexicon is that of the IDIOMS files."""
    model = IdiomModel.load(table)
    matcher = read(idioms, model.relatedness.rows)
    kept = {name: part for name, part in model.table.parts().items() if name != "idioms"}
    card = {key: value for key, value in model.table.card.items() if key not in ("format", "fingerprint")}
    card["counts"] = {**card["counts"], "idioms": len(matcher.entries)}
    Table.build(kept | parts(matcher), **card).write(output)


if __name__ == "__main__":
    run(main)
