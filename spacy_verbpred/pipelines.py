"""What a spaCy pipeline holds, and which of its pipes our components can do without."""

from collections.abc import Mapping
from typing import Any

from spacy.language import Language

from .social.component import ANALYSERS
from .storage.pipe import COMPONENTS

PARSING = {*ANALYSERS, "tok2vec", "transformer", "curated_transformer"}
KNOWN = {*PARSING, *COMPONENTS, "social_text", "social_text_restore"}


def factories(nlp: Language) -> dict[str, str]:
    """Each pipe's factory, by the pipe's name."""
    return {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}


def own_pipe(nlp: Language, factory: str) -> Any:
    """The last pipe that this factory made, or None."""
    names = [name for name, made_by in factories(nlp).items() if made_by == factory]
    return nlp.get_pipe(names[-1]) if names else None


def needless(nlp: Language, components: Mapping[str, Any]) -> set[str]:
    """The names of the pipes that these components, given by factory, don't read.

    The encoder needs only tokens, and nothing but `method="parse"` needs entities. A pipe of another kind may need any.
    """
    pipes, predicates = factories(nlp), components.get("verb_predicate")
    if not KNOWN.issuperset(pipes.values()) or (predicates and predicates.method == "parse"):
        return set()
    unread = PARSING if components.keys() <= {"verb_predicate"} else {"ner"}
    return {name for name, factory in pipes.items() if factory in unread}
