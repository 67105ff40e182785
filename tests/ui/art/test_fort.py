from dataclasses import replace

import pygame
import pytest
from pygame import Rect, Surface, Vector2

from game.engine.step import opening
from game.files.scenario.catalogue import ship_classes
from game.files.scenario.loading import load_battle
from game.geometry.pose import Pose
from game.ui.art import ships
from game.ui.art.palette import LIVERY
from game.ui.art.ships import Bearing
from game.ui.sea.camera import Camera
from game.ui.sea.render.hull_sprite import HullSprite
from game.ui.sea.render.pen import Pen
from game.ui.sea.render.sprite_cache import SpriteCache

FORT, FRIGATE = ship_classes()["fort"], ship_classes()["frigate"]
MOORED = replace(FRIGATE, traits=("anchored",))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def shown(ship, below=False, **moved):
    """The vessel heading east in the middle of a black picture, or what lies under it."""
    camera, surface = Camera(20, 20), Surface((400, 400))
    camera.resize(Rect(0, 0, 400, 400), 1)
    camera.fit()
    camera.arrive()
    vessel = next(iter(opening(load_battle("narrows")).vessels.values()))
    sprite = HullSprite(replace(vessel, pose=Pose(10, 10, 90), hull=ship.hull, speed=ship.speed), ship, "red")
    list(sprite.repaint(0, camera.scale))
    vars(sprite).update(moved)
    pen = Pen(camera, SpriteCache(), patient=True)
    pen.begin(surface)
    if below:
        sprite.draw_below(pen)
    else:
        sprite.draw(pen)
    return surface


def test_a_fort_shows_its_facing_and_its_wear_but_not_the_wind():
    def drawn(bearing):
        return pixels(ships.model(FORT, "red").picture(bearing, 100).surface)

    bearings = [*(Bearing(heading) for heading in (0, 90, 180, 270)), Bearing(0, wear=1), Bearing(0, wear=2)]
    assert len(set(map(drawn, bearings))) == len(bearings)
    assert drawn(Bearing(0, wind=-90, tatters=2, masts_lost=1)) == drawn(Bearing(0))


@pytest.mark.parametrize("colour", ["red", "green", "blue", "orange"])
def test_a_battered_fort_still_shows_its_colour(colour):
    image = ships.model(FORT, colour).picture(Bearing(0, wear=2), 100).surface
    assert pygame.mask.from_threshold(image, LIVERY[colour].cloth[1], (25, 25, 25, 255)).count() > 500


@pytest.mark.parametrize(("ship", "rocks"), [(FORT, False), (FRIGATE, True)])
def test_only_a_ship_rocks(ship, rocks):
    assert (pixels(shown(ship, recoil=Vector2(0.3, 0))) != pixels(shown(ship))) == rocks


@pytest.mark.parametrize(("ship", "wake"), [(FORT, False), (MOORED, False), (FRIGATE, True)])
def test_only_a_ship_under_way_has_a_wake(ship, wake):
    assert (pygame.surfarray.array3d(shown(ship, below=True)).max() > 60) == wake


def test_an_anchored_ship_shows_its_anchors():
    assert pixels(ships.portrait(MOORED, "red", 120)) != pixels(ships.portrait(FRIGATE, "red", 120))


def test_a_fort_crumbles_all_round_until_nothing_is_left():
    half_fallen = pygame.surfarray.array3d(shown(FORT, sunk=0.55)).astype(int)
    assert half_fallen[:200].sum() == pytest.approx(half_fallen[200:].sum(), rel=0.25)
    assert half_fallen.any() and not pygame.surfarray.array3d(shown(FORT, sunk=1)).any()
