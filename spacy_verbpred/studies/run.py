"""The study, from a table of responses to its results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pandas import DataFrame
from spacy.language import Language

from ..errors import InputError
from ..files.reading import Row, find_column
from ..files.writing import free_name
from ..fragments.columns import CONTEXT, FULL, SCRIPT, SUBJECT, UTTERANCE, Data, Names, read_columns, read_synonyms
from ..fragments.parsing import PIPELINE, load_pipeline
from ..fragments.pooling import Synonyms
from ..fragments.script import ScriptModel
from ..fragments.scripts import Scripts
from ..fragments.unigram import GTMAX
from .controls import controls
from .mixed import INTERCEPT, Fit
from .proposals import proposals
from .regressions import UNIGRAM, control_tests, correlations, regressions
from .result import CONTROLLED, RESULTS, Proposals, Study
from .words import Response, word_table

COLUMNS = {"script": SCRIPT, "subject": SUBJECT, "utterance": UTTERANCE, "full": FULL, "context": CONTEXT}
SPOKEN = ("utterance", "full", "context")
LONGEST = 5_000  # characters in each of those


def study(
    data: Data,
    output: str | Path | None = None,
    *,
    nlp: Language | str = PIPELINE,
    synonyms: Synonyms | str | Path = (),
    pool: bool = True,
    gtmax: int = GTMAX,
    covariates: str | Sequence[str] = (),
    **reading: Any,
) -> Study | Proposals:
    """Test whether predictable words are omitted more often, in a table of script, subject, utterance and full form.

    If any full form is missing, nothing is fitted, and the result is proposals. `output` is a folder for the files.
    `covariates` names further columns for the controlled tests.
    """
    if output is not None:
        check_folder(output, data)
    table = list(read_columns(data, COLUMNS, optional=["full", "context"], **reading))
    settings = {"synonyms": read_synonyms(synonyms), "pool": pool, "gtmax": gtmax}
    responses = _responses([(row, cells) for row, cells in table if cells["utterance"]], nlp)
    result: Study | Proposals
    if missing := sum(not response.full for response in responses):
        proposed = iter(proposals(responses, **settings))
        rows = [_with_proposal(row.values, next(proposed) if cells["utterance"] else {}) for row, cells in table]
        result = Proposals(DataFrame(rows, dtype=object), missing)
    else:
        named = [covariates] if isinstance(covariates, str) else covariates
        result = _fitted(responses, settings, named, unanswered=len(table) - len(responses))
    if output is not None:
        result.write(output)
    return result


def _responses(table: list[tuple[Row, dict[str, str]]], nlp: Language | str) -> list[Response]:
    """All rows are checked before any is parsed."""
    if not table:
        raise InputError("The table has no utterances.")
    names, keys = Names(), []
    for row, cells in table:
        keys.append((row.line, names.spelling(cells, "script", row), names.spelling(cells, "subject", row)))
        if any(len(cells[role]) > LONGEST for role in SPOKEN):
            raise InputError(f"{row.where}: a study takes utterances of up to {LONGEST:,} characters.")
    texts = list(dict.fromkeys(cells[role] for _, cells in table for role in SPOKEN))
    docs = dict(zip(texts, load_pipeline(nlp).pipe(texts), strict=True))
    has_context = any(cells["context"] for _, cells in table)
    responses = []
    for key, (row, cells) in zip(keys, table, strict=True):
        utterance, full, context = (docs[cells[role]] for role in SPOKEN)
        responses.append(Response(*key, utterance, full, context if has_context else None, _others(row.values)))
    return responses


def check_folder(output: str | Path, data: Data) -> None:
    if Path(output).is_file():
        raise InputError(f"{output} is a file. The study writes several files, so name a folder.")
    if isinstance(data, str | Path) and Path(data).resolve() in [Path(output, name).resolve() for name in RESULTS]:
        raise InputError(f"The results would replace the input {data}. Name another folder.")


def _with_proposal(values: dict[str, Any], proposal: dict[str, str]) -> dict[str, Any]:
    ours = {free_name(name, values): value for name, value in proposal.items()}
    return {**values, **({} if find_column(values, FULL) else {"full": ""}), **ours}


def _others(values: dict[str, Any]) -> dict[str, Any]:
    used = {find_column(values, names) for names in (SCRIPT, SUBJECT, UTTERANCE, FULL)}
    return {name: value for name, value in values.items() if name not in used}


def _fitted(responses: list[Response], settings: dict[str, Any], covariates: Sequence[str], unanswered: int) -> Study:
    words, models = word_table(responses, **settings)
    held = controls(words, covariates)
    fits, tests = regressions(words)
    controlled_fits, controlled = regressions(words, held)
    fits |= {f"controlled {name}": found for name, found in controlled_fits.items()}
    tests = tests.join(controlled.drop(columns=["model", "term"]).add_prefix(CONTROLLED))
    scripts = _scripts(responses, models, fits["unigram"])
    without_words = len({response.line for response in responses} - set(words["line"]))
    notes = list(_notes(words, unanswered, without_words, len(words) - fits["controlled unigram"].rows))
    of_controls = control_tests(words, held, fits["controlled unigram"])
    return Study(words, correlations(words), tests, fits, scripts, notes, of_controls, list(held))


def _scripts(responses: list[Response], models: dict[str, ScriptModel], fit: Fit) -> Scripts:
    """The models, each with its script's line in the unigram fit."""
    if fit.usable:
        for script, (intercept, slope) in fit.script_effects.items():
            models[script].omission = [fit.estimates[INTERCEPT] + intercept, fit.estimates[UNIGRAM] + slope]
    examples = defaultdict(list)
    for response in responses:
        examples[response.script].append(response.full)
    return Scripts.build(models, examples)


def _notes(words: DataFrame, unanswered: int, without_words: int, uninformative: int) -> Iterator[str]:
    if unanswered:
        yield f"Rows left out because they have no utterance: {unanswered}."
    if without_words:
        yield f"Rows left out because they have no content word: {without_words}."
    if not words["omitted"].any():
        yield "No word is omitted: every full form has only the verbs and arguments that were said."
    if uninformative:
        yield f"Words left out of the controlled tests, since all or none of their kind are omitted: {uninformative}."
    for factor in "script", "subject":
        if words[factor].nunique() == 1:
            yield f"With one {factor}, the models have no effects by {factor}."
