"""The `fragment_surprisal` component."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..errors import InputError, PipelineError
from ..storage import records
from ..storage.pipe import BatchPipe, collector_paused
from ..storage.table import SHIPPED, Table
from . import attributes, general, scripts
from .attributes import AUTO, GENERAL
from .general import GeneralModel
from .messages import GRAMMARS, sentences
from .model import Completion
from .script import ScriptModel
from .scripts import Scripts, name_key
from .words import NOUN, PRONOUN, VERB, Sentence, Word

LONGEST_FRAGMENT = 12  # content words; more is a list or a heading, not a message with something left out


class FragmentSurprisal(BatchPipe):
    """Scores words in their script, and completes fragments. Tables are read on first use."""

    def __init__(
        self,
        vocab: Vocab,
        name: str = "fragment_surprisal",
        *,
        script: str | None = None,
        scripts: str | Path | None = None,
        general: str | Path | None = None,
        lm: str | None = None,
        story: str | None = None,
        boundary_correction: bool = True,
    ) -> None:
        if story and not lm:
            raise InputError(f'A story conditions a language model, but {name} has none. Also set "lm".')
        self.vocab, self.name, self.script = vocab, name, script
        self.lm, self.story, self.boundary_correction = lm, story, boundary_correction
        self._scripts_path, self._general_path = scripts, general
        attributes.register(force=True)

    @cached_property
    def scripts(self) -> Scripts:
        return Scripts.read(self._scripts_path)

    @cached_property
    def general(self) -> GeneralModel:
        return GeneralModel(Table.read(self._general_path or SHIPPED / "general.zip", kind=general.KIND))

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """How often the likely script is the one that the reference Doc names in `doc._.script`."""
        pairs = [(example.reference._.script, example.predicted._.likely_script) for example in examples]
        right = [name_key(gold) == name_key(found or GENERAL) for gold, found in pairs if gold and gold != AUTO]
        return {"script_acc": sum(right) / len(right) if right else None}

    def _annotate(self, docs: Sequence[Doc]) -> None:
        self._count_based(docs)
        if self.lm:
            from .lm import token_surprisals

            stories = [doc._.story or self.story or "" for doc in docs]
            for doc, bits in zip(docs, token_surprisals(self.lm, docs, stories, self.boundary_correction), strict=True):
                records.write(doc, attributes.LM, bits)

    @collector_paused()
    def _count_based(self, docs: Sequence[Doc]) -> None:
        found = [sentences(doc, self.name) for doc in docs]
        likely = [self.scripts.likely(doc) for doc in docs]
        for arguments in zip(docs, found, likely, strict=True):
            self._score_words(*arguments)

    def _score_words(self, doc: Doc, found: list[Sentence], likely: str | None) -> None:
        if doc.lang_ != self.scripts.language:
            raise PipelineError(
                f"{self.name} has scripts in {self.scripts.language!r}, but the text is in {doc.lang_!r}. "
                'Build your own with spacy_verbpred.build_scripts, and add config={"scripts": "scripts.zip"}.'
            )
        name, model = self._choose(attributes.asked_script(doc) or self.script or GENERAL, likely)
        # Records are plain tuples, which the garbage collector stops looking at.
        word_records: dict[int, tuple[Any, ...]] = {}
        sentence_records = {}
        for sentence in found:
            offset, words, is_fragment = sentence
            if model and doc.lang_ == "en":  # German events end with their verb
                is_fragment = model.is_fragment(sentence)
            words = model.resolve(words) if model else [word for word in words if word.kind != PRONOUN]
            for word, score in zip(words, (model or self.general).score([word.text for word in words]), strict=True):
                chance = (model.omission_chance(score.unigram),) if model and model.omission else ()
                word_records[word.offset] = (*score, *chance)
            completions = self._complete(doc, words, model) if is_fragment else ()
            sentence_records[offset] = name, likely, is_fragment, tuple(map(tuple, completions))
        records.write(doc, attributes.WORDS, word_records)
        records.write(doc, attributes.SENTENCES, sentence_records)

    def _choose(self, asked: str, likely: str | None) -> tuple[str, ScriptModel | None]:
        """The script's name and model. None is the general model, which only English has a corpus for."""
        key = name_key(asked)
        if key not in (AUTO, GENERAL) or key in self.scripts:  # a German script may well be called "Auto"
            return self.scripts.name(asked), self.scripts[asked]
        if key == AUTO and likely:
            return likely, self.scripts[likely]
        return GENERAL, None if self.scripts.language == "en" else self.scripts.merged

    def _complete(self, doc: Doc, words: list[Word], model: ScriptModel | None) -> list[Completion]:
        if not 0 < len(words) <= LONGEST_FRAGMENT:
            return []
        texts = [word.text for word in words]
        if model:
            return model.complete(texts, particles=GRAMMARS[doc.lang_].particles(doc[words[0].token].sent))
        noun = next((word for word in words if word.kind in (VERB, NOUN)), None)
        return self.general.add_verb(texts, noun.text) if noun and noun.kind == NOUN else []

    def to_files(self) -> dict[str, bytes]:
        files = {"scripts.zip": self.scripts.table.data}
        return {**files, "general.zip": self.general.table.data} if self.scripts.language == "en" else files

    def from_files(self, files: dict[str, bytes]) -> None:
        self.scripts = Scripts(Table(files["scripts.zip"], kind=scripts.KIND))
        if self.scripts.language == "en":
            self.general = GeneralModel(Table(files["general.zip"], kind=general.KIND))

    def __reduce__(self) -> tuple[Any, ...]:
        # Through __init__, so that the process that unpickles it has the attributes too.
        return type(self), (self.vocab, self.name), vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
