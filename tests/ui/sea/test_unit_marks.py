from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest
from pygame import Surface, Vector2

from game.geometry.capsule import distance_to
from game.geometry.pose import Pose
from game.model import events as e
from game.model.state import Hazard
from game.ui.art import halos, unit_marks
from game.ui.art.palette import FLEET
from game.ui.art.unit_marks import UnitMark
from game.ui.sea import marking
from game.ui.sea.highlights import Highlights, Pick
from game.ui.sea.render import monsters
from game.ui.sea.render.hazard_sprite import HazardSprite
from game.ui.sea.render.pen import Pen
from game.ui.sea.render.sprite_cache import SpriteCache
from tests.ui.sea.test_view import begin, release_views, run, sail, show, view_of, volley  # noqa: F401

LAPTOP = 1116, 680


def change(view, vessel, **fields):
    vessels = view.state.vessels
    show(view, replace(view.state, vessels=vessels | {vessel: replace(vessels[vessel], **fields)}))


def names(view):
    view.prepare()
    return set(view._unit_marks.name_rects)


def unit_marks_of(view):
    vessels, marks = view.state.vessels, view._said[0]
    return {
        vessels[key].unit if key in vessels else key: rect
        for key, rect in view._unit_marks.rects.items()
        if not marks[key].mate
    }


def on_its_hull(view, unit):
    sprite = next(each for each in view._actors.fleet if each.vessel.unit == unit)
    return distance_to(sprite.hull, *view.camera.to_world(unit_marks_of(view)[unit].center)) < 0


@pytest.mark.parametrize("name", ["narrows", "grand-battle"])
def test_each_unit_has_one_small_mark_on_its_hull(name):
    view, _ = view_of(name, LAPTOP)
    view.prepare()
    assert set(unit_marks_of(view)) >= set(view.battle.units)
    assert all(on_its_hull(view, unit) for unit in view.battle.units)
    hulls = sum(ship.length * ship.beam for ship in view.battle.ships.values()) * view.camera.scale**2
    assert sum(rect.w * rect.h for rect in unit_marks_of(view).values()) < 0.45 * hulls


def test_a_mark_sails_with_its_ship_and_yields_to_nothing():
    view, surface = view_of(size=LAPTOP)
    seconds = begin(view, sail(view, "widow"))
    view.camera.zoom_at(view.rect_of("widow").center, 2)
    for _ in range(8):
        run(view, surface, seconds / 7, 1)
        assert on_its_hull(view, "widow")
    view.camera.arrive()
    view.prepare()
    alone, pose = unit_marks_of(view)["widow"], view.state.vessels["widow"].pose
    change(view, "cinder", pose=pose._replace(x=pose.x + 1.3))
    view.highlights = Highlights(selected="widow")
    view.prepare()
    assert unit_marks_of(view)["widow"] == alone


@pytest.mark.parametrize("heading", range(0, 360, 45))
def test_the_marks_of_ships_that_lie_alongside_are_each_their_own(heading):
    view, _ = view_of(size=LAPTOP)
    change(view, "widow", pose=Pose(20, 18, heading))
    change(view, "cinder", pose=Pose(*(Vector2(1.3, 0).rotate(heading) + Vector2(20, 18)), heading))
    view.prepare()
    for unit in ("widow", "cinder"):
        assert view.pick(unit_marks_of(view)[unit].center) == Pick("vessel", unit)


def test_of_two_marks_that_overlap_the_one_pointed_at_is_on_top():
    view, _ = view_of(size=LAPTOP)
    change(view, "widow", pose=Pose(17.75, 18, 270))
    change(view, "cinder", pose=Pose(22.25, 18, 90))
    for unit in ("widow", "cinder"):
        view.highlights = Highlights(hovered=unit)
        view.prepare()
        shared = unit_marks_of(view)["widow"].clip(unit_marks_of(view)["cinder"])
        assert shared and view.pick(shared.center) == Pick("vessel", unit)


def test_a_mark_has_a_cube_only_once_it_has_landed_and_a_mate_has_a_mark_only_once_hurt():
    view, _ = view_of()
    change(view, "crows.3", hull=1)
    state = replace(view.state, turn=replace(view.state.turn, marks={"widow": "half", "raven": "black"}))
    marks = marking.marks_of(view.battle, state, Highlights(threatening={"cinder"}), {"raven"}, {})
    assert {key: mark.token for key, mark in marks.items() if mark.token} == {"widow": "half"}
    assert {key: mark.hull for key, mark in marks.items() if mark.mate} == {"crows.3": (1, 2)}
    assert {key: mark.signs for key, mark in marks.items() if mark.signs} == {"cinder": ("threat",)}


