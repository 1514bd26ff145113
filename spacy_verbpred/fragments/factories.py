"""The entry point. spaCy loads it in every program, so the component is imported only when one is made."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "fragment_surprisal",
    requires=["token.dep", "token.tag", "token.pos", "token.lemma"],
    assigns=[
        *("doc._.script", "doc._.likely_script", "span._.is_fragment", "span._.completions", "token._.lm_surprisal"),
        *("token._.unigram_surprisal", "token._.context_surprisal", "token._.surprisal_reduction"),
    ],
    default_config={
        "script": None,
        "scripts": None,
        "general": None,
        "lm": None,
        "story": None,
        "boundary_correction": True,
    },
    default_score_weights={"script_acc": None},
)
def make_fragment_surprisal(
    nlp: Language,
    name: str,
    script: str | None,
    scripts: str | None,
    general: str | None,
    lm: str | None,
    story: str | None,
    boundary_correction: bool,
) -> Any:
    from ..storage.pipe import require_language
    from .component import FragmentSurprisal

    require_language(nlp, name, ("en", "de"))
    return FragmentSurprisal(
        nlp,
        name,
        script=script,
        scripts=scripts,
        general=general,
        lm=lm,
        story=story,
        boundary_correction=boundary_correction,
    )
