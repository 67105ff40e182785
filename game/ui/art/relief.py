"""The lie of the land behind a shore, in inches. The chart and its woods both read it."""

import numpy as np

from game.ui.art.fields import Field, step
from game.ui.art.grain import Grain


def wander(x: Field, y: Field, grain: Grain) -> tuple[Field, Field]:
    """Points pushed about, so that a ruler-straight coast still has winding depths and hills."""
    return x + 0.42 * grain(5, 11) + 0.16 * grain(2, 12), y + 0.42 * grain(5, 13) + 0.16 * grain(2, 14)


def inland(shore: Field, loose: Field, grain: Grain) -> Field:
    """Distance from the sea as the ground shows it: beaches widen into coves and narrow at points."""
    up = -shore + (np.maximum(-loose, -shore * 0.5) + shore) * step(0, -1.2, shore)
    return np.asarray(up * (1.15 + 0.5 * np.tanh(grain(3, 15)) * step(2.5, 0.5, up)))


def moor_height(up: Field, grain: Grain) -> Field:
    """Low hills, worn round."""
    rise = np.maximum(up - 0.35, 0)
    swell = 1 + 0.24 * grain(4.6, 80) + 0.07 * grain(2, 81) + 0.012 * grain(0.85, 82)
    return np.asarray(1.3 * np.tanh(rise * rise / (rise + 0.5) / 2.2) * swell)


def heath(up: Field, grain: Grain) -> Field:
    """Positive where heather has the ground, and negative where grass does."""
    return np.asarray(np.minimum(up, 1.7) - 1.35 + 0.55 * grain(3.6, 83) + 0.2 * grain(1.3, 84))


def hill_height(up: Field, grain: Grain) -> Field:
    rise = np.maximum(up - 0.55, 0)
    ridges = 1.3 - 0.3 * abs(grain(4.6, 80)) - 0.13 * abs(grain(2, 81)) - 0.035 * abs(grain(0.85, 82))
    return np.asarray(2.2 * np.tanh(rise * rise / (rise + 0.4) / 2.9) * ridges)
