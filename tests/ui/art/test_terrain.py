from dataclasses import replace
from typing import get_args

import numpy as np
import pygame
import pytest
import shapely

from game.files.scenario.loading import load_battle
from game.model.battle import Climate
from game.ui.art import landmarks, terrain
from game.ui.art.coast import FAR, Coast
from game.ui.art.thumbnail import thumbnail
from tests.kept import kept


def coast_of(name, climate="tropical"):
    sea = (kept if name == "narrows" else load_battle)(name).sea
    return Coast(sea.width, sea.height, sea.islands, sea.reefs, climate), shapely.union_all(
        [shapely.Polygon(each) for each in sea.islands]
    )


def test_distance_to_the_shore_agrees_with_shapely():
    coast, land = coast_of("real-coast")
    x, y = np.random.default_rng(1).uniform((20, 14), (50, 34), (400, 2)).T
    expected = shapely.distance(land.boundary, shapely.points(x, y)) * np.where(
        shapely.contains_xy(land, x, y), -1, 1
    )
    assert coast.land.distance(x, y) == pytest.approx(np.minimum(expected, FAR), abs=0.03)


@pytest.mark.parametrize(
    ("name", "corner"), [("narrows", (22, 0.2)), ("real-coast", (28, 15)), ("real-coast", (32, 23))]
)
def test_the_coast_as_drawn_is_within_four_pixels_of_the_coast_that_stops_a_ship(name, corner, monkeypatch):
    monkeypatch.setattr(landmarks, "drawing", lambda *_, **__: ())  # palms lean over the water
    coast, land = coast_of(name)
    colours = pygame.surfarray.array3d(terrain.paint(coast, corner, (256, 256), 30)).astype(int)[::2, ::2]
    x, y = np.indices((128, 128)) / 15 + np.array(corner)[:, None, None] + 0.5 / 30
    red, green, blue = np.moveaxis(colours, -1, 0)
    wet = (blue > 170) & (green >= red) | (blue > 130) & (blue > red + 30)
    inland, offshore = (
        shapely.contains_xy(land.buffer(-4 / 30), x, y),
        ~shapely.contains_xy(land.buffer(4 / 30), x, y),
    )
    assert min(inland.sum(), offshore.sum()) > 1000
    assert not wet[inland].any()
    assert wet[offshore].all()


@pytest.mark.parametrize("climate", get_args(Climate))
def test_neighbouring_pieces_meet_without_a_seam(climate):
    coast, _ = coast_of("narrows", climate)
    whole = pygame.surfarray.array3d(terrain.paint(coast, (24, 1), (240, 180), 30)).astype(int)
    right = pygame.surfarray.array3d(terrain.paint(coast, (28, 1), (120, 180), 30)).astype(int)
    assert (abs(whole[120:126] - right[:6]).max(-1) > 12).mean() < 0.01


def test_land_cut_by_the_edge_has_no_shore_there():
    coast, _ = coast_of("narrows")
    assert coast.land.distance(np.array([30.0]), np.array([0.0]))[0] < -3


def test_a_thumbnail_keeps_the_tables_shape_and_shows_its_land():
    image = thumbnail(kept("narrows"), (300, 300))
    assert image.size == (300, 180)
    assert image.get_at((150, 8)).g > image.get_at((150, 8)).b
    assert image.get_at((100, 90)).b > image.get_at((100, 90)).g


@pytest.mark.parametrize(
    ("climate", "expected"),
    [
        ("tropical", {"tree", "palm", "village", "lighthouse"}),
        ("northern", {"heather", "boulder", "sheep", "crofts", "ring", "broch", "lighthouse"}),
    ],
)
def test_each_climate_has_its_own_plants_and_buildings(climate, expected, monkeypatch):
    drawn = set()
    monkeypatch.setattr(landmarks, "_picture", lambda kind, *_: drawn.add(kind) or pygame.Surface((1, 1)))
    terrain.paint(coast_of("real-coast", climate)[0], (23, 18), (200, 200), 12)
    assert drawn == expected


def test_a_northern_shore_has_no_sand_and_is_not_cached_as_a_tropical_one():
    def sand(coast):
        colours = pygame.surfarray.array3d(terrain.paint(coast, (28, 15), (256, 256), 30)).astype(int)
        return ((colours[..., 0] > 220) & (colours[..., 0] > colours[..., 2] + 45)).sum()

    warm, cold = (coast_of("real-coast", climate)[0] for climate in ("tropical", "northern"))
    assert sand(warm) > 1000 > 50 > sand(cold)
    assert warm.key != cold.key


def test_a_thumbnail_shows_the_climate():
    warm = kept("narrows")
    cold = replace(warm, sea=replace(warm.sea, climate="northern"))
    assert thumbnail(warm, (300, 300)).get_at((150, 8)) != thumbnail(cold, (300, 300)).get_at((150, 8))
