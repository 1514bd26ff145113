"""What decides the annotations, small enough to travel with every shard."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

COMPONENTS = ("verb_predicate", "idiom_cohesion", "fragment_surprisal")


@dataclass(frozen=True)
class Settings:
    model: str = "en_core_web_sm"
    social: bool = False
    script: str | None = None
    scripts: str | None = None
    table: str | None = None
    method: str | None = None
    idiom_method: str | None = None
    lm: str | None = None
    components: tuple[str, ...] = COMPONENTS
    whole: bool = False  # the user gets the Docs, so the pipeline runs even where we have no use for it
    reuse: bool = False  # a stored Doc that has predicates stays as it is

    def config(self, factory: str) -> dict[str, str]:
        """What the user set for a component."""
        configs = {
            "verb_predicate": {"table": self.table, "method": self.method},
            "idiom_cohesion": {"method": self.idiom_method},
            "fragment_surprisal": {"scripts": self.scripts, "lm": self.lm},
        }
        return {name: value for name, value in configs[factory].items() if value}

    def stamp(self) -> str:
        """Changes with the settings, and with the code, tables and pipeline behind them."""
        packages = (find_spec(name) for name in ("spacy_verbpred", self.model) if name.isidentifier())
        places = [Path(package.origin).parent for package in packages if package and package.origin]
        places += [Path(name) for name in (self.model, self.scripts, self.table) if name]
        files = (file for place in places for file in (place, *sorted(place.rglob("*"))) if file.is_file())
        return repr([self, *((file.stat().st_size, file.stat().st_mtime) for file in files if file.suffix != ".pyc")])
