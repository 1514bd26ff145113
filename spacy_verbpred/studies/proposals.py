"""Proposals for the full forms that are missing, for the researcher to review."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from spacy.tokens import Doc

from ..fragments import lexicon
from ..fragments.answers import turns
from ..fragments.answers.utterances import utterances
from ..fragments.messages import GRAMMARS, sentences
from ..fragments.model import Completion
from ..fragments.script import ScriptModel
from ..fragments.words import PRONOUN, Message, Sentence, as_message
from ..language.tree import Tree
from .words import Response

PROPOSALS = 3


def proposals(responses: Sequence[Response], **settings: Any) -> list[dict[str, str]]:
    """For each response, what it needs and the script's suggestions. Each script learns from its whole sentences."""
    whole: dict[str, list[Doc]] = defaultdict(list)
    for response in responses:
        doc = response.full or response.utterance
        found = sentences(doc)
        is_whole = response.full or not any(sentence.is_fragment for sentence in found)
        if is_whole and any(as_message(sentence.words) for sentence in found):
            whole[response.script].append(doc)
    models = {script: ScriptModel.from_utterances(docs, **settings) for script, docs in whole.items()}
    wordings = {script: _wordings(docs) for script, docs in whole.items()}
    return [_propose(each, models.get(each.script), wordings.get(each.script, {})) for each in responses]


def _wordings(docs: list[Doc]) -> dict[Message, str]:
    """The commonest way that each message was said."""
    counts = Counter(
        (tuple(word.text for word in sentence.words), span.text)
        for doc in docs
        for sentence, span in zip(sentences(doc), doc.sents, strict=True)
    )
    return dict(said for said, _ in reversed(counts.most_common()))


def _propose(response: Response, model: ScriptModel | None, wordings: dict[Message, str]) -> dict[str, str]:
    if response.full:
        return {"review": "", "proposal": "", "proposed_messages": ""}
    if answer := _answer(response):
        return {"review": "fragment", "proposal": answer.text or "", "proposed_messages": " ".join(answer.message)}
    found = sentences(response.utterance)
    has_pronoun = any(word.kind == PRONOUN for sentence in found for word in sentence.words)
    review = "fragment" if any(each.is_fragment for each in found) else "pronoun" if has_pronoun else "looks whole"
    texts, messages = [], []
    for sentence, span in zip(found, response.utterance.sents, strict=True):
        options = list(_options(sentence, GRAMMARS[span.doc.lang_].particles(span), model)) if model else []
        worded = (wordings[message] for message, _ in options if message in wordings)
        texts.append(next(worded, "" if sentence.is_fragment and sentence.words else span.text))
        messages += [" ".join(message) + chance for message, chance in options]
    return {
        "review": review,
        "proposal": " ".join(texts) if all(texts) else "",
        "proposed_messages": "; ".join(messages),
    }


def _answer(response: Response) -> Completion | None:
    """An English utterance that is one reply to its context."""
    if not response.context or response.utterance.lang_ != "en":
        return None
    said, before = (utterances(Tree.of(doc)) for doc in (response.utterance, response.context))
    found = turns.answers(said, before, lexicon.shipped(), needs_cue=True) if len(said) == 1 else ()
    return next((completions[0] for _, completions in found), None)


def _options(sentence: Sentence, particles: list[str], model: ScriptModel) -> Iterator[tuple[Message, str]]:
    """Each message that the sentence may stand for, and how its chance is shown."""
    words = as_message(model.resolve(sentence.words))
    if sentence.is_fragment and words:
        for completion in model.complete(words, PROPOSALS, particles=particles):
            yield completion.message, f" ({completion.probability:.2f})"
    elif any(word.kind == PRONOUN for word in sentence.words) and len(words) == len(sentence.words):
        yield words, ""
