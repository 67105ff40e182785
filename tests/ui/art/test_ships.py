from itertools import combinations
from typing import get_args

import pygame
import pytest

from game.files.scenario.catalogue import ship_classes
from game.model.ships import Look
from game.ui.art import ships
from game.ui.art.looks import LOOKS
from game.ui.art.ships import Bearing


def pixels(picture):
    return pygame.image.tobytes(picture.surface, "RGBA")


def painted(ship):
    canvas = pygame.Surface((300, 300), pygame.SRCALPHA)
    ships.model(ship, "red").picture(Bearing(90), ship.length * 26).draw(canvas, (150, 150))
    return pygame.surfarray.array3d(canvas).astype(int)


def test_every_look_is_drawn():
    assert set(LOOKS) == set(get_args(Look))


def test_no_two_classes_look_alike():
    pictures = {ship.look: painted(ship) for ship in ship_classes().values()}
    for (name, one), (other_name, other) in combinations(pictures.items(), 2):
        assert (abs(one - other).max(2) > 40).sum() / (one + other).any(2).sum() > 0.45, (name, other_name)


def test_wind_damage_and_lost_masts_all_show():
    galleon = ships.model(ship_classes()["galleon"], "red")
    changes = [
        {},
        {"wind": -90},
        {"wear": 1},
        {"wear": 2},
        {"tatters": 1},
        {"tatters": 2},
        {"masts_lost": 1},
        {"masts_lost": 9},
    ]
    assert len({pixels(galleon.picture(Bearing(40, **change), 150)) for change in changes}) == len(changes)


@pytest.mark.parametrize("length", [1, 12, 900])
def test_a_ship_is_drawn_at_any_size(length):
    picture = ships.model(ship_classes()["galley"], "red").picture(Bearing(90, masts_lost=length % 2), length)
    assert length <= picture.surface.width <= length * 1.3 + 14


@pytest.mark.parametrize("size", [(260, 130), (40, 90)])
def test_a_portrait_fills_its_frame_without_being_cut(size):
    for ship in ship_classes().values():
        image = ships.portrait(ship, "red", size)
        drawn = image.get_bounding_rect(128)
        assert image.size == size
        assert drawn.w < size[0] and drawn.h < size[1]
        assert drawn.w > size[0] * 0.8 or drawn.h > size[1] * 0.8
