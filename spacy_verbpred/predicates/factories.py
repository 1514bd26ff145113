"""The entry points. spaCy imports this in every program, so the rest waits until a component is made."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "verb_predicate",
    default_config={"table": None, "types": {}, "method": None, "encoder": None, "threads": 1},
    assigns=["doc._.predicates", "span._.predicates", "token._.predicate", "token._.referent"],
    default_score_weights={"predicates_f": 1.0, "predicates_p": None, "predicates_r": None},
)
def make_verb_predicate(
    nlp: Language, name: str, table: Any, types: dict[str, str], method: str | None, encoder: Any, threads: int
) -> Any:
    from ..storage.pipe import require_language
    from .component import VerbPredicate

    require_language(nlp, "verb_predicate")
    return VerbPredicate(nlp.vocab, name, table=table, types=types, method=method, encoder=encoder, threads=threads)


@Language.factory("social_text")
def make_social_text(nlp: Language, name: str) -> Any:
    from ..social.component import Normaliser
    from ..storage.pipe import require_language

    require_language(nlp, "social_text")
    return Normaliser()


@Language.factory("social_text_restore")
def make_social_text_restore(nlp: Language, name: str) -> Any:
    from ..social.restoring import restore

    return restore
