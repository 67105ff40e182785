"""The ornaments and gear that set one family of ships apart from another."""

from pygame import Vector2

from game.ui.art.hulls import Hull, Part, awning, grating
from game.ui.art.icons import emblem_shape
from game.ui.art.palette import BRASS, INK, IVORY, TIMBER, badge_ink, shade
from game.ui.art.svg import box, circle, ellipse, line, path, place, polygon


def hatch(hull: Hull, along: float) -> str:
    return place(grating(hull.beam / 9), (hull.length * along, 0))


def ram(hull: Hull) -> str:
    x, y = hull.length, hull.beam * 0.17
    spur = polygon(
        [(x * 0.42, -y), (x * 0.5, -y * 0.55), (hull.tip + 2, 0), (x * 0.5, y * 0.55), (x * 0.42, y)],
        BRASS,
        TIMBER,
        1.2,
    )
    return spur + polygon(
        [(x * 0.42, 0), (hull.tip + 2, 0), (x * 0.5, y * 0.55), (x * 0.42, y)], "#6a4a18", alpha=0.55
    )


def moorings(hull: Hull) -> Part:
    """A cable from each bow, out to an anchor."""
    size = 0.7 * (hull.length / 162) ** 0.5
    iron = "M-9 0 L13 0 M-5 -5.5 L-5 5.5 M5 -10 Q12 -8 13 0 Q12 8 5 10"
    anchor = path(iron, "none", INK, 4.2) + path(iron, "none", "#8c98a4", 1.2)
    hawse = Vector2(hull.length * 0.3, hull.half_beam(0.3) * 0.6)
    ring = Vector2(hull.length * 0.5 - hull.beam * 0.36, hull.beam * 0.36)
    cable = line([hawse, ring], TIMBER, 3.2 * size) + line([hawse, ring], "#ecd79e", 1.6 * size)
    side = cable + place(place(anchor, (9, 0)), ring, (ring - hawse).as_polar()[1], size)
    reach = (hull.length * 0.5 + 28 * size, ring.y + 28 * size)
    return Part("oars", (side + place(side, scale=(1, -1)),), hull.height * 0.3, reach)


def benches(hull: Hull, count: int) -> str:
    places = [-0.3 + 0.55 * i / (count - 1) for i in range(count)]
    ends = [(t * hull.length, hull.half_beam(t) * 0.8) for t in places]
    body = "".join(line([(x, -y), (x, y)], "#4a2c18", 3) for x, y in ends)
    return body + box(
        (-hull.length * 0.34, -3.5, hull.length * 0.64, 7), shade(hull.livery.deck, 0.25), TIMBER, 0.7
    )


def pavilion(hull: Hull) -> Part:
    area = (-hull.length * 0.49, -hull.beam * 0.36, hull.length * 0.15, hull.beam * 0.72)
    return hull.part(awning(area, (hull.livery.cloth[1], hull.livery.hem)), 6, 6)


def dragon_head(hull: Hull, size: float) -> Part:
    half = path("M6 -6 Q-6 -10 -14 -18 Q-8 -6 -2 -3Z", IVORY, TIMBER, 0.9)
    half += path("M27 -4 Q34 -14 22 -16", "none", hull.livery.pennant, 1.2)
    half += path("M-12 0 L-12 -5 Q0 -6 5 -10 Q13 -10 16 -5.5 L27 -5.5 Q32 -4 31 0", BRASS, TIMBER, 1.1)
    half += ellipse((11, -5), (3, 1.9), "#e02818", TIMBER, 0.6) + circle((27, -2.6), 1.1, TIMBER)
    ridge = "".join(polygon([(x, 0), (x + 5, -2.4), (x + 5, 2.4)], "#a8322a") for x in (-13, -7, -1))
    head = (
        polygon([(29, -3), (39, 0), (29, 3)], "#ff6a2a", TIMBER, 0.6)
        + half
        + place(half, scale=(1, -1))
        + ridge
    )
    return hull.part(place(head, (hull.tip + 2 - 39 * size, 0), 0, size), 4, 3)


def pagoda(hull: Hull) -> Part:
    def roof(w: float, h: float) -> str:
        eaves = f"M{-w} {-h} Q0 {-h * 0.7} {w} {-h} Q{w * 0.7} 0 {w} {h}"
        eaves += f" Q0 {h * 0.7} {-w} {h} Q{-w * 0.7} 0 {-w} {-h}Z"
        hips = line([(-w, -h), (w, h)], BRASS, 1.4) + line([(w, -h), (-w, h)], BRASS, 1.4)
        return path(eaves, shade(hull.livery.hull, 0.1), TIMBER, 1.4) + hips

    w, h = hull.length * 0.09, hull.beam * 0.44
    return hull.part(place(roof(w, h) + roof(w * 0.55, h * 0.55), (-hull.length * 0.39, 0)), 5, 5)


def coral(length: float, colour: str, turn: float) -> str:
    twigs = (
        f"M0 0 L{length} 0 M{length * 0.3} 0 Q{length * 0.5} {-length * 0.4} {length * 0.85} {-length * 0.42}"
    )
    twigs += f" M{length * 0.45} 0 Q{length * 0.55} {length * 0.35} {length * 0.85} {length * 0.38}"
    shape = path(twigs, "none", "#3a1830", 6.4) + path(twigs, "none", colour, 4.4)
    return place(shape + path(twigs, "none", shade(colour, 0.5), 1.2), angle=turn)


def scallop(hull: Hull, colour: str, mast: int, along: float, radius: float) -> Part:
    """A great fan shell that serves as a sail."""
    dark, middle, bright = hull.livery.cloth
    edge, half = radius * 0.8, radius * 0.16
    lobe = f"M{-radius * 0.1} 0 L{edge} {-half} Q{radius * 1.1} 0 {edge} {half}Z"
    rib = path(lobe, hull.livery.hem, "#160e12", 1.4) + place(path(lobe, middle, dark, 0.8), scale=(0.88, 1))
    rib += place(path(lobe, bright, alpha=0.7), scale=(0.8, 0.4))
    fan = place(
        "".join(place(rib, angle=turn) for turn in (-76, 76, -57, 57, -38, 38, -19, 19, 0)),
        scale=(0.8, min(1.1, hull.spread / radius)),
    )
    fan += place(emblem_shape(colour, badge_ink(colour)), (radius * 0.4, 0), 0, radius / 54)
    fan += circle((0, 0), 6, "#f4f0ff", "#6a5a8a", 1.2)
    return Part("square", (fan,), hull.aloft, (radius + 4, radius * 1.2), along * hull.length, mast=mast)
