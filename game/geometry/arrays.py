"""Many poses at once, as arrays. Their headings are radians."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.geometry.capsule import Capsule

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]


class Poses(NamedTuple):
    x: Floats
    y: Floats
    heading: Floats


def distances_to(capsule: Capsule, x: Floats, y: Floats) -> Floats:
    """From points to a capsule's rim; negative inside."""
    dx, dy, x, y = capsule.bx - capsule.ax, capsule.by - capsule.ay, x - capsule.ax, y - capsule.ay
    along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
    return np.asarray(np.hypot(x - along * dx, y - along * dy) - capsule.radius)
