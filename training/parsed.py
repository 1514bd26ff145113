"""The parsed corpus, as the parse step leaves it: a JSON manifest of `.spacy` shards."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.tokens import Doc, DocBin


def shards(manifest: Path) -> list[Path]:
    return [manifest.parent / shard["path"] for shard in srsly.read_json(manifest)["shards"]]


def sources(manifest: Path) -> list[dict[str, Any]]:
    """The corpus's credits, for a table's card."""
    return srsly.read_json(manifest)["sources"]


def read_shard(path: Path) -> Iterator[Doc]:
    # A vocabulary for each shard keeps memory flat over the corpus.
    return DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)
