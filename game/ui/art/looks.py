"""The ways a vessel can look. Each draws the parts of one ship, from the waterline up."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from game.ui.art.fittings import benches, coral, dragon_head, hatch, pagoda, pavilion, ram, scallop
from game.ui.art.fort import STAFF, fort
from game.ui.art.hulls import GUN, Hull, Part, awning, barrel, crate
from game.ui.art.icons import emblem_shape
from game.ui.art.palette import BRASS, INK, TIMBER, badge_ink, blend, shade
from game.ui.art.sails import battened, jib, lateen, square
from game.ui.art.svg import box, circle, ellipse, line, path, place, polar, polygon


def _galleon(hull: Hull, colour: str) -> list[Part]:
    deck = (
        hull.deck() + hull.guns(7) + hatch(hull, 0.17) + hull.mast_feet(-0.27, -0.06, 0.19) + hull.bowsprit()
    )
    rig = ((-0.27, 0.82, 25), (-0.06, 1, 38), (0.19, 0.9, 31))
    sails = [square(hull, colour, i, *mast) for i, mast in enumerate(rig)]
    return [hull.wall(7), hull.part(deck), hull.castle(), jib(hull), *sails]


def _frigate(hull: Hull, colour: str) -> list[Part]:
    deck = hull.deck() + hull.guns(5) + hatch(hull, 0.08) + hull.mast_feet(-0.17, 0.13) + hull.bowsprit()
    sails = [square(hull, colour, 0, -0.17, 1, 32), square(hull, colour, 1, 0.13, 0.9, 27)]
    return [hull.wall(5), hull.part(deck), hull.castle(-0.34, 2), jib(hull), *sails]


def _sloop(hull: Hull, colour: str) -> list[Part]:
    deck = hull.deck() + hull.guns(2) + hatch(hull, -0.32) + hull.mast_feet(-0.1) + hull.bowsprit()
    return [hull.wall(2), hull.part(deck), jib(hull), square(hull, colour, 0, -0.1, 1, 25)]


def _ketch(hull: Hull, colour: str) -> list[Part]:
    mortar = polygon([polar(17, 22.5 + i * 45) for i in range(8)], "#4a3220", TIMBER, 1.4)
    mortar += box((-3, -15, 6, 30), "#1b1c22") + circle((1, 0), 12, "#8a6a2c", TIMBER, 1.4)
    mortar += circle((3.5, 0), 10, BRASS, TIMBER) + circle((4.2, 0), 6.6, "#0c0a0c")
    shells = "".join(
        circle((hull.length * 0.36 + x, y), 2.8, "#1b1c22", "#8c98a4", 0.6)
        for x, y in ((0, -3), (0, 3), (5, 0))
    )
    deck = hull.deck() + hull.guns(2) + shells + hull.mast_feet(-0.38, -0.2) + hull.bowsprit()
    sails = [square(hull, colour, 0, -0.38, 0.7, 16), square(hull, colour, 1, -0.2, 0.94, 28)]
    return [hull.wall(2), hull.part(deck), hull.part(place(mortar, (hull.length * 0.18, 0)), 4, 4), *sails]


def _merchantman(hull: Hull, colour: str) -> list[Part]:
    x, y = hull.length, hull.beam
    cargo = (
        crate((x * 0.24, -y * 0.17), 8, 6)
        + crate((x * 0.25, y * 0.16), 7, -10)
        + crate((x * 0.36, 0), 6.5, 20)
    )
    cargo += "".join(barrel((-x * 0.25 + i % 2 * 9, y * 0.15 * (i - 2))) for i in range(5))
    deck = hull.deck() + hull.mast_feet(-0.12) + hull.bowsprit()
    return [
        hull.wall(),
        hull.part(deck),
        hull.part(cargo, 4, 4),
        hull.castle(-0.33, 1),
        square(hull, colour, 0, -0.12, 1, 38),
    ]


def _galleass(hull: Hull, colour: str) -> list[Part]:
    tower = "".join(place(place(GUN, (0, 19)), angle=angle) for angle in (-150, -110, -70, -30))
    tower += circle((0, 0), 17, shade(hull.livery.deck, 0.2), TIMBER, 5) + circle(
        (0, 0), 17, "none", hull.livery.hull, 3
    )
    deck = ram(hull) + hull.deck() + benches(hull, 11) + hull.guns(4) + hull.mast_feet(-0.24, -0.02, 0.2)
    rig = ((-0.22, 70, 1.05), (-0.02, 92, 1.25), (0.17, 70, 1.05))
    sails = [lateen(hull, colour, i, *mast) for i, mast in enumerate(rig)]
    bastion = hull.part(place(tower, (hull.length * 0.33, 0)), 5, 5)
    return [hull.oars(11), hull.wall(4), hull.part(deck), bastion, pavilion(hull), *sails]


def _galley(hull: Hull, colour: str) -> list[Part]:
    chasers = "".join(place(GUN, (hull.length * 0.38, y), -90, 0.9) for y in (-5, 5))
    deck = ram(hull) + hull.deck() + benches(hull, 10) + chasers + hull.mast_feet(0.04)
    return [
        hull.oars(10),
        hull.wall(),
        hull.part(deck),
        pavilion(hull),
        lateen(hull, colour, 0, 0.06, 108, 1.4),
    ]


def _felucca(hull: Hull, colour: str) -> list[Part]:
    deck = hull.deck() + benches(hull, 4) + hull.mast_feet(0.06) + hull.bowsprit()
    return [hull.wall(), hull.part(deck), lateen(hull, colour, 0, 0.06, 76, 1.45)]


def _fireship(hull: Hull, colour: str) -> list[Part]:
    x = hull.length
    hook = path("M0 -6 L0 7 M-6 4 Q-5 11 0 7 Q5 11 6 4", "none", TIMBER, 3.4)
    hook += path("M0 -6 L0 7 M-6 4 Q-5 11 0 7 Q5 11 6 4", "none", "#9aa4ac", 1.4)
    hooks = "".join(
        place(hook, (x * t, hull.half_beam(t) * side), 90 - (90 + turn) * side)
        for t, turn in ((-0.3, -20), (0.05, 0), (0.34, 40))
        for side in (-1, 1)
    )
    deck = hooks + place(hook, (x * 0.5, 0), -90) + hull.deck(wood="#54402e") + hull.mast_feet(-0.22)
    spots = [(x * t, y) for t, y in ((0.02, -9), (0.03, 9), (0.12, 0), (0.2, -9), (0.21, 8), (0.32, 0))]
    embers = "".join(circle(at, 11, "#ff8a2a", alpha=0.25) for at in spots)
    embers += "".join(barrel(at, "#ff8a2a", 6) + circle(at, 2.2, "#fff0a0") for at in spots)
    return [
        hull.wall(colour="#7a4a28"),
        hull.part(deck),
        hull.part(embers, 3),
        lateen(hull, colour, 0, -0.18, 72, 1.3),
    ]


def _turtle(hull: Hull, colour: str) -> list[Part]:
    a, b = hull.length * 0.45, hull.beam * 0.47
    spikes = [
        (a * math.cos(t) * out, b * math.sin(t) * out**2)
        for i in range(44)
        for t, out in [(i * math.tau / 44, 1.09 if i % 2 else 0.98)]
    ]
    dark, middle, bright = hull.livery.cloth
    shell = polygon(spikes, "#c8d0d4", TIMBER, 1) + ellipse(
        (0, 0), (a, b), shade(dark, -0.4), hull.livery.trim, 2.4
    )
    for column in range(-4, 5):
        for row in (-1.5, -0.5, 0.5, 1.5) if column % 2 else (-1, 0, 1):
            u, v = column / 5.1, row / 2.2
            squeeze = math.sqrt(1 - u * u)
            plate = [
                (a * u + p.x * a / 7.9, (b * v + p.y * b / 3.9) * squeeze)
                for p in (polar(1, i * 60) for i in range(6))
            ]
            shell += polygon(plate, blend(bright, middle, math.hypot(u, v) * 1.3), shade(dark, -0.5), 1)
            shell += circle((a * u, b * v * squeeze), 1.9, "#e8ecec", TIMBER, 0.7)
    deck = hull.deck() + hull.guns(5)
    sail = battened(hull, colour, 0, -0.1, 42)
    return [
        hull.oars(7),
        hull.wall(5),
        hull.part(deck),
        dragon_head(hull, 0.95),
        hull.part(shell, 5, 5),
        sail,
    ]


def _junk(hull: Hull, colour: str) -> list[Part]:
    deck = hull.deck() + hull.guns(3) + hull.mast_feet(-0.2, 0.13)
    sails = [battened(hull, colour, 0, -0.2, 44), battened(hull, colour, 1, 0.1, 38)]
    return [hull.wall(3), hull.part(deck), dragon_head(hull, 0.7), pagoda(hull), *sails]


def _sampan(hull: Hull, colour: str) -> list[Part]:
    scull = line([(-hull.length * 0.4, 2), (-hull.tip + 1, 6)], TIMBER, 2.6)
    cabin = awning(
        (-hull.length * 0.38, -hull.beam * 0.46, hull.length * 0.3, hull.beam * 0.92),
        ("#e0c078", "#b8924c"),
        7,
    )
    deck = scull + hull.deck() + hull.mast_feet(0.05)
    return [hull.wall(), hull.part(deck), hull.part(cabin, 5, 5), battened(hull, colour, 0, 0.05, 32)]


def _ark(hull: Hull, colour: str) -> list[Part]:
    tones = ("#f08a8a", "#f4b070", "#d878b0")
    reef = "".join(
        place(
            coral(13 + i * 7 % 5, tones[i % 3], side * (115 - 9 * i)),
            (t * hull.length, hull.half_beam(t) * side * 0.8),
        )
        for i, t in enumerate((-0.42, -0.33, -0.23, -0.1, 0.02, 0.14, 0.26, 0.37))
        for side in (-1, 1)
    )
    reef += place(coral(28, tones[0], 0), (hull.tip - 29, 0))
    polyps = "".join(
        circle(
            (t * hull.length, hull.half_beam(t) * 0.7 * math.sin(i * 2.4)),
            2.4 + i % 3,
            tones[i % 3],
            "#3a1830",
            0.7,
        )
        for i, t in ((i, i / 30 - 0.45) for i in range(26))
    )
    pool = ellipse((0, 0), (17, 15), "#3fc8c8", "#f0e4d0", 3) + circle((0, 0), 10, "#c8fff4", alpha=0.6)
    pool += circle((0, 0), 6.5, "#fffaff", "#8a7aa8")
    deck = hull.deck(wood="#e4d4bc") + polyps + place(pool, (-hull.length * 0.36, 0))
    sails = [scallop(hull, colour, 0, -0.18, 50), scallop(hull, colour, 1, 0.12, 42)]
    return [hull.wall(6, "#d88a8a"), hull.part(deck), hull.part(reef, 2), *sails]


def _wraith(hull: Hull, colour: str) -> list[Part]:
    x = hull.length
    mist = "".join(
        ellipse(
            (x * (i / 12 - 0.35), math.sin(i * 2.1) * hull.beam * 0.2),
            (x * 0.17, hull.beam * 0.42),
            "#c8ffec",
            alpha=0.16,
        )
        for i in range(9)
    )
    bones = "".join(
        path(f"M{x * t} {y * 0.5} Q{x * t + 4} {y * 1.25} {x * t - 11} {y * 1.3}", "none", paint, width)
        for t in (-0.36, -0.24, -0.12, 0, 0.12, 0.24)
        for y in (hull.half_beam(t), -hull.half_beam(t))
        for paint, width in ((INK, 4.2), ("#e4eee4", 2.4))
    )
    lamps = "".join(
        circle((x * t, 0), r, "#7dffc8", alpha=a) for t in (-0.48, 0.5) for r, a in ((9, 0.3), (3.4, 1))
    )
    deck = bones + hull.deck(wood="#5c7274") + hull.mast_feet(-0.3, -0.05, 0.2) + hull.bowsprit() + lamps
    rig = ((-0.3, 0.78, 20), (-0.05, 0.96, 25), (0.2, 0.78, 21))
    sails = [square(hull, colour, i, *mast, rags=True) for i, mast in enumerate(rig)]
    return [replace(hull.part(mist, 1), z=0), hull.wall(4, "#8fb8ac"), hull.part(deck), *sails]


def _nautilus(hull: Hull, colour: str) -> list[Part]:
    arms = "".join(
        path(
            f"M8 {y * 3} Q26 {y * 7} {hull.length * 0.56 - abs(y) * 5} {y * 4.6} q4 {-y} 3 {y * 2}",
            "none",
            paint,
            width,
        )
        for y in (-2, 2, -1, 1, 0)
        for paint, width in (("#3a1830", 5), ("#f0b0a0", 3.2))
    )
    radius, livery = hull.beam * 0.62, hull.livery
    shell = ""
    for i in range(19):
        size = radius * 0.66 * 0.905**i
        centre = polar(size * 0.8, -i * 31)
        shell += circle(
            centre,
            size,
            livery.hem if i % 3 == 2 else livery.cloth[1 + i % 3 % 2],
            "#160e12",
            1 if i < 9 else 0.6,
        )
    shell += place(emblem_shape(colour, badge_ink(colour)), (radius * 0.62, radius * 0.2), 0, 0.55)
    boat = hull.deck(-0.5, 0.3, "#f0e0d0") + "".join(
        circle((hull.length * 0.24, y), 3, "#ffc63a", TIMBER) for y in (-8, 8)
    )
    return [
        hull.oars(3, -0.34, -0.05, "#f0b0a0"),
        replace(hull.part(arms, 1), z=2),
        hull.part(boat, 0, 5),
        hull.part(place(shell, (-hull.length * 0.16, 2)), 6, 6),
    ]


class Look(NamedTuple):
    """`length` is the size it is drawn at; a ship of any other length is scaled from that.

    A `building` makes no wake and does not rock. Its pennant flies from a `staff`, so far along its length.
    """

    parts: Callable[[Hull, str], list[Part]]
    length: float
    height: float
    bow: float = 2.7
    stern: float = 0.42
    building: bool = False
    staff: float = 0


LOOKS = {
    "galleon": Look(_galleon, 216, 15),
    "frigate": Look(_frigate, 162, 11, 2.4),
    "sloop": Look(_sloop, 84, 6),
    "ketch": Look(_ketch, 144, 9, 3.6, 0.5),
    "merchantman": Look(_merchantman, 162, 13, 4.6, 0.36),
    "galleass": Look(_galleass, 216, 11, 3.4, 0.3),
    "galley": Look(_galley, 162, 7, 3, 0.4),
    "felucca": Look(_felucca, 88, 5, 1.7, 0.85),
    "fireship": Look(_fireship, 126, 8, 3, 0.5),
    "turtle": Look(_turtle, 180, 11, 6, 0.4),
    "junk": Look(_junk, 162, 11, 3.4, 0.15),
    "sampan": Look(_sampan, 84, 5, 7, 0.25),
    "ark": Look(_ark, 216, 13, 2.6, 0.6),
    "wraith": Look(_wraith, 162, 9, 1.7, 0.7),
    "nautilus": Look(_nautilus, 78, 5, 3, 0.7),
    "fort": Look(fort, 126, 17, building=True, staff=STAFF),
}
