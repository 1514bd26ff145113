"""The `fragment_surprisal` component."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import PipelineError
from ..language.tree import Tree
from ..storage import records
from ..storage.pipe import BatchPipe
from . import attributes, english, german, lm
from .answers import turns
from .answers.utterances import Utterance, read_stories, utterances
from .attributes import AUTO, GENERAL, SentenceRecord
from .formulas import is_formula, is_heading
from .general import GeneralModel
from .lexicon import Lexicon
from .messages import require_grammar
from .model import Completion
from .script import ScriptModel
from .scripts import Scripts, name_key
from .words import Sentence, Word, as_message

LONGEST_FRAGMENT = 12  # content words; more is a list or a heading, not a message with something left out
Answers = dict[int, list[Completion]]  # by the offset of the sentence in which each reply ends


class Candidates(NamedTuple):
    doc: Doc
    sentences: list[Sentence]
    utterances: list[Utterance]
    story: str
    asked: str  # a script's name, or else "auto" or "general"


class Situation(NamedTuple):
    likely_script: str | None
    script: str
    model: ScriptModel | GeneralModel


class Prediction(NamedTuple):
    """Records by the offset of their token. They are plain tuples, which the garbage collector stops looking at."""

    words: dict[int, tuple[Any, ...]]
    sentences: dict[int, tuple[Any, ...]]
    lm: dict[int, float] | None = None


class FragmentSurprisal(BatchPipe[Candidates, Prediction]):
    """Scores words in their script, and completes fragments. Tables are read on first use."""

    register = staticmethod(attributes.register)

    def __init__(
        self,
        nlp: Language,
        name: str = "fragment_surprisal",
        *,
        script: str | None = None,
        scripts: str | Path | None = None,
        general: str | Path | None = None,
        lm: str | None = None,
        story: str | None = None,
        boundary_correction: bool = True,
    ) -> None:
        self.nlp = nlp  # parses the stories
        self.vocab, self.name, self.script = nlp.vocab, name, script
        self.lm, self.story, self.boundary_correction = lm, story, boundary_correction
        self._scripts_path, self._general_path = scripts, general

    @cached_property
    def scripts(self) -> Scripts:
        return Scripts.load(self._scripts_path)

    @cached_property
    def general(self) -> GeneralModel:
        return GeneralModel.load(self._general_path)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load()

    def candidates(self, doc: Doc) -> Candidates:
        require_grammar(doc, self.name)
        if doc.lang_ != self.scripts.language:
            raise PipelineError(
                f"{self.name} has scripts in {self.scripts.language!r}, but the text is in {doc.lang_!r}. "
                'Build your own with spacy_verbpred.build_scripts, and add config={"scripts": "scripts.zip"}.'
            )
        sentences, said = [], []
        if len(doc) and doc.lang_ == "en":
            tree = Tree.of(doc)
            sentences, said = english.sentences(doc, self.lexicon, tree), utterances(tree)
        elif len(doc):
            sentences = german.sentences(doc, self.lexicon)
        story = (attributes.story(doc) or self.story or "").strip()
        if self.lm:
            lm.load(self.lm).story_pieces(story)  # refuses one that is too long
        return Candidates(doc, sentences, said, story, self._asked_script(doc))

    def _asked_script(self, doc: Doc) -> str:
        asked = attributes.asked_script(doc) or self.script or GENERAL
        key = name_key(asked)
        return key if key in (AUTO, GENERAL) and key not in self.scripts else self.scripts.name(asked)

    def predict(self, batch: Sequence[Candidates]) -> list[Prediction]:
        situations = [self._situation(one) for one in batch]
        answers = self._answers(batch, situations)
        predictions = [self._counted(*each) for each in zip(batch, situations, answers, strict=True)]
        if not self.lm:
            return predictions
        docs, stories = [one.doc for one in batch], [one.story for one in batch]
        bits = lm.token_surprisals(self.lm, docs, stories, self.boundary_correction)
        return [prediction._replace(lm=found) for prediction, found in zip(predictions, bits, strict=True)]

    def set_annotations(self, doc: Doc, prediction: Prediction) -> None:
        records.write(doc, attributes.WORDS, prediction.words)
        records.write(doc, attributes.SENTENCES, prediction.sentences)
        if prediction.lm is not None:
            records.write(doc, attributes.LM, prediction.lm)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """How often the likely script is the one that the reference Doc names in `doc._.script`."""
        pairs = [(example.reference._.script, example.predicted._.likely_script) for example in examples]
        right = [name_key(gold) == name_key(found or GENERAL) for gold, found in pairs if gold and gold != AUTO]
        return {"script_acc": sum(right) / len(right) if right else None}

    def _situation(self, one: Candidates) -> Situation:
        """Only English has a corpus for a general model. In German, all the scripts together stand in."""
        likely = self.scripts.likely(one.doc)
        name = one.asked if one.asked in self.scripts else likely if one.asked == AUTO else None
        if name:
            return Situation(likely, name, self.scripts[name])
        return Situation(likely, GENERAL, self.general if self.scripts.language == "en" else self.scripts.merged)

    def _answers(self, batch: Sequence[Candidates], situations: list[Situation]) -> list[Answers]:
        answered = (one.story for one in batch if one.story and one.utterances and turns.may_reply(one.utterances[0]))
        stories = read_stories(self.nlp, answered)
        answers = []
        for one, situation in zip(batch, situations, strict=True):
            has_script = isinstance(situation.model, ScriptModel)
            found = turns.answers(one.utterances, stories.get(one.story, []), self.lexicon, needs_cue=has_script)
            answers.append({one.doc[token].sent.start_char: completions for token, completions in found})
        return answers

    def _counted(self, one: Candidates, situation: Situation, answers: Answers) -> Prediction:
        """All that doesn't need a language model."""
        model, prediction = situation.model, Prediction({}, {})
        script = model if isinstance(model, ScriptModel) else None
        for sentence in one.sentences:
            offset, words, is_fragment = sentence.offset, model.resolve(sentence.words), sentence.is_fragment
            for word, score in zip(words, model.score([word.text for word in words]), strict=True):
                omission = (script.omission_chance(score.unigram),) if script and script.omission else ()
                prediction.words[word.offset] = (*score, *omission)
            if script and one.doc.lang_ == "en":  # German events end with their verb
                is_fragment = script.is_fragment(sentence)
            completions = answers.get(offset) or (_complete(one.doc, words, model) if is_fragment else ())
            stored = tuple(map(tuple, completions))
            record = SentenceRecord(situation.script, situation.likely_script, is_fragment or offset in answers, stored)
            prediction.sentences[offset] = tuple(record)
        return prediction

    def to_files(self) -> dict[str, bytes]:
        files = {"scripts.zip": self.scripts.table.data, "lexicon.zip": self.lexicon.table.data}
        return {**files, "general.zip": self.general.table.data} if self.scripts.language == "en" else files

    def from_files(self, files: dict[str, bytes]) -> None:
        self.scripts = Scripts.from_bytes(files["scripts.zip"])
        if self.scripts.language == "en":
            self.general = GeneralModel.from_bytes(files["general.zip"])
        if "lexicon.zip" in files:  # format 1 has none
            self.lexicon = Lexicon.from_bytes(files["lexicon.zip"])


def _complete(doc: Doc, words: list[Word], model: ScriptModel | GeneralModel) -> list[Completion]:
    """A fragment that answers nothing, by what the model has seen."""
    if not 0 < len(words) <= LONGEST_FRAGMENT:
        return []
    first, message, is_general = doc[words[0].token], as_message(words), isinstance(model, GeneralModel)
    if isinstance(model, GeneralModel):
        found = model.add_verb(words)
    elif doc.lang_ == "en":
        found = model.complete(message, particles=english.particles(first.sent)) if model.knows_any(message) else []
    else:
        return model.complete(message)
    if found and (is_formula(first.sent.text.strip(' \n"“')) or is_heading(first.sent, is_prose=is_general)):
        return []
    return found
