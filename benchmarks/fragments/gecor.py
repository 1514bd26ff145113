"""The study on GECOR's real ellipses: the dialogue is the subject, and what the system asked for is the script."""

from pathlib import Path
from typing import Any

from spacy_verbpred.studies.regressions import regressions
from spacy_verbpred.studies.result import Study
from spacy_verbpred.studies.run import study
from training.fragments import data as public
from training.steps import run


def responses(data: Path) -> list[dict[str, Any]]:
    """The speakers' own turns. One has another full form only where its ellipsis or pronoun is the speaker's own."""
    return [
        {
            "script": _script(turn["system_asked"]),
            "subject": turn["dialogue"],
            "utterance": turn["text"],
            "full": turn["full" if turn["text"] in (turn["ellipsis"], turn["coreference"]) else "text"],
            "question": turn["context"][-1] if turn["context"] else "",
        }
        for turn in public.read(data, "gecor")
    ]


def _script(asked: list[Any] | None) -> str:
    return "opening" if asked is None else " and ".join(sorted(map(str, asked))) or "nothing asked"


def main(data: Path = Path("data"), output: Path | None = None) -> None:
    result = study(responses(data), output)
    print(result.summary())
    if isinstance(result, Study):
        print("\nControlled for word class alone")
        print(regressions(result.words, result.words[["word_class"]])[1].round(3).to_string(index=False))
        print("\nThe share omitted", result.words.groupby("mentioned")["omitted"].agg(["mean", "size"]), sep="\n")


if __name__ == "__main__":
    run(main)
