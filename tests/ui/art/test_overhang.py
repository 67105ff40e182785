from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.files.scenario.catalogue import ship_classes
from game.geometry.pose import direction
from game.ui.art import ships
from game.ui.art.ships import Bearing

SCALE = 36
CLASSES = {**ship_classes(), "moored": replace(ship_classes()["frigate"], traits=("anchored",))}


def overhang(ship):
    """The furthest, in inches, that its paint lies outside the rules' hull, at any heading and trim."""
    model, half, worst = ships.model(ship, "red"), (ship.length - ship.beam) / 2, 0
    for heading in range(0, 360, 45):
        for wind, lost in ((-90, 0), (90, 0), (-5, 0), (5, 0), (30, 9)):
            picture = model.picture(Bearing(heading, wind, masts_lost=lost), ship.length * SCALE)
            paint = np.argwhere(pygame.surfarray.array_alpha(picture.surface) > 127)
            points, keel = (paint + 0.5 - tuple(picture.anchor)) / SCALE, np.array(direction(heading))
            off_keel = points - np.clip(points @ keel, -half, half)[:, None] * keel
            worst = max(worst, np.hypot(*off_keel.T).max() - ship.beam / 2)
    return worst


@pytest.mark.parametrize("name", CLASSES)
def test_ships_an_inch_apart_never_overlap(name):
    assert 0 < overhang(CLASSES[name]) < 0.5
