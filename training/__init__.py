"""The steps of project.yml."""

import sys
from types import TracebackType

EXTRAS = {"nltk": "training", "pyarrow": "training", "torch": "training", "transformers": "transformers"}


def _name_missing_extra(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    extra = EXTRAS.get(error.name or "") if isinstance(error, ModuleNotFoundError) else None
    if extra:
        print(f'Error: {error}. In your clone, run: pip install ".[{extra}]"', file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, trace)


# A hook, because a step fails on its imports, before any of its code runs.
sys.excepthook = _name_missing_extra
