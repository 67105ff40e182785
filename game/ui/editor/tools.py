"""The tools down the left of the editor."""

from functools import lru_cache
from typing import NamedTuple

from pygame import Surface

from game.ui.art import icons
from game.ui.art.palette import BRASS, INK, IVORY, MOVE
from game.ui.art.svg import circle, path, sprite


class Tool(NamedTuple):
    label: str
    key: str
    #: How to use it: with the mouse, and with the keyboard.
    mouse: str
    keys: str


_LOOP = "Drag a loop, or click point by point and end on the first."
_LOOP_KEYS = "Arrows move the cross, and Enter places a point. Enter again ends the shape."
_PLACE_KEYS = "Arrows move the cross, and Enter places it."
TOOLS = {
    "select": Tool(
        "Select",
        "V",
        "Click to select, and drag to move. The wheel zooms; a right drag pans.",
        "Tab selects, and the arrows move it. Comma and full stop take its points.",
    ),
    "island": Tool("Island", "I", _LOOP, _LOOP_KEYS),
    "reef": Tool("Reef", "R", _LOOP, _LOOP_KEYS),
    "carve": Tool("Carve", "C", "Drag a loop across a shore to cut a bay or a channel.", _LOOP_KEYS),
    "zone": Tool(
        "Zone", "Z", "Drag from corner to corner.", "Arrows move the cross. Enter places each corner."
    ),
    "ship": Tool("Ship", "S", "Click to place a ship, or drag the way that it should face.", _PLACE_KEYS),
    "fort": Tool("Fort", "F", "Click on a shore, or drag the way that it should face.", _PLACE_KEYS),
    "monster": Tool("Monster", "M", "Click on open water.", _PLACE_KEYS),
    "fog": Tool("Fog", "G", "Click to lay a bank that never lifts.", _PLACE_KEYS),
    "objective": Tool("Objective", "O", "Click where the ring goes, or on the ship or monster.", _PLACE_KEYS),
}
_SHORE = "Drag a point to reshape it, or a small dot to add one. The gold knob turns it."
#: For the mouse, by the kind of piece that is selected.
HANDLING = {
    "island": _SHORE,
    "reef": _SHORE,
    "zone": "Drag it, or a corner. The gold knob is the way that its ships face.",
    "ship": "Drag it to move it, or the gold knob to turn it.",
    "hold": "Drag it, or the point on its rim.",
    "escort": "Drag the flag to another edge.",
}
DRAWN = ("island", "reef", "carve")

_ISLE = "M-15 2 Q-14 -9 -4 -9 Q2 -15 10 -9 Q18 -4 14 5 Q10 13 1 10 Q-12 14 -15 2Z"
_SHAPES = {
    "select": path("M-8 -14 L11 3 L2 4 L7 13 L2 15 L-2 6 L-8 12Z", IVORY, INK, 1.5),
    "island": path(_ISLE, "#58a552", "#f0dc9a", 3.5),
    "reef": path(_ISLE, "#2a9ea6", MOVE, 1.5)
    + "".join(circle(at, size, "#f0b58c") for at, size in (((-7, 2), 3), ((3, -4), 3.4), ((6, 5), 2.3))),
    "carve": path(
        "M-15 2 Q-14 -12 0 -12 Q12 -13 14 -6 Q-3 -6 -2 1 Q0 6 13 6 Q-10 20 -15 2Z", "#58a552", "#f0dc9a", 3
    )
    + path("M4 0 Q7 -3 10 0 T17 0", "none", "#66b2ff", 2.4),
    "zone": path("M-14 -5 V-12 H-6 M6 -12 H14 V-5 M14 5 V12 H6 M-6 12 H-14 V5", "none", "#66b2ff", 3)
    + path("M-5 -6 L6 0 L-5 6Z", BRASS),
    "ship": path("M-15 6 H15 L10 13 H-11Z", "#c9955a", INK, 1)
    + path("M0 -16 Q13 -6 12 3 H0Z M-3 -11 V3 H-13Z", IVORY, INK, 1),
    "fort": path(
        "M-12 14 L-10 -3 H-13 V-13 H-7 V-9 H-3 V-13 H3 V-9 H7 V-13 H13 V-3 H10 L12 14Z", "#b9b4a6", INK, 1
    )
    + path("M-3 14 V6 Q0 1 3 6 V14Z", INK),
    "objective": path("M-8 -13 L14 -6 L-8 2Z", BRASS, INK, 1) + path("M-9 -14 V14", "none", "#c9955a", 3),
}


@lru_cache(maxsize=48)
def tool_icon(name: str, size: int) -> Surface:
    if name in _SHAPES:
        return sprite(_SHAPES[name], size, 38)
    return icons.weather_icon("kraken" if name == "monster" else name, size)
