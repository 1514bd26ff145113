"""Building scripts from a user's table of utterances or event descriptions."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..errors import InputError
from .columns import FULL, SCRIPT, UTTERANCE, Data, Names, read_columns, read_synonyms
from .parsing import PIPELINE, load_pipeline, parse_events
from .pooling import Synonyms
from .script import ScriptModel
from .scripts import Scripts
from .unigram import GTMAX

SEQUENCE = ("sequence", "sequence_id")
Texts = dict[str, dict[str | None, list[str]]]  # by script, then by event sequence; None holds plain utterances


def build_scripts(
    data: Data,
    output: str | Path | None = None,
    *,
    nlp: Language | str = PIPELINE,
    synonyms: Synonyms | str | Path = (),
    pool: bool = True,
    gtmax: int = GTMAX,
    **reading: Any,
) -> Scripts:
    """Build a model for each script in a table with the columns `script` and `utterance` (or `full`).

    With a column `sequence`, the rows that share a value in it are the steps of one description, and give event chains.
    """
    columns = {"script": SCRIPT, "utterance": (*FULL, *UTTERANCE, "event"), "said": UTTERANCE, "sequence": SEQUENCE}
    texts: Texts = {}
    names = Names()
    for row, cells in read_columns(data, columns, optional=["said", "sequence"], **reading):
        if cells["said"] and not cells["utterance"]:
            raise InputError(f"{row.where}: the full form is empty. Fill it in, or leave the row out.")
        if cells["utterance"]:
            script = names.spelling(cells, "script", row)
            texts.setdefault(script, {}).setdefault(cells["sequence"] or None, []).append(cells["utterance"])
    scripts = scripts_of(texts, load_pipeline(nlp), synonyms=read_synonyms(synonyms), pool=pool, gtmax=gtmax)
    if output is not None:
        scripts.write(output)
    return scripts


def scripts_of(
    texts: Texts,
    nlp: Language,
    *,
    background: Iterable[Doc] | None = None,
    sources: Sequence[Mapping[str, str]] = (),
    **settings: Any,
) -> Scripts:
    models, examples = {}, {}
    for name, groups in tqdm(texts.items(), desc="Scripts", unit="script", delay=2):
        try:
            models[name] = script_of(groups, nlp, **settings)
        except InputError as error:
            raise type(error)(f"Script {name!r}: {error}") from error
        whole = [" ".join(steps) for key, steps in groups.items() if key is not None]
        examples[name] = [nlp.make_doc(text) for steps in [*groups.values(), whole] for text in steps]
    return Scripts.build(models, examples, background=background, sources=sources)


def script_of(groups: Mapping[str | None, list[str]], nlp: Language, **settings: Any) -> ScriptModel:
    if None in groups:
        if len(groups) > 1:
            raise InputError("Some rows have a sequence and some have none. Give all of them one, or none.")
        return ScriptModel.from_utterances(nlp.pipe(groups[None]), **settings)
    docs = parse_events(nlp, (step for steps in groups.values() for step in steps))
    return ScriptModel.from_sequences([list(islice(docs, len(steps))) for steps in groups.values()], **settings)
