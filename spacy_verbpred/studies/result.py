"""What a study gives: its tables, fits and figure, or else proposals to review."""

from dataclasses import dataclass, field
from io import BytesIO
from itertools import count
from pathlib import Path

from matplotlib.figure import Figure
from pandas import DataFrame
from spacy.tokens import Doc, Span

from ..errors import InputError
from ..files.atomic import replacing
from ..files.writing import write_table
from ..fragments.messages import words_by_sentence
from ..fragments.scripts import Scripts
from ..fragments.words import as_message
from .mixed import COLLINEAR, SEPARATED, SINGULAR, UNCONVERGED, Fit
from .plot import plot

TABLES = ("words", "correlations", "tests", "controls", "models", "pools")
RESULTS = (*(f"{name}.csv" for name in TABLES), "summary.txt", "plot.png", "scripts.zip")
CONTROLLED = "controlled_"
MEANINGS = {
    SINGULAR: "a variance is 0 or a correlation ±1. The test stands, but the data can't support all random effects.",
    SEPARATED: "a predictor or the groups decide the outcome, so no finite estimate exists. No test is given.",
    UNCONVERGED: "no maximum of the likelihood was found. No test is given.",
    COLLINEAR: "there are too few rows, or a predictor is constant or follows from the others. No test is given.",
}


@dataclass(frozen=True)
class Proposals:
    """Some full forms are missing, so nothing was fitted. `table` is the input with suggestions beside it."""

    table: DataFrame
    missing: int
    fitted = False

    def summary(self) -> str:
        return (
            f"{self.missing} of {len(self.table)} utterances have no full form, so nothing was fitted: a model's own "
            "completions are predictable by construction, and would fake the effect.\n"
            "Review the proposals, fill in each full form, and run the study on that table."
        )

    def write(self, folder: str | Path) -> list[Path]:
        """Write proposals.csv, or a numbered file if that name is taken: it may hold a review by now."""
        content = _csv(self.table)
        paths = (Path(folder, "proposals.csv" if number == 1 else f"proposals-{number}.csv") for number in count(1))
        path = next(path for path in paths if not path.exists() or path.read_bytes() == content)
        with replacing(path) as scratch:
            scratch.write_bytes(content)
        return [path]


@dataclass(frozen=True)
class Study:
    words: DataFrame = field(repr=False)
    correlations: DataFrame = field(repr=False)
    tests: DataFrame
    fits: dict[str, Fit] = field(repr=False)
    scripts: Scripts = field(repr=False)
    notes: list[str]
    controls: DataFrame = field(repr=False)
    controlled_for: list[str]
    fitted = True

    def omission_probabilities(self, utterance: Doc | Span, script: str) -> list[tuple[str, float | None]]:
        """Each word of a full sentence, with its chance of being omitted in this script."""
        model = self.scripts[self.scripts.name(script)]
        if model.omission is None:
            raise InputError(f"The unigram model gave no estimates: it is {', '.join(self.fits['unigram'].problems)}.")
        return [
            (score.word, model.omission_chance(score.unigram))
            for words in words_by_sentence([utterance])
            for score in model.score(as_message(model.resolve(words)))
        ]

    def plot(self) -> Figure:
        return plot(self.words, self.fits, self.tests)

    def summary(self) -> str:
        words, problems = self.words, " ".join([*self.tests["problems"], *self.tests[f"{CONTROLLED}problems"]])
        counts = (
            f"{len(words):,} words, {words['omitted'].sum():,} omitted ({words['omitted'].mean():.1%}), "
            f"in {words['script'].nunique():,} scripts, by {words['subject'].nunique():,} subjects."
        )
        ours = [name for name in self.tests if name.startswith(CONTROLLED)]
        controlled = self.tests[["model", "term", *ours]].rename(columns=lambda name: name.removeprefix(CONTROLLED))
        titled = {
            "Correlations": self.correlations,
            "Likelihood-ratio tests, as in the paper": self.tests.drop(columns=ours),
            f"The same, controlled for {', '.join(self.controlled_for)}": controlled,
            "The controls, in the unigram model": self.controls,
        }
        tables = [f"{title}\n{_shown(table)}" for title, table in titled.items() if len(table)]
        meanings = [f"{problem}: {meaning}" for problem, meaning in MEANINGS.items() if problem in problems]
        reading = (
            "A negative estimate means that words with a higher value are omitted less often, as the paper predicts.\n"
            "An effect that vanishes when controlled may only show that verbs and nouns differ in surprisal."
        )
        return "\n\n".join([counts, *tables, "\n".join([reading, *meanings, *self.notes])])

    @property
    def models(self) -> DataFrame:
        """All estimates of all fits."""
        rows = [
            (model, term, value, fit.standard_errors.get(term), fit.log_likelihood, ", ".join(fit.problems))
            for model, fit in self.fits.items()
            for term, value in {**fit.estimates, **fit.variation}.items()
        ]
        return DataFrame(rows, columns=["model", "term", "estimate", "se", "log_likelihood", "problems"])

    @property
    def pools(self) -> DataFrame:
        rows = [(script, *pair) for script, model in self.scripts.items() for pair in model.pools.items()]
        return DataFrame(rows, columns=["script", "word", "pooled_with"])

    def write(self, folder: str | Path) -> list[Path]:
        tables = [_csv(getattr(self, name)) for name in TABLES]
        image = BytesIO()
        self.plot().savefig(image, format="png")
        # All is made before anything is written, so that a failure doesn't leave old and new results side by side.
        contents = [*tables, f"{self.summary()}\n".encode(), image.getvalue(), self.scripts.table.data]
        for name, content in zip(RESULTS, contents, strict=True):
            with replacing(Path(folder, name)) as scratch:
                scratch.write_bytes(content)
        return [Path(folder, name) for name in RESULTS]


def _shown(table: DataFrame) -> str:
    return table.to_string(index=False, na_rep="-", float_format="{:.3f}".format, formatters={"p": "{:.2g}".format})


def _csv(table: DataFrame) -> bytes:
    file = BytesIO()
    write_table(file, Path("table.csv"), list(table), table.astype(object).where(table.notna(), None).to_numpy())
    return file.getvalue()
