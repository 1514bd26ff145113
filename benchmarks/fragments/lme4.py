"""Our mixed models against lme4's recorded fits, and against glmer's time if Rscript is given."""

import json
import subprocess
import time
from pathlib import Path
from typing import Any

import pandas as pd

from spacy_verbpred.studies.mixed import Fit, fit
from training.steps import run

# The fixed terms and the script's slopes of each of lme4's models on the simulated study.
MODELS = {
    "UnigramS": (["UnigramS"], ["UnigramS"]),
    "UnigramS_null": ([], ["UnigramS"]),
    "ContextS": (["ContextS"], ["ContextS"]),
    "ContextS_null": ([], ["ContextS"]),
    "red_inter": (["UnigramS", "SReduction", "UnigramS:SReduction"], []),
    "red_main": (["UnigramS", "SReduction"], []),
    "red_uni": (["UnigramS"], []),
    "red_red": (["SReduction"], []),
}
TESTS = [
    *[("UnigramS", "UnigramS_null"), ("ContextS", "ContextS_null")],
    *[("red_inter", "red_main"), ("red_main", "red_uni"), ("red_main", "red_red")],
]
# glmer keeps its default tolerance here, which is faster than the tight one that our estimates are compared with.
GLMER = """
suppressMessages(library(lme4))
arguments <- commandArgs(TRUE)
d <- read.csv(arguments[1])
cat(sum(system.time(for (f in arguments[-1]) glmer(
  as.formula(f), if (grepl("1+", f, fixed=TRUE)) d else d[d$Subset3 == 1, ], binomial,
  control=glmerControl(optimizer="bobyqa")))[1:2]))
"""


def fit_simulated(data: pd.DataFrame, name: str) -> Fit:
    terms, slopes = MODELS[name]
    rows = data[data["Subset3"] == 1] if name.startswith("red") else data
    rows = rows.assign(**{"UnigramS:SReduction": rows["UnigramS"] * rows["SReduction"]})
    return fit(
        rows["Ellipsis"],
        {term: rows[term] for term in terms},
        subject=rows["Subj"].to_numpy(str),
        script=rows["Script"].to_numpy(str),
        slopes={term: rows[term] for term in slopes},
    )


def main(data: Path = Path("data"), rscript: str = "") -> None:
    folder = data / "fragments" / "glmer"
    recorded = json.loads((folder / "glmer_results.json").read_text())["fits"]
    simulated, cbpp = pd.read_csv(folder / "sim.csv.gz"), pd.read_csv(folder / "cbpp.csv.gz")
    start = time.process_time()
    fits = {name: fit_simulated(simulated, name) for name in MODELS}
    seconds = time.process_time() - start
    periods = {f"period{period}": cbpp["period"] == period for period in (2, 3, 4)}
    fits["cbpp"] = fit(cbpp["incidence"], periods, subject=cbpp["herd"], script=[0] * len(cbpp), trials=cbpp["size"])
    tight = {name: recorded[f"{name}_tight"] for name in fits}

    def gap(ours: str, theirs: str) -> float:
        values: Any = ((getattr(fits[name], ours), tight[name][theirs]) for name in fits)
        return max(abs(found[term] - value) for found, expected in values for term, value in expected.items())

    error = {name: fits[name].log_likelihood - tight[name]["loglik"] for name in fits}
    print(f"Largest gap in {len(fits)} fits: estimates {gap('estimates', 'beta'):.1e}", end=", ")
    print(f"standard errors {gap('standard_errors', 'se'):.1e}", end=", ")
    print(f"chi-square {max(2 * abs(error[full] - error[null]) for full, null in TESTS):.1e}")
    print(f"Problems reported: {sum(len(each.problems) for each in fits.values())}. The study's fits: {seconds:.2f} s")
    if rscript:
        formulas = [recorded[name]["formula"] for name in MODELS]
        one_line = GLMER.replace("\n  ", " ").strip().replace("\n", "; ")
        command = [rscript, "-e", one_line, str(folder / "sim.csv.gz"), *formulas]
        theirs = float(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
        print(f"glmer: {theirs:.2f} s, so ours is {theirs / seconds:.1f} times as fast")


if __name__ == "__main__":
    run(main)
