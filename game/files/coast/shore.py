"""From the land in a box to a table's islands."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from game.files.coast.frame import CoastError, CoastFrame
from game.files.coast.geojson import Atlas, polygons_in
from game.files.scenario.building_sea import tidy_outline
from game.files.scenario.warnings import SPECK
from game.geometry.pose import Outline

_GRID = 0.1
#: In square inches. Smaller islands are left out, and smaller lakes filled.
_LEAST_ISLAND, _LEAST_LAKE = 0.5, 12
_MOST_ISLANDS, _MOST_LAKES, _MOST_POINTS = 150, 12, 2_500


def islands_in(atlas: Atlas, frame: CoastFrame) -> tuple[Outline, ...]:
    """Simple outlines in inches, the largest first. Raises CoastError."""
    table = shapely.box(0, 0, frame.width, frame.height)
    land = _clipped(atlas, frame)
    if land.area < 1e-9:
        west, south, east, north = shapely.total_bounds(atlas.polygons.geometries)
        extent = f" The file's land lies within {west:.5g},{south:.5g},{east:.5g},{north:.5g}."
        raise CoastError(
            f"There is no land in the box, which is about {frame.place}.{extent * bool(east - west < 350)}"
        )
    if table.area - land.area < 1e-6 * table.area:
        raise CoastError(f"There is no sea in the box, which is about {frame.place}: it is all land.")
    waters = sorted(polygons_in(table.difference(land)), key=lambda water: -water.area)
    kept = waters[:1] + [water for water in waters[1:_MOST_LAKES] if water.area >= _LEAST_LAKE]
    pieces = sorted(polygons_in(table.difference(shapely.MultiPolygon(kept))), key=lambda piece: -piece.area)
    land = shapely.MultiPolygon([piece for piece in pieces[:_MOST_ISLANDS] if piece.area >= _LEAST_ISLAND])
    tolerance = _GRID
    while True:
        simple = shapely.make_valid(land.normalize().simplify(tolerance), method="structure")
        shapes = shapely.set_precision(simple, _GRID)
        if shapely.get_num_coordinates(shapes) <= _MOST_POINTS or tolerance > frame.width:
            break
        tolerance *= 1.4
    solid = [part for shape in polygons_in(shapes) for part in _without_holes(shape)]
    solid = [part for part in solid if shapely.minimum_bounding_radius(part) > SPECK * 0.6]
    if not solid:
        raise CoastError("The land in the box is too small to show. Choose a smaller box or a greater width.")
    solid.sort(key=lambda part: (-round(part.area, 3), part.bounds))
    return tuple(tidy_outline(tuple((x, y) for x, y in part.exterior.coords)) for part in solid)


def _clipped(atlas: Atlas, frame: CoastFrame) -> BaseGeometry:
    bounds = frame.west, frame.south, frame.east, frame.north
    parts = polygons_in(shapely.intersection(atlas.within(*bounds), shapely.box(*bounds)))
    # On a fine grid, neighbours that were cut apart in the file join again, and any file gives one result.
    projected = shapely.make_valid(shapely.transform(parts, frame.inches), method="structure")
    return shapely.MultiPolygon(polygons_in(shapely.union_all(projected, grid_size=0.002))).normalize()


def _is_lake(ring: shapely.LinearRing) -> bool:
    return shapely.Polygon(ring).area >= _LEAST_LAKE / 2 and ring.bounds[2] - ring.bounds[0] > 4 * _GRID


def _without_holes(shape: shapely.Polygon) -> Iterator[shapely.Polygon]:
    """An outline has no holes, so land round a lake is cut in two through it."""
    # Rounding pinches creeks off as ponds.
    shape = shapely.Polygon(shape.exterior, [each for each in shape.interiors if _is_lake(each)])
    if not shape.interiors:
        yield shape
        return
    left, top, right, bottom = shape.bounds
    hole = shape.interiors[0].bounds
    cut = round((hole[0] + hole[2]) / 2, 1)
    for side in (shapely.box(left, top, cut, bottom), shapely.box(cut, top, right, bottom)):
        for part in polygons_in(shapely.intersection(shape, side, grid_size=_GRID)):
            yield from _without_holes(part)
