"""The entry points. spaCy imports this in every program, so the rest waits until a component is made."""

from typing import Any

from spacy.language import Language

from . import predicate

predicate.register(force=False)  # A stored Doc can then be read before any component is added.


@Language.factory(
    "verb_predicate",
    default_config={"table": None, "types": {}},
    requires=["token.dep", "token.pos", "token.tag", "token.lemma"],
    assigns=["doc._.predicates", "span._.predicates", "token._.predicate"],
)
def make_verb_predicate(nlp: Language, name: str, table: Any, types: dict[str, str]) -> Any:
    from ..storage.pipe import require_language
    from .component import VerbPredicate

    require_language(nlp, "verb_predicate")
    return VerbPredicate(nlp.vocab, name, table=table, types=types)


@Language.factory("social_text")
def make_social_text(nlp: Language, name: str) -> Any:
    from ..social.component import Normaliser
    from ..storage.pipe import require_language

    require_language(nlp, "social_text")
    return Normaliser()


@Language.factory("social_text_restore")
def make_social_text_restore(nlp: Language, name: str) -> Any:
    from ..social.component import restore

    return restore
