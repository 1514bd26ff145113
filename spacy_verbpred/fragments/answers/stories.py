"""The turn before a Doc, where it is given as its story."""

from collections.abc import Iterable

from spacy.language import Language

from ...language.tree import Tree
from .turns import Utterance, utterances

ANALYSERS = {
    *("tok2vec", "transformer", "curated_transformer", "tagger", "morphologizer", "parser"),
    *("attribute_ruler", "lemmatizer", "trainable_lemmatizer"),
}
END = 400  # characters: a reply looks no further back


def read_stories(nlp: Language, stories: Iterable[str]) -> dict[str, list[Utterance]]:
    """The last utterances of each story, as the pipeline parses them. Nothing, if it has no parser."""
    distinct = list(dict.fromkeys(stories))
    if not distinct:
        return {}
    others = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory not in ANALYSERS]
    docs = nlp.pipe((story[-END:] for story in distinct), disable=others)
    parsed = ((story, doc) for story, doc in zip(distinct, docs, strict=True) if doc.has_annotation("DEP"))
    return {story: utterances(doc, Tree.of(doc))[len(story) > END :] for story, doc in parsed}
