"""A set of named script models, with the classifier that tells which one a text is in."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from spacy.tokens import Doc

from ..errors import InputError
from ..storage.model import TableModel
from ..storage.table import Table
from .classifier import Classifier, features, train
from .script import ScriptModel
from .words import Message

THRESHOLD = -0.55  # chosen on a tenth of CLINC150's training set, against news and encyclopaedia sentences


class Scripts(TableModel, Mapping[str, ScriptModel]):
    """Script models by name, whatever its case and spacing. Each is unpacked when first used."""

    KIND = "scripts"

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.language: str = table["language"]
        self.names: list[str] = table["names"]
        self._places = {name_key(name): place for place, name in enumerate(self.names)}
        self._models: dict[int, ScriptModel] = {}

    @classmethod
    def read(cls, path: str | Path | None = None) -> "Scripts":
        """The scripts in a file, by default the shipped ones."""
        return cls.load(path)

    @classmethod
    def build(
        cls,
        models: Mapping[str, ScriptModel],
        examples: Mapping[str, Sequence[Doc]],
        *,
        background: Iterable[Doc] | None = None,
        sources: Sequence[Mapping[str, str]] = (),
    ) -> "Scripts":
        """Pack models with a classifier that learns from each one's `examples`, and from texts that are in none."""
        if not models:
            raise InputError("There are no utterances to build scripts from.")
        if len(set(map(name_key, models))) < len(models):
            raise InputError("Two scripts have names that differ only in case or spacing. Rename one.")
        docs = [doc for name in models for doc in examples[name]]
        if background is None:  # the utterances' function words stand in: they must not be enough to name a script
            others, threshold = [features(doc, function_words_only=True) for doc in docs], THRESHOLD / 2
        else:
            others, threshold = [features(doc) for doc in background], THRESHOLD
        by_script = [[features(doc) for doc in examples[name]] for name in models]
        parts = {"language": docs[0].lang_, "names": list(models), **train(by_script, others, threshold)}
        parts.update({f"script_{place}": model.to_json() for place, model in enumerate(models.values())})
        counts = {"scripts": len(models), "messages": sum(sum(model.counts.values()) for model in models.values())}
        return cls(Table.build(parts, kind=cls.KIND, sources=list(sources), counts=counts))

    def write(self, path: str | Path) -> None:
        self.table.write(path)

    def name(self, asked: str) -> str:
        """The script's own spelling of its name."""
        if asked not in self:
            keys = [key for key in self._places if name_key(asked) in key]
            keys += get_close_matches(name_key(asked), self._places, n=5, cutoff=0)
            nearest = ", ".join(repr(self.names[self._places[key]]) for key in list(dict.fromkeys(keys))[:5])
            raise InputError(f"There is no script {asked!r}. The nearest names are {nearest}.")
        return self.names[self._places[name_key(asked)]]

    @cached_property
    def likely(self) -> Classifier:
        """Call it with a Doc to get the name of its script, or None."""
        return Classifier(self.names, self.table)

    @cached_property
    def merged(self) -> ScriptModel:
        """One model of all the scripts' messages."""
        counts: Counter[Message] = Counter()
        for model in self.values():
            counts.update(model.counts)
        return ScriptModel(counts)

    def __getitem__(self, name: str) -> ScriptModel:
        place = self._places[name_key(name)]
        if place not in self._models:
            self._models[place] = ScriptModel.from_json(self.table[f"script_{place}"])
        return self._models[place]

    def __contains__(self, name: object) -> bool:
        return name_key(name) in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


def name_key(name: object) -> str:
    return " ".join(normalize("NFKC", str(name)).casefold().replace("_", " ").split()).rstrip(".")
