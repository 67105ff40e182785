"""A rectangle of chart as a grid of samples. Lengths are in inches."""

import numpy as np

from game.ui.art.coast import Shore
from game.ui.art.fields import Field
from game.ui.art.grain import on_grid, resample
from game.ui.art.relief import wander


class Lattice:
    """Points `pitch` apart that surround some pixels. They are fixed to the world, so neighbours agree."""

    def __init__(self, x: Field, y: Field, pitch: float) -> None:
        self.x, self.y = (np.arange(a[0] // pitch - 1, a[-1] // pitch + 3) * pitch for a in (x, y))
        self.grain = on_grid(self.x, self.y)
        self._between = (x - self.x[0]) / pitch, (y - self.y[0]) / pitch
        self._points = np.meshgrid(self.x.astype(np.float32), self.y.astype(np.float32), indexing="ij")

    def distance(self, shore: Shore, loosely: bool = False) -> Field:
        """Distance to a shore; loosely, it wanders as depths and hills do."""
        x, y = self._points
        return shore.distance(*wander(x, y, self.grain)) if loosely else shore.distance(x, y)

    def blend(self, field: Field) -> Field:
        """From a value at each point, one at each pixel."""
        return resample(field, *self._between)


class Patch:
    """The pixels being painted, with one to spare all round for slopes."""

    def __init__(self, corner: tuple[float, float], size: tuple[int, int], scale: float) -> None:
        self.scale = scale
        self.x, self.y = (
            (np.arange(-1, n + 1) + 0.5) / scale + at for at, n in zip(corner, size, strict=True)
        )
        self.grain = on_grid(self.x, self.y)

    def lattice(self, pixels: float) -> Lattice:
        return Lattice(self.x, self.y, pixels / self.scale)

    def detail(self, size: float, seed: int) -> Field:
        """Noise that fades away when it would be finer than the pixels."""
        noise, strength = self.grain(size, seed), size * self.scale / 5
        return noise if strength >= 1 else noise * strength

    def line(self, distance: Field, width: float) -> Field:
        strength = abs(distance)
        strength *= -1 / max(width, 1 / self.scale)
        strength += 1
        return np.asarray(strength.clip(0, 1, out=strength))
