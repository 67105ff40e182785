"""The land in a GeoJSON file."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from shapely import affinity

from game.files import limits
from game.files.problems import FileError, Problem, first_bytes, read_bounded
from game.files.values import key_of
from game.geometry.arrays import Floats

_MEMBERS = {"featurecollection": "features", "geometrycollection": "geometries", "feature": "geometry"}
_EXPORT = "Export it as GeoJSON, in longitude and latitude (WGS 84, EPSG:4326)."
# A ring's length squared, over its box's diagonal squared, is about how often a scribble crosses itself.
_TANGLED = 140**2


@dataclass(frozen=True, slots=True)
class Atlas:
    """A file's land as valid polygons, in degrees. `name` is the file's."""

    name: str
    polygons: shapely.STRtree

    def within(self, west: float, south: float, east: float, north: float) -> list[shapely.Polygon]:
        """The whole polygons that may show in a box, each moved to the box's side of the antimeridian."""
        found: list[shapely.Polygon] = []
        for shift in (-360, 0, 360):
            near = self.polygons.query(shapely.box(west - shift, south, east - shift, north))
            shapes = self.polygons.geometries[np.sort(near)]
            found += [affinity.translate(shape, shift) for shape in shapes] if shift else list(shapes)
        return found


def polygons_in(shapes: Any) -> list[shapely.Polygon]:
    """Without the lines and points that mending and clipping leave."""
    parts = shapely.get_parts(shapely.get_parts(shapes))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def read_atlas(path: Path) -> Atlas:
    """Raises FileError."""
    kinds: set[str] = set()
    polygons = []
    for number, rings in enumerate(_outlines(_document(path), kinds), 1):
        if number > limits.COAST_POLYGONS:
            raise FileError(path, f"it has too many polygons: the limit is {limits.COAST_POLYGONS:,}")
        try:
            shell, *holes = (_ring(ring, path) for ring in rings)
        except FileError:
            raise
        except (TypeError, ValueError, LookupError, OverflowError):
            cause = f"polygon {number} is damaged: each ring must be a list of [longitude, latitude]"
            raise FileError(path, cause) from None
        if len(shell) >= 3:
            polygons.append(_mended(shell, [hole for hole in holes if len(hole) >= 3], number, path))
    if land := polygons_in(polygons):
        return Atlas(path.name, shapely.STRtree(land))
    if "topology" in kinds:
        raise FileError(path, [Problem("this is TopoJSON, not GeoJSON", suggestion=_EXPORT)])
    others = sorted(kinds - {*_MEMBERS, "none", "polygon", "multipolygon"})[:5]
    hint = f"It has only: {', '.join(others)}." if others else ""
    if kinds & {"linestring", "multilinestring"}:
        hint = "Its lines do not say which side is land: use a file of land, not of coastlines."
    raise FileError(path, [Problem("it has no polygons, so there is no land in it", suggestion=hint)])


def _document(path: Path) -> Any:
    if first_bytes(path, 4) in (b"PK\x03\x04", b"\0\0\x27\x0a"):
        raise FileError(path, [Problem("this is a zip file or a shapefile", suggestion=_EXPORT)])
    data = read_bounded(path, limits.COAST_BYTES)
    if not data.strip():
        raise FileError(path, "the file is empty")
    if data.count(b"[") + data.count(b"{") > limits.COAST_POINTS:
        cause = f"it has too many points: the limit is {limits.COAST_POINTS:,}"
        raise FileError(path, [Problem(cause, suggestion="Cut out the part that you need, or simplify it.")])
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        cause = f"this is not GeoJSON: {error.msg[:1].lower()}{error.msg[1:].removesuffix(' at')}"
        raise FileError(path, [Problem(f"{cause}, at column {error.colno}", line=error.lineno)]) from None
    except UnicodeDecodeError:
        raise FileError(path, [Problem("this is not text in UTF-8", suggestion=_EXPORT)]) from None
    except (RecursionError, ValueError):
        raise FileError(path, "this is not GeoJSON: it has endless brackets or digits") from None


def _outlines(document: Any, kinds: set[str]) -> Iterator[Any]:
    """Each polygon's list of rings. `kinds` gains every type that is met."""
    waiting = [document]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list):
            waiting += item[::-1]
        elif isinstance(item, dict):
            kinds.add(kind := key_of(str(item.get("type"))[:40]).replace("_", ""))
            if kind in _MEMBERS:
                waiting.append(item.get(_MEMBERS[kind]))
            elif kind in ("polygon", "multipolygon") and (given := item.get("coordinates")):
                several = kind == "multipolygon" and isinstance(given, list)
                yield from filter(None, given if several else [given])


def _ring(positions: Any, path: Path) -> Floats:
    ring = np.array([(position[0], position[1]) for position in positions], float).reshape(-1, 2)
    if not np.isfinite(ring).all() or isinstance(positions, str):
        raise ValueError
    across, up = np.abs(ring).max(0, initial=0)
    if across > 361 or up > 90.01:
        x, y = ring[np.abs(ring[:, int(across <= 361)]).argmax()]
        swapped = across <= 90 and up <= 180
        cause = "it gives latitude before longitude" if swapped else "its coordinates are not degrees"
        raise FileError(path, [Problem(f"{cause}: one is [{x:.8g}, {y:.8g}]", suggestion=_EXPORT)])
    # A ring that steps from 179 to -179 and back was not cut at the antimeridian.
    # One round a pole does not step back, and one round the whole map would be left with no width.
    steps = np.diff(ring[:, 0], prepend=ring[-1:, 0])
    turns = np.cumsum(np.sign(steps) * (np.abs(steps) > 300))
    if turns.any() and not turns[-1] and 0 < np.ptp(unwound := ring[:, 0] - 360 * turns) < 180:
        ring[:, 0] = unwound
    return ring


def _mended(shell: Floats, holes: list[Floats], number: int, path: Path) -> shapely.Geometry:
    polygon = shapely.Polygon(shell, holes)
    if polygon.is_valid:
        return polygon
    if polygon.length**2 > _TANGLED * (np.ptp(shell, axis=0) ** 2).sum() > 0:
        raise FileError(path, f"polygon {number} is a tangle: its points are not in order along the shore")
    return shapely.make_valid(polygon, method="structure", keep_collapsed=False)
