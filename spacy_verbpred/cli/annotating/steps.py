"""Which of a pipeline's pipes a Doc goes through: only those that the output needs."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ...predicates.predicate import RECORDS
from ...storage import records
from .settings import COMPONENTS, Settings


def our_pipes(nlp: Language) -> dict[str, str]:
    """The factory of each of our components, by its name in the pipeline."""
    return {name: factory for name in nlp.pipe_names if (factory := nlp.get_pipe_meta(name).factory) in COMPONENTS}


class Steps:
    def __init__(self, nlp: Language, settings: Settings) -> None:
        ours, pipes = our_pipes(nlp), dict[str, Any](nlp.pipeline)
        self.annotating = frozenset(name for name in ours if ours[name] in settings.components)
        self.parsing = frozenset(pipes.keys() - ours)
        self._reuse = settings.reuse
        self._unparsed: frozenset[str] | None = None  # what will do for a Doc that has no idiom
        self._idioms = pipes["idiom_cohesion"] if "idiom_cohesion" in self.annotating else None
        if settings.whole or not settings.model.startswith("en_core_web_"):  # the user's own may rely on any pipe
            return
        if "verb_predicate" not in self.annotating or pipes["verb_predicate"].method == "encoder":
            self.parsing -= {"ner"}
            if "fragment_surprisal" not in self.annotating and not settings.social:
                self._unparsed = self.annotating - {"idiom_cohesion"}

    def for_doc(self, doc: Doc, *, parsed: bool) -> frozenset[str]:
        if self._reuse and records.written(doc, RECORDS):
            return frozenset()
        if parsed:
            return self.annotating
        if self._unparsed is not None and not (self._idioms and self._idioms.may_hold(doc)):
            return self._unparsed
        return self.parsing | self.annotating
