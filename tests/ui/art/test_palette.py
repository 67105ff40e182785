from itertools import combinations
from pathlib import Path
from typing import get_args

import numpy as np
import pygame
import pytest

from game.model.ships import Colour
from game.ui.art import icons, palette
from game.ui.art.fields import rgb
from game.ui.sea.render.hazards import WARNING

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
DEUTERANOPIA = np.array(
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]]
)
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    channels = rgb(colour) / 255
    return np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)


def lab(light):
    xyz = TO_XYZ @ np.clip(light, 0, 1) / TO_XYZ.sum(1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def contrast(one, other):
    low, high = sorted(TO_XYZ[1] @ linear(colour) for colour in (one, other))
    return (high + 0.05) / (low + 0.05)


def apart(one, other):
    """In lightness, and under deuteranopia."""
    seen = [lab(DEUTERANOPIA @ linear(colour)) for colour in (one, other)]
    return abs(lab(linear(one))[0] - lab(linear(other))[0]), np.linalg.norm(seen[0] - seen[1])


def pairs(colours, between):
    """Those with, or those without, one of the two colours that lie between the steps of lightness."""
    names = (pair for pair in combinations(colours, 2) if bool({"blue", "orange"} & {*pair}) == between)
    return [(colours[one], colours[other]) for one, other in names]


CLOTH = {colour: livery.cloth[1] for colour, livery in palette.LIVERY.items()}
CUBES, SAILS = pairs(palette.CUBE, False), pairs(CLOTH, False)


@pytest.mark.parametrize(("one", "other"), [*CUBES, *SAILS, (WARNING, palette.DEEP), (WARNING, "#27a0b2")])
def test_colours_stay_apart_in_greyscale_and_under_deuteranopia(one, other):
    lightness, colour_blind = apart(one, other)
    assert lightness > 10
    assert colour_blind > 25


@pytest.mark.parametrize(
    ("one", "other"),
    [*pairs(palette.CUBE, True), *pairs(CLOTH, True), (palette.FLEET["orange"], palette.FIRE)],
)
def test_blue_and_orange_make_up_in_hue_what_they_lack_in_lightness(one, other):
    lightness, colour_blind = apart(one, other)
    assert colour_blind > (14 if lightness > 10 else 40)


@pytest.mark.parametrize("blue", [palette.FLEET["blue"], CLOTH["blue"]])
@pytest.mark.parametrize("other", [palette.DEEP, "#1a7097", palette.CUBE["special"]])
def test_blue_stands_out_from_the_sea_and_the_violet_cube(blue, other):
    lightness, colour_blind = apart(blue, other)
    assert lightness > 15
    assert colour_blind > 25


@pytest.mark.parametrize("colour", get_args(Colour))
def test_every_fleet_colour_is_painted(colour):
    assert colour in palette.FLEET and colour in palette.LIVERY
    assert f".{colour} {{ --paint" in (Path(__file__).parents[3] / "assets/paper/style.css").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("colour", palette.CUBE)
def test_lettering_reads_on_its_ground(colour):
    assert contrast(palette.ON_CUBE[colour], palette.CUBE[colour]) > 4.4
    assert contrast(palette.ON_PAPER[colour], palette.PAPER) > 4.4
    assert contrast(palette.ON_INK[colour], palette.INK) > 4.4


def test_each_cube_has_a_symbol_of_its_own():
    shapes = [pygame.surfarray.array_alpha(icons.emblem(colour, 32)) > 127 for colour in palette.CUBE]
    for one, other in combinations(shapes, 2):
        assert (one & other).sum() / (one | other).sum() < 0.65


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_its_face(face):
    inside = icons.die(face, 88).subsurface(12, 12, 64, 64)
    assert len(pygame.mask.from_threshold(inside, palette.INK, (30, 30, 30)).connected_components(20)) == face
