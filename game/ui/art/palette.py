"""The game's colours.

Cubes step evenly in lightness, so they stay apart without colour vision. Blue and orange fall between the
steps, and rely on hue where their lightness is near another's.
"""

from typing import NamedTuple

from pygame import Color

INK, SLATE, MIST = "#0e1c2a", "#2b4052", "#a9bcc6"
PAPER, RULE, SEPIA = "#efe3c6", "#cdbb93", "#65553c"
IVORY, BRASS, FOAM = "#fff6e0", "#d9b061", "#f2fdf8"
MOVE, FIRE, DANGER = "#a8f5e6", "#ffab4a", "#ff6a55"
TIMBER, SPAR = "#24160f", "#c9955a"
DEEP = "#175f89"

FLEET = {
    "black": "#2b2d38",
    "red": "#d2382c",
    "white": "#f4f3ee",
    "green": "#2fae80",
    "blue": "#66b2ff",
    "orange": "#f07800",
}
CUBE = {**FLEET, "half": "#f4c430", "special": "#6230ac"}
# The ink that reads on a field of each colour.
ON_CUBE = {
    "black": IVORY,
    "red": IVORY,
    "white": INK,
    "green": INK,
    "blue": INK,
    "orange": INK,
    "half": INK,
    "special": IVORY,
}
# Each colour as lettering, on paper and on ink.
ON_PAPER = {
    "black": "#22242e",
    "red": "#b92a20",
    "white": "#5d6874",
    "green": "#126a4a",
    "blue": "#145cb4",
    "orange": "#a34a00",
    "half": "#80600a",
    "special": "#6230ac",
}
ON_INK = {
    "black": "#a9b2c8",
    "red": "#ff7a66",
    "white": "#ffffff",
    "green": "#5fdcab",
    "blue": "#66b2ff",
    "orange": "#ff8c1a",
    "half": "#f4c430",
    "special": "#c39cff",
}


class Livery(NamedTuple):
    """How a fleet paints its ships. The cloth runs from shadow to sunlight."""

    hull: str
    trim: str
    deck: str
    cloth: tuple[str, str, str]
    hem: str
    pennant: str


LIVERY = {
    "black": Livery(FLEET["black"], "#dfe6e6", "#a89880", ("#0e1018", "#242835", "#535c72"), IVORY, IVORY),
    "red": Livery(FLEET["red"], BRASS, "#cf9c5c", ("#8e1c24", "#dc382a", "#ff7550"), IVORY, "#ffc94a"),
    "white": Livery("#e9e6da", "#2c5a94", "#c8a878", ("#aab2c0", "#eeece2", "#ffffff"), "#2c5a94", "#5b9be6"),
    "green": Livery("#1f8a62", "#f0dc9a", "#b98c54", ("#1f8a50", "#48c878", "#b0f4b0"), "#123c34", "#f6efb0"),
    "blue": Livery("#2468d8", IVORY, "#d8b884", ("#2c68e0", "#4896ff", "#b4e0ff"), "#ffffff", "#ffffff"),
    "orange": Livery("#e06c08", "#3a2418", "#a88a68", ("#b04800", "#f07800", "#ffa838"), "#2c1c18", IVORY),
}


def badge_ink(colour: str) -> str:
    """The paint of a fleet's emblem on its cloth."""
    return LIVERY[colour].hem if colour in ("white", "blue") else ON_CUBE[colour]


def blend(a: str, b: str, amount: float) -> str:
    """The colour `amount` of the way from a to b."""
    red, green, blue, _ = Color(a).lerp(b, min(1.0, max(0.0, amount)))
    return f"#{red:02x}{green:02x}{blue:02x}"


def shade(colour: str, amount: float) -> str:
    """Warm a colour for positive amounts, cool and darken it for negative ones."""
    return blend(colour, "#fff2d8" if amount > 0 else "#0c0a1c", abs(amount))
