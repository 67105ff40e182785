"""What stands on a northern moor, as SVG at 30 units to the inch."""

from game.ui.art.palette import INK, IVORY, shade
from game.ui.art.svg import box, circle, ellipse, line, path, place, polar, polygon

_STONE, _JOINT = "#a9a89e", "#3c3e3c"
_HEATHS = ("#765670", "#886682", "#66525c", "#66643e")


def heather(variant: int) -> str:
    colour, body = _HEATHS[variant % 4], ""
    for i in range(4):
        at, size = polar(1.2 + i * 0.9, variant * 47 + i * 137), 2.3 - i * 0.25
        body += circle(at + polar(1.1, 50), size, "#241c28", alpha=0.3) + circle(at, size, colour)
        body += circle(at - (0.5, 0.6), size * 0.5, shade(colour, 0.22))
    return body


def boulder(variant: int) -> str:
    size = 2 + variant % 4 * 0.8
    corners = [polar(size * (0.8 + (variant + i) * 7 % 5 / 10), variant * 31 + i * 60) for i in range(6)]
    body = place(polygon(corners, INK, alpha=0.35), (1.2, 1.4)) + polygon(corners, "#7c8082", _JOINT, 0.5)
    return body + place(polygon(corners, "#bcbeb6"), (-size / 5, -size / 4), 0, 0.6)


def sheep(variant: int) -> str:
    body = ellipse((0, 0), (2.3, 1.5), IVORY) + circle((2.4, 0), 0.9, "#2a2624")
    return ellipse((0.8, 1), (2.3, 1.7), INK, alpha=0.3) + place(body, angle=variant * 67)


def _croft(roof: str) -> str:
    """Long and low, with a chimney at each gable."""
    body = polygon([(-9, 6), (13, 9), (14, 0), (9, -4)], INK, alpha=0.3)
    body += box((-9, -1, 18, 7), "#d4d2c6", _JOINT, 0.6) + box((-1.2, 2.4, 2.4, 3.6), "#5a2c24")
    body += "".join(box((x, 2.6, 1.8, 1.8), _JOINT) for x in (-6, 4.2))
    body += box((-9.5, -7, 19, 8.5), roof, "#26282a", 0.8) + box((-9.1, -6.6, 18.2, 3.6), shade(roof, 0.3))
    return body + "".join(box((x, -6, 2.6, 3.6), _STONE, _JOINT, 0.6) for x in (-10, 7.4))


def crofts() -> str:
    """A township among its dry-stone dykes."""
    fields = (
        ("M-36 -6 L-12 -2 L-10 26 L-31 22Z", "#8fae5c"),
        ("M-10 8 L16 10 L13 33 L-9 29Z", "#bdb068"),
        ("M2 -34 L29 -27 L33 -6 L5 -11Z", "#7ea458"),
    )
    body = "".join(path(outline, crop, alpha=0.9) for outline, crop in fields)
    body += "".join(line([(x, 11), (x - 1, 29)], "#7c6c3c", 0.9, 0.6) for x in range(-5, 14, 4))
    for outline, _ in fields:
        body += place(path(outline, "none", _JOINT, 2, 0.7), (0.5, 0.7)) + path(outline, "none", _STONE, 1.3)
    body += path("M-34 -13 Q-10 -4 6 0 T36 14", "none", "#b4ab8c", 3, 0.9)
    body += "".join(place(sheep(i), at) for i, at in enumerate(((-26, 4), (-18, 14), (-25, 16), (22, -21))))
    homes = ((-15, -19, 10, "#59636e"), (12, -8, 14, "#8c7c4c"), (27, 20, -18, "#59636e"))
    return body + "".join(place(_croft(roof), (x, y), angle, 1.1) for x, y, angle, roof in homes)


def stone_ring() -> str:
    body = circle((0, 0), 25, "#7c9c58", alpha=0.75) + circle((0, 0), 25, "none", "#34482e", 3, 0.5)
    body += circle((-0.8, -1), 27.5, "none", "#b4c47c", 1.4, 0.5) + circle((0, 0), 13, "#7c5a74", alpha=0.6)
    for at in sorted((polar(19, 8 + i * 30) for i in range(12)), key=lambda at: at.y):
        tall = 8 + at.x * 7 % 4
        slab = polygon([(-2, 0), (7, 6), (10, 4), (2, -1)], INK, alpha=0.35)
        slab += polygon([(-2.2, 0.6), (2.2, 0.6), (2, 2 - tall), (-1.8, -tall)], "#858884", _JOINT, 0.7)
        slab += polygon([(-1.9, 0.2), (0.3, 0.2), (0.3, 1.4 - tall), (-1.5, 0.5 - tall)], "#dcdacc")
        body += place(slab, at)
    return body


def broch() -> str:
    """A roofless dry-stone tower inside its rampart."""
    body = circle((0, 0), 19, "none", "#34482e", 3, 0.45) + circle((-0.6, -0.8), 19, "none", _STONE, 1.4, 0.8)
    body += ellipse((9, 6), (16, 11), INK, alpha=0.3)
    for z in range(0, 16, 2):
        radius, course = 12.5 - z * 0.2, shade(_STONE, -0.1 * (z % 4 // 2))
        body += circle((0, -z), radius, shade(course, -0.35), _JOINT, 0.4)
        body += circle((-2.2, -z - 0.4), radius - 2.4, course)
    body += circle((0, -15), 9.6, "#d0cec0", _JOINT, 0.7) + circle((0, -15), 5.8, "#2c302e")
    return body + circle((1.2, -13.6), 3.6, "#56604a") + box((-2.6, 6.5, 3.6, 5.4), "#1c1e1e")
