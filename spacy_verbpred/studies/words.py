"""The study's data: a row for each word of each full message."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pandas import DataFrame
from spacy.tokens import Doc

from ..errors import InputError
from ..fragments.messages import message
from ..fragments.model import Score
from ..fragments.script import ScriptModel
from ..fragments.words import as_message, split_mark
from ..language.words import word_set
from .alignment import OMITTED, SAID, Aligned, align, forms

OURS = word_set(
    "line script subject utterance full sentence position token word word_class mentioned realised_as omitted "
    "unigram_surprisal context_surprisal surprisal_reduction in_reduction_subset"
)


class Response(NamedTuple):
    line: int
    script: str
    subject: str
    utterance: Doc
    full: Doc
    context: Doc | None = None  # what was said just before
    others: Mapping[str, Any] = {}  # the user's other columns


def word_table(responses: Sequence[Response], **settings: Any) -> tuple[DataFrame, dict[str, ScriptModel]]:
    """The rows, in the order of the responses, and the script models that scored them."""
    by_script = defaultdict(list)
    for number, response in enumerate(responses):
        by_script[response.script].append(number)
    rows: list[list[dict[str, Any]]] = [[] for _ in responses]
    models = {}
    for script, numbers in by_script.items():
        fulls = [responses[number].full for number in numbers]
        if not any(map(message, fulls)):
            raise InputError(f"No full form in the script {script!r} has a content word. Leave its rows out.")
        pools = ScriptModel.from_utterances(fulls, **settings).pools
        aligned = [align(responses[number].utterance, full, pools) for number, full in zip(numbers, fulls, strict=True)]
        messages = [sentence.words for found in aligned for sentence in found]
        models[script], resolved = ScriptModel.resolving(messages, pools, gtmax=settings["gtmax"], counts_ends=True)
        resolved_words = iter(resolved)
        for number, found in zip(numbers, aligned, strict=True):
            for place, sentence in enumerate(found, 1):
                scored = sentence._replace(words=next(resolved_words))
                rows[number] += _rows(responses[number], place, scored, models[script])
    return DataFrame([row for found in rows for row in found]), models


def _rows(response: Response, place: int, sentence: Aligned, model: ScriptModel) -> Iterator[dict[str, Any]]:
    how = [sentence.realised_as.get(word.token, SAID) for word in sentence.words]
    omitted = [way == OMITTED for way in how]
    scores = model.score(as_message(sentence.words), [i for i, is_omitted in enumerate(omitted) if is_omitted])
    heard = {form for token in response.context or () for form in forms(token, model.pools)}
    for i, (word, score) in enumerate(zip(sentence.words, scores, strict=True)):
        is_mentioned = not heard.isdisjoint({*forms(response.full[word.token], model.pools), split_mark(score.word)[1]})
        ours = {
            "line": response.line,
            "script": response.script,
            "subject": response.subject,
            "utterance": response.utterance.text,
            "full": response.full.text,
            "sentence": place,
            "position": i + 1,
            "token": response.full[word.token].text,
            "word": score.word,
            "word_class": word.kind,
            **({} if response.context is None else {"mentioned": int(is_mentioned)}),
            "realised_as": how[i],
            **measures(score, omitted=omitted[i], next_omitted=omitted[i + 1] if i + 1 < len(how) else None),
        }
        yield ours | {carried_name(name): value for name, value in response.others.items()}


def carried_name(column: str) -> str:
    """What one of the user's columns is called among ours."""
    return f"input_{column}" if column.removeprefix("input_") in OURS else column


def measures(score: Score, *, omitted: bool, next_omitted: bool | None) -> dict[str, Any]:
    """`next_omitted` is None for a message's last word."""
    return {
        "omitted": int(omitted),
        "unigram_surprisal": score.unigram,
        "context_surprisal": score.context,
        "surprisal_reduction": float("nan") if next_omitted is None else score.reduction,
        "in_reduction_subset": next_omitted is False,
    }
