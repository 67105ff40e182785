"""The small life of the sea: breakers, whitecaps, glints, spindrift and gulls.

Each is a function of the clock and its place, so nothing is stored and nothing needs stepping.
"""

import math
import random

import shapely
from pygame import Vector2

from game.ui.art.coast import Coast
from game.ui.sea.pen import Pen

_BREAKER_PITCH = 1.25
_MOST_BREAKERS = 110  # in view at once
# For each weather: how strong whitecaps, glints and spindrift are.
_MOODS = {"fair": (0.42, 0.8, 0.0), "calm": (0.0, 1.0, 0.0), "gale": (0.95, 0.0, 0.6)}


class Ambience:
    def __init__(self, coast: Coast) -> None:
        dice = random.Random(5)
        self._coast = coast
        self._breakers: list[tuple[Vector2, Vector2, float, float]] = []
        offshore = shapely.orient_polygons(coast.land.region.buffer(0.45).buffer(-0.1))
        for ring in shapely.get_rings(shapely.get_parts(offshore)):
            count = min(600, max(3, int(ring.length / _BREAKER_PITCH)))
            shares = [(i + nudge) / count for i in range(count) for nudge in (0, 0.25, 0.5)]
            points = shapely.get_coordinates(shapely.line_interpolate_point(ring, shares, normalized=True))
            for before, at, after in points.reshape(-1, 3, 2).tolist():
                along = Vector2(after) - before
                if along and 0.6 < at[0] < coast.width - 0.6 and 0.6 < at[1] < coast.height - 0.6:
                    inward = along.normalize().rotate(90)
                    self._breakers.append(
                        (Vector2(at), inward, inward.as_polar()[1], at[0] * 0.13 + dice.random() * 0.4)
                    )
        self._roosts = [at for at, *_ in dice.sample(self._breakers, min(3, len(self._breakers)))]
        self._luck = [dice.random() for _ in range(997)]
        self._open: dict[tuple[int, int], bool] = {}

    def _is_open(self, at: Vector2) -> bool:
        """Whether there is sea for an inch or so all round."""
        cell = int(at.x // 1), int(at.y // 1)
        if not (1 <= cell[0] < self._coast.width - 2 and 1 <= cell[1] < self._coast.height - 2):
            return False
        if cell not in self._open:
            self._open[cell] = not shapely.dwithin(self._coast.land.region, shapely.Point(at.x, at.y), 1.8)
        return self._open[cell]

    def draw(self, pen: Pen, weather: str) -> None:
        self._draw_breakers(pen, 0.5 if weather == "calm" else 1)
        crests, glints, spindrift = _MOODS[weather]
        angle = pen.wind.as_polar()[1]
        for name, strength, size, life, drift, turn in (
            ("crest", crests, 1.6, 4.5, 1.2 + 2 * spindrift, angle % 180),
            ("spark", glints, 0.36, 1.1, 0.2, 0),
            ("streak", spindrift, 4.5, 1.2, 9, angle),
        ):
            if strength:
                self._scatter(pen, name, strength, size, life, drift, turn)

    def _draw_breakers(self, pen: Pen, strength: float) -> None:
        if pen.camera.scale < 11:
            return
        seen = [breaker for breaker in self._breakers if pen.sees(breaker[0], 1)]
        for at, inward, angle, phase in seen[:: len(seen) // _MOST_BREAKERS + 1]:
            age = (pen.clock / 3.6 + phase) % 1
            windward = 0.72 + 0.28 * inward.dot(pen.wind)
            pen.puff(
                "breaker",
                at + inward * (age * 0.75 - 0.6),
                1.5,
                math.sin(age * math.pi) * windward * strength,
                angle,
                15,
            )

    def _scatter(
        self, pen: Pen, name: str, strength: float, size: float, life: float, drift: float, angle: float
    ) -> None:
        """One to each cell of a grid, born again somewhere else in it whenever it has faded."""
        camera, luck = pen.camera, self._luck
        pitch = 2.0 ** math.ceil(math.log2(pen.px(150) / camera.scale))
        left, top = camera.to_world(camera.rect.topleft)
        right, bottom = camera.to_world(camera.rect.bottomright)
        for column in range(int(max(0, left) // pitch), int(min(self._coast.width, right) // pitch) + 1):
            for row in range(int(max(0, top) // pitch), int(min(self._coast.height, bottom) // pitch) + 1):
                cell = column * 37 + row * 101 + len(name) * 211 + int(life * 10)
                births, age = divmod(pen.clock / life + luck[cell % 997], 1)
                seed = cell + int(births) * 13
                at = Vector2(column + luck[(seed + 1) % 997], row + luck[(seed + 2) % 997]) * pitch
                at += pen.wind * (age - 0.5) * drift
                if self._is_open(at):
                    grown = size * (0.7 + 0.5 * luck[(seed + 3) % 997])
                    pen.puff(name, at, grown, math.sin(age * math.pi) ** 2 * strength, angle, 15)

    def draw_gulls(self, pen: Pen) -> None:
        for flock, roost in enumerate(self._roosts):
            for bird in range(3):
                turn = pen.clock * (16 + 3 * bird) + flock * 100 + bird * 47
                at = roost + Vector2(1.6 + bird * 0.7, 0).rotate(turn)
                flapping = (pen.clock * 0.3 + bird * 0.4) % 1 < 0.4 and pen.clock * 4 % 1 < 0.5
                pen.puff("glow#04182e", at + Vector2(0.35, 0.5), 0.36, 0.3)
                pen.puff(f"gull{int(flapping)}", at, 0.55, 1, turn + 90, 15)
