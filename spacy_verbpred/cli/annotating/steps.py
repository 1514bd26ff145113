"""Which of a pipeline's pipes a Doc goes through: only those that the output needs."""

from spacy.language import Language
from spacy.tokens import Doc

from ...pipelines import factories, needless, own_pipe
from ...predicates.predicate import RECORDS
from ...storage import records
from .settings import COMPONENTS, Settings


class Steps:
    def __init__(self, nlp: Language, settings: Settings) -> None:
        self._nlp, self._settings = nlp, settings
        self.parsing, self._annotating = self._needed_for(settings.components)
        parsing, annotating = self._needed_for(tuple(set(settings.components) - {"idiom_cohesion"}))
        # Where only idioms need the parser, a Doc that can have none goes unparsed. Social spelling may bring one out.
        is_for_idioms = parsing != self.parsing and not own_pipe(nlp, "social_text")
        self._idioms = own_pipe(nlp, "idiom_cohesion") if is_for_idioms else None
        self._without_idioms = parsing | annotating

    def for_doc(self, doc: Doc, *, parsed: bool) -> frozenset[str]:
        if self._settings.reuse and records.written(doc, RECORDS):
            return frozenset()
        if parsed:
            return self._annotating
        if self._idioms and not self._idioms.may_hold(doc):
            return self._without_idioms
        return self.parsing | self._annotating

    def _needed_for(self, components: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str]]:
        """The names of the pipes that are not our components, and of those that are."""
        nlp, pipes = self._nlp, factories(self._nlp)
        unread = () if self._settings.whole else needless(nlp, {name: own_pipe(nlp, name) for name in components})
        parsing = frozenset(name for name in pipes if pipes[name] not in COMPONENTS and name not in unread)
        return parsing, frozenset(name for name in pipes if pipes[name] in components)
