"""Replace the package's tables with those of a build."""

from pathlib import Path

from spacy_verbpred.errors import InputError
from spacy_verbpred.files.atomic import replacing
from spacy_verbpred.storage.table import SHIPPED

from . import steps

MAX_BYTES = 60_000_000


def main(tables: Path) -> None:
    built = {path.name: path for path in sorted(tables.glob("*.zip"))}
    if not built:
        raise InputError(f"{tables} holds no table. Run `spacy project run all` first.")
    size = sum(path.stat().st_size for path in ({path.name: path for path in SHIPPED.glob("*.zip")} | built).values())
    if size > MAX_BYTES:
        raise InputError(
            f"The shipped tables would take {size:,} bytes, and may take {MAX_BYTES:,}. None was replaced."
        )
    for name, path in built.items():
        with replacing(SHIPPED / name) as scratch:
            scratch.write_bytes(path.read_bytes())
        print(f"Replaced {SHIPPED / name}")


if __name__ == "__main__":
    steps.run(main)
