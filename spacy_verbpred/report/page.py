"""A finished page, for a file or a notebook."""

import hashlib
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..errors import InputError
from ..files.atomic import replacing

TEMPLATES = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class Page:
    html: str = field(repr=False)

    def save(self, path: str | Path) -> None:
        path = Path(path).expanduser()
        check_name(path)
        with replacing(path) as scratch:
            scratch.write_bytes(self.html.encode())

    def _repr_html_(self) -> str:
        # In a frame, so that the page's styles and the notebook's leave each other alone.
        style = "width: 100%; height: 720px; border: 0; resize: vertical"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{escape(self.html)}"></iframe>'


def check_name(path: Path) -> None:
    """A mistyped command must not put a page in the place of someone's data."""
    if str(path) != "-" and path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A page's name must end in .html, and {path} doesn't.")


def render(name: str, **values: Any) -> Page:
    """Fill `name`.html. Every value is escaped, and the page may run `name`.js and nothing else."""
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["grouped"] = "{:,}".format
    script = (TEMPLATES / f"{name}.js").read_text("utf-8")
    digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return Page(templates.get_template(f"{name}.html").render(values, script=script, digest=digest))
