"""Where the camera stands for each part of a clip. The record is known, so it need not chase the action."""

from collections.abc import Iterable, Iterator, Sequence

from pygame import FRect

from game.geometry.pose import Point
from game.model import events as e
from game.model.turn_events import UnitActivated
from game.ui.battle.playback import Entry

_SEA_ROOM = 4.0  # inches round the action
_CLOSEST, _USUAL = 20.0, 28.0  # inches across the shorter side of the picture
_MOST_VIEWS = 16  # in a round; each costs a GIF a whole picture


def places(entries: Iterable[Entry]) -> Iterator[Point]:
    """Where things happen."""
    for entry in entries:
        event, vessels = entry.event, entry.after.vessels
        match event:
            case UnitActivated():
                yield from (each.pose.point for each in entry.after.afloat() if each.unit == event.unit)
            case e.VesselMoved() | e.VesselCarried() | e.VesselShifted():
                yield from (event.start.point, event.end.point)
            case e.VolleyFired():
                yield from (vessels[event.vessel].pose.point, event.at)
            case e.BoardingFought() | e.HullDamaged() | e.VesselStruck() | e.FireshipIgnited():
                yield vessels[event.vessel].pose.point
            case e.VesselLost(fate="sunk" | "taken" | "escaped"):
                yield event.at
            case e.UnitArrived():
                yield from (pose.point for pose in event.poses)
            case e.HazardMarked() | e.HazardActed():
                yield event.hazard.at


def view_of(points: Iterable[Point], room: float = _SEA_ROOM) -> FRect | None:
    """In inches. None if there is nothing to see."""
    spots = [FRect(point, (0, 0)).inflate(2 * room, 2 * room) for point in points]
    if not spots:
        return None
    view = spots[0].unionall(spots)
    return view.inflate(max(0, _CLOSEST - view.w), max(0, _CLOSEST - view.h))


def plan_views(episodes: Sequence[Sequence[Entry]], size: tuple[int, int]) -> dict[int, FRect]:
    """Each view, by the event at which the camera goes to it: as close as a few views allow."""
    wanted = {each[0].index: view for each in episodes if (view := view_of(places(each)))}
    reach = _USUAL / min(size)
    while len(views := _shared(wanted, size[0] * reach, size[1] * reach)) > _MOST_VIEWS:
        reach *= 1.1
    if not views:
        return {}
    return {episodes[0][0].index: views.pop(min(views)), **views}


def _shared(wanted: dict[int, FRect], width: float, height: float) -> dict[int, FRect]:
    """Episodes that follow each other share a view for as long as it is no larger than this."""
    views: dict[int, FRect] = {}
    for index, view in wanted.items():
        if views:
            last = next(reversed(views))
            both = views[last].union(view)
            if both.w <= max(width, views[last].w) and both.h <= max(height, views[last].h):
                views[last] = both
                continue
        views[index] = view
    return views
