"""What the sheets and the reports share, as HTML made from templates."""

from collections.abc import Callable, Iterable

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from game.data import ASSETS
from game.geometry.pose import Point


def templates_in(folder: str, finalize: Callable[[object], object] | None = None) -> Environment:
    """Of a folder of the assets. Users' text is escaped, and a name that was not given is an error."""
    return Environment(
        loader=FileSystemLoader(ASSETS / folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=finalize,
    )


def svg_points(outline: Iterable[Point], decimals: int = 3) -> str:
    return " ".join(f"{x:.{decimals}f},{y:.{decimals}f}" for x, y in outline)
