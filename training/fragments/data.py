"""The public data behind the shipped scripts."""

from pathlib import Path
from typing import Any

import srsly

from spacy_verbpred.errors import InputError

ORIGINS = {
    "descript": "DeScript (Wanzare et al. 2016), as lines of `scenario` and `events`",
    "descript_paraphrases": "DeScript's gold paraphrase sets (Wanzare et al. 2016), as `scenario`, `label` and `text`",
    "clinc150": "github.com/clinc/oos-eval, as lines of `split`, `situation` and `text`",
    "gecor": "github.com/terryqj0107/GECOR, as a line for each user turn",
    "gpt2_surprisal": "github.com/caplabnyu/sapbenchmark, as lines of `text`, `words` and `bits`",
}


def read(data: Path, name: str) -> list[Any]:
    path = data / "fragments" / f"{name}.jsonl.gz"
    if not path.exists():
        raise InputError(f"{path} is missing. It comes from {ORIGINS[name]}.")
    return list(srsly.read_gzip_jsonl(path))
