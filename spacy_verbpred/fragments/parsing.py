"""Parsing the utterances and event descriptions that scripts are built from."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ..language.words import word_set
from ..storage import pipe

PIPELINE = "en_core_web_sm"
SENTENCE_OPENERS = word_set(
    "i you we he she they it the a an your my when once after before if while as at in on using"
)


def load_pipeline(nlp: Language | str) -> Language:
    if isinstance(nlp, str):
        nlp = pipe.load_pipeline(nlp)
        nlp.select_pipes(disable=[name for name in nlp.pipe_names if name == "ner"])  # messages don't use entities
    pipe.require_language(nlp, "fragment_surprisal", ("en", "de"))
    return nlp


def parse_events(nlp: Language, descriptions: Iterable[str]) -> Iterator[Doc]:
    """Parse steps such as "Preheat oven". In English they get a subject, or their verb is often taken for a noun."""
    return nlp.pipe(map(_as_sentence, descriptions) if nlp.lang == "en" else descriptions)


def _as_sentence(description: str) -> str:
    words = description.lower().split()
    return " ".join(words if not words or words[0] in SENTENCE_OPENERS else ["You", "should", *words])
