"""The entry point. spaCy imports it in every program, so the component is imported only when it is added."""

from typing import Any

from spacy.language import Language


@Language.factory(
    "idiom_cohesion",
    assigns=["doc._.idioms", "span._.idioms", "doc.spans"],
    requires=["token.dep", "token.tag", "token.pos", "token.lemma"],
    default_config={
        "method": "learned",
        "table": None,
        "idioms": [],
        "relatedness": "ngd",
        "context": "wide",
        "prune": 0,
        "edge_weights": False,
        "node_weights": False,
        "encoder": None,
        "threads": 1,
        "spans_key": "idioms",
    },
    default_score_weights={
        "idioms_f": 0.5,
        "idioms_p": 0.0,
        "idioms_r": 0.0,
        "idioms_label_macro_f": 0.5,
        "idioms_label_acc": 0.0,
    },
)
def make_idiom_cohesion(
    nlp: Language,
    name: str,
    method: str,
    table: str | None,
    idioms: list[str | dict[str, Any]],
    relatedness: str,
    context: str,
    prune: int,
    edge_weights: bool,
    node_weights: bool,
    encoder: str | None,
    threads: int,
    spans_key: str,
) -> Any:
    from ..storage.pipe import require_language
    from .cohesion import Variant
    from .component import IdiomCohesion

    require_language(nlp, name)
    return IdiomCohesion(
        nlp.vocab,
        name,
        method=method,
        table=table,
        idioms=idioms,
        relatedness=relatedness,
        variant=Variant(context, prune, edge_weights, node_weights),
        encoder=encoder,
        threads=threads,
        spans_key=spans_key,
    )
