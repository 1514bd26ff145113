"""What `annotate` writes: the user's values first, then ours.

Whatever needs spaCy is imported late, so that a bad name or a bad row is refused at once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ...errors import InputError
from ...files.writing import TABLES, Writer, as_json, as_text, column_types, free_name, table_kind, writer_for
from .job import Format
from .settings import COMPONENTS
from .texts import Spool, Text
from .workplace import STANDARD

if TYPE_CHECKING:
    from spacy.tokens import Doc

FIELDS = ("text", "predicates", "idioms", "surprisal", "fragments", "script", "likely_script")
# The components behind each kind of table. A figurative idiom gives its predicate a sense.
NEEDED = {
    "document": COMPONENTS,
    "predicate": ("verb_predicate", "idiom_cohesion"),
    "idiom": ("idiom_cohesion",),
    "fragment": ("fragment_surprisal",),
    "word": ("fragment_surprisal",),
}
LONGEST_REPEATED = 2_000  # characters; a book on each of its words' rows would fill the disk


def choose_format(output: Path, per: str | None, source: Path) -> Callable[[Spool], Format]:
    """Refuses a bad name at once. The format itself needs the input's columns."""
    name = Path("output.jsonl") if output == STANDARD and not per else output
    kind = table_kind(name, also=["spacy"])
    if kind in TABLES:
        return lambda spool: Table.of(spool, name, per or "document", source)
    if per and (per != "document" or kind == "spacy"):
        raise InputError(f"--per is for tables, and {output} holds whole documents. Write .csv, .xlsx or .parquet.")
    return lambda spool: Docs() if kind == "spacy" else Lines.of(spool, name)


@dataclass(frozen=True)
class Lines:
    """A line for each row of the input, with everything that was found in it."""

    writer: Writer
    fields: tuple[str, ...]

    @classmethod
    def of(cls, spool: Spool, output: Path) -> "Lines":
        taken = set(spool.columns)
        if all(as_text(text.values.get("text", text.text)) == text.text for text in spool.texts()):
            taken.discard("text")
        return cls(writer_for(output, {}), tuple(free_name(name, taken) for name in FIELDS))

    def encode(self, texts: Sequence[Text], docs: Sequence["Doc"]) -> bytes:
        from .results import nested

        return self.writer.encode(
            as_json(text.values) | dict(zip(self.fields, [text.text, *nested(doc)], strict=True))
            for text, doc in zip(texts, docs, strict=True)
        )

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        self.writer.write(parts, file)


@dataclass(frozen=True)
class Table:
    writer: Writer
    per: str
    names: dict[str, str]  # of our columns in the file

    @classmethod
    def of(cls, spool: Spool, output: Path, per: str, source: Path) -> "Table":
        from .results import columns

        theirs: dict[str, Any] = dict.fromkeys(spool.columns or ["text"], str)
        if table_kind(output) == "parquet":
            theirs |= _their_types(spool, source)
        ours = {"doc": int} | columns(per)
        names = {name: free_name(name, theirs) for name in ours}
        return cls(writer_for(output, theirs | {names[name]: ours[name] for name in ours}, f"{per}s"), per, names)

    def encode(self, texts: Sequence[Text], docs: Sequence["Doc"]) -> bytes:
        where = ""

        def rows() -> Iterator[dict[str, Any]]:
            nonlocal where  # the row whose cell the writer refuses
            for text, doc in zip(texts, docs, strict=True):
                where = text.where
                yield from self._rows(text, doc)

        try:
            return self.writer.encode(rows())
        except InputError as error:
            raise InputError(f"{where}: {error}") from error

    def _rows(self, text: Text, doc: "Doc") -> Iterator[dict[str, Any]]:
        from .results import flat

        theirs = text.values
        for number, row in enumerate(flat(doc, self.per)):
            if number == 1 and len(text.text) > LONGEST_REPEATED:
                theirs = {name: value for name, value in theirs.items() if as_text(value) != text.text}
            row["doc"] = text.number
            yield theirs | {written: row[name] for name, written in self.names.items()}

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        self.writer.write(parts, file)


def _their_types(spool: Spool, source: Path) -> dict[str, Any]:
    if source.suffix.lower() == ".parquet" and source.is_file():
        from pyarrow.parquet import read_schema

        return {field.name: field.type for field in read_schema(source)}
    return column_types(text.values for text in spool.texts())


@dataclass(frozen=True)
class Docs:
    def encode(self, texts: Sequence[Text], docs: Sequence["Doc"]) -> bytes:
        from ...files.writing import docbin

        for text, doc in zip(texts, docs, strict=True):
            if not text.stored:  # a stored Doc has its values already
                doc.user_data.update(docbin.storable(as_json(text.values)))
                if doc.user_data.get("text") == text.text:
                    del doc.user_data["text"]
        return docbin.encode(docs)

    def write(self, parts: Iterable[bytes], file: IO[bytes], scratch: Path) -> None:
        from ...files.writing import docbin

        docbin.write(parts, file, scratch)
