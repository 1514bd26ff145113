"""`actors`, as a format: each shard gives its texts' acts, which are counted once all names are known."""

import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

from spacy.tokens import Doc

from ...agency.acts import Account, Happened, account
from ...agency.corpus import Corpus
from ...agency.groups import is_day_first, period_of
from ...agency.lexicon import Listed
from ...errors import InputError
from ...files.writing import write_table
from .screen import for_screen
from .texts import Spool, Text
from .workplace import STANDARD

FIGURES = ("png", "svg", "pdf")
GRAPHS = ("graphml", "gexf")
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


@dataclass(frozen=True)
class Actors:
    happened: Happened
    coarse: bool
    by: str | None
    period: str | None
    day_first: bool | None
    # These don't change the parts, so a stopped run may go on with others.
    output: Path = field(repr=False)
    per: str = field(repr=False)
    merges: dict[str, str] = field(repr=False)
    listed: Listed | None = field(repr=False)
    extend: bool = field(repr=False)

    def checked(self, spool: Spool) -> "Actors":
        """The groups are checked before any text is annotated."""
        spool.require(self.by, "--by")
        if not self.period:
            return self
        dates = ((text.cell(self.by), text.where) for text in spool.texts())
        return replace(self, day_first=is_day_first(dates, self.period, self.day_first))

    def encode(self, texts: Sequence[Text], docs: Sequence[Doc]) -> bytes:
        accounts = (account(doc, self.happened, self.coarse) for doc in docs)
        return json.dumps(list(zip(accounts, map(self._group, texts), strict=True))).encode()

    def _group(self, text: Text) -> str | None:
        cell = text.cell(self.by)
        return period_of(cell, self.period, bool(self.day_first)) if self.period else cell

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        kind = self.output.suffix.lower()[1:]
        with Corpus(self.merges, str(scratch)) as corpus:
            for part in parts:
                for values, group in json.loads(part):
                    corpus.add(Account.from_json(values), group)
            if kind in GRAPHS:
                file.write(_graph(corpus, kind))
                return
            table = corpus.frame(self.per, self.by, self.listed, extend=self.extend)
        if kind in FIGURES:
            from ...agency.figure import plot_actors

            score = next((name.removesuffix("_listed") for name in table if name.endswith("_listed")), None)
            plot_actors(table, score if self.listed else None).savefig(file, format=kind, dpi=200)
        elif self.output == STANDARD and file.isatty():
            file.write(for_screen(table).encode())
        else:
            write_table(file, self.output, list(table), table.round(4).itertuples(index=False))


def check_choices(kind: str, per: str | None, by: str | None, period: str | None, has_lexicon: bool) -> None:
    if period and not by:
        raise InputError("--period needs --by, to name the column of dates.")
    if kind in GRAPHS and (by or has_lexicon or per not in (None, "pair")):
        raise InputError("A graph has no --by, --lexicon or --per. For those, write a table with --per pair.")
    if per == "spelling" and (by or has_lexicon or kind in FIGURES):
        raise InputError("--per spelling gives a table, without --by or --lexicon.")


def _graph(corpus: Corpus, kind: str) -> bytes:
    import networkx

    written = io.BytesIO()
    (networkx.write_gexf if kind == "gexf" else networkx.write_graphml_xml)(corpus.graph(), written)
    return _NOT_XML.sub(b"", written.getvalue())