@pytest.mark.parametrize("figures", [True, False])
def test_fleet_hull_crew_and_cube_all_show(figures):
    whole = UnitMark("red", (15, 15), (10, 10))
    marks = [whole._replace(colour=colour) for colour in FLEET]
    marks += [whole._replace(**each) for each in ({"hull": (14, 15)}, {"crew": (9, 10)}, {"token": "red"})]
    drawn = {pygame.image.tobytes(unit_marks.picture(mark, 0.8, figures).surface, "RGBA") for mark in marks}
    assert len(drawn) == len(marks)


def test_only_the_ships_concerned_are_named():
    view, _ = view_of(size=LAPTOP)
    view.highlights = Highlights(selectable={"widow"}, targetable={"cinder"})
    assert names(view) == set()
    for field in ("selected", "hovered", "targeted", "nominated", "threatening", "named"):
        view.highlights = Highlights(**{field: "raven" if getattr(Highlights, field) is None else {"raven"}})
        assert names(view) == {"raven"}
    view.highlights = Highlights(targeted="crows.2")
    assert names(view) == {"crows.1"}


def test_both_parties_to_a_volley_are_named_while_it_is_shown():
    view, _ = view_of(size=LAPTOP)
    view.update(begin(view, volley()))
    assert names(view) == {"widow", "cinder"}
    view.update(1)
    assert names(view) == set()


def test_a_warning_says_what_is_rising():
    view, _ = view_of(size=LAPTOP)
    begin(view, e.HazardMarked(Hazard("kraken:1", "kraken", (20, 26), 1.6, 1, 3, hull=8, full_hull=8)))
    assert names(view) == {"kraken:1"}
    assert [name.words for name in view._said[1]] == ["Kraken rising"]


def test_in_a_crowd_names_touch_their_marks_and_the_most_important_is_kept():
    view, _ = view_of(size=LAPTOP)
    crowd = "widow", "cinder", "raven", "firebrand"
    for index, vessel in enumerate(crowd):
        change(view, vessel, pose=Pose(20 + index * 1.3, 18, 0))
    view.show_all_names = True
    for vessel in crowd:
        view.highlights = Highlights(hovered=vessel)
        assert vessel in names(view)
        assert not any(one.colliderect(other) for one, other in combinations(view.name_rects, 2))
        for key, rect in view._unit_marks.name_rects.items():
            assert rect.inflate(2, 2).colliderect(view._unit_marks.rects[key])


def test_threat_choice_and_selection_differ_in_shape():
    kinds = "threatening", "selectable", "selected"
    shapes = []
    for kind in kinds:
        canvas = Surface((200, 200), pygame.SRCALPHA)
        halos.ring(halos.HALOS[kind], 4.5, 1.3, 90, 24).draw(canvas, (100, 100))
        shapes.append(pygame.surfarray.array_alpha(canvas) > 160)
    assert all((one & other).sum() < 0.7 * (one | other).sum() for one, other in combinations(shapes, 2))


@pytest.mark.parametrize(("kind", "radius"), [("kraken", 1.6), ("serpent", 1.2), ("leviathan", 2)])
def test_a_monsters_body_keeps_near_its_circle(kind, radius):
    view, _ = view_of(size=LAPTOP)
    pen, at = Pen(view.camera, SpriteCache(), patient=True), Vector2(30, 18)
    for pen.clock, facing in ((1.5, 0), (3, 130), (4.5, 250)):
        pen.begin(Surface(LAPTOP, pygame.SRCALPHA))
        hazard = Hazard("it", kind, tuple(at), radius, 1, None, risen=True)
        monsters.ABOVE[kind](pen, HazardSprite(hazard, at, facing, risen=1))
        paint = np.argwhere(pygame.surfarray.array_alpha(pen.surface) > 200) - tuple(
            view.camera.to_screen(at)
        )
        assert radius * 0.9 < np.hypot(*paint.T).max() / view.camera.scale < radius + 0.7
