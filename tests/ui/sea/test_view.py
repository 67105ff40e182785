import gc
from concurrent import futures
from dataclasses import replace
from functools import cache

import pygame
import pytest
from pygame import Rect, Surface

from game.engine.readout import readout_of
from game.engine.step import opening
from game.files.scenario.loading import load_battle
from game.geometry.legs import Leg, pose_along
from game.match.match import Match
from game.model import events as e
from game.model.apply import apply
from game.model.inputs import TriggerEvent
from game.model.state import Hazard
from game.rules.sea_events import SEA_EVENTS
from game.ui.art import ships
from game.ui.sea.highlights import Highlights, Pick
from game.ui.sea.render.hazard_sprite import HazardSprite
from game.ui.sea.view import SeaView
from tests.kept import kept

TURN = (Leg(8, 90),)


class Ear:
    def __init__(self):
        self.heard = []

    def play(self, name, volume=1):
        self.heard.append(name)


class Timer:
    """Each reading is a `tick` after the last, so errands get the same time on any machine."""

    now, tick = 0.0, 0.0004

    def __call__(self):
        self.now += self.tick
        return self.now


TIMER = Timer()


def areas(view, state):
    return readout_of(view.battle, state).areas


def show(view, state):
    view.show(state, areas(view, state))


def settle(view, surface):
    """Draw, with all the time in the world, until nothing has been left to paint for a while."""
    view.camera.arrive()
    view._plates.forget()
    quiet, TIMER.tick = 0, 0
    while quiet < 30:
        view.update(0)
        view.draw(surface)
        quiet = 0 if view._baker.busy else quiet + 1
        futures.wait([job for job, _ in view._baker._jobs.values()])
    TIMER.tick = Timer.tick


@cache
def battle_of(name):
    return kept(name) if name == "narrows" else load_battle(name)


@cache
def _view(name):
    ear = Ear()
    return SeaView(battle_of(name), opening(battle_of(name)), {}, ear, TIMER), ear


@pytest.fixture(scope="module", autouse=True)
def release_views():
    """pymunk complains of spaces that are still alive when the interpreter ends."""
    yield
    _view.cache_clear()
    battle_of.cache_clear()
    gc.collect()


def view_of(name="narrows", size=(640, 400), scale=0.85):
    """Charts are slow to paint, so each map has one view, put back to its opening."""
    view, ear = _view(name)
    ear.heard.clear()
    view.reduced_motion, view.show_all_names, view.highlights = False, False, Highlights()
    view.show_unit_marks = True
    show(view, opening(view.battle))
    view.resize(Rect((0, 0), size), scale)
    view.camera.fit()
    view.camera.arrive()
    view.update(5)
    return view, Surface(size)


def begin(view, event):
    return view.begin(event, view.state, after := apply(view.state, event), areas(view, after))


def run(view, surface, seconds, frames=4):
    for _ in range(frames):
        view.update(seconds / frames)
        view.draw(surface)


def centre_of(view, vessel):
    return pygame.Vector2(view.camera.to_world(view.rect_of(vessel).center))


def sail(view, vessel, legs=TURN):
    start = view.state.vessels[vessel].pose
    return e.VesselMoved(view.state.vessels[vessel].unit, vessel, start, pose_along(start, legs), legs, 9)


def moved(view, vessel, x, y):
    return replace(view.state.vessels[vessel], pose=view.state.vessels[vessel].pose._replace(x=x, y=y))


def volley(hits=2):
    return e.VolleyFired("widow", "widow", "cinder", 4, (6, 5, 1), hits, "port", "round", 12, (50, 22), 3, 4)


@pytest.mark.parametrize("reduced", [False, True])
def test_a_battle_with_every_event_plays_and_leaves_every_vessel_in_its_place(reduced):
    view, surface = view_of()
    view.reduced_motion = reduced
    match = Match(view.battle, ["captain", "captain"], 3, referee=True)
    for name in SEA_EVENTS:
        match.submit(TriggerEvent(name))
    while not match.over and match.state.round < 4:
        match.submit(match.question().answer())
    drawn = set()
    for event in match.events:
        wait = begin(view, event)
        assert 0 <= wait < 4
        view.update(wait / 2)
        if (kind := (event.type, getattr(getattr(event, "hazard", None), "kind", ""))) not in drawn:
            drawn.add(kind)
            view.draw(surface)
        view.update(wait / 2)
    run(view, surface, 4, 2)
    assert {"volley_fired", "vessel_lost", "vessel_struck", "hazard_acted", "hazard_left"} <= {
        kind for kind, _ in drawn
    }
    assert not view.busy
    animated = {
        key: view.rect_of(key)
        for key in (*(vessel.id for vessel in match.state.afloat()), *match.state.hazards)
    }
    show(view, match.state)
    assert animated == {key: view.rect_of(key) for key in animated}


def test_a_move_follows_its_real_path():
    view, _ = view_of()
    move = sail(view, "widow")
    view.update(begin(view, move) / 2)
    halfway = pose_along(move.start, move.legs, 4).point
    assert centre_of(view, "widow").distance_to(halfway) < 0.45
    assert (pygame.Vector2(move.start.point).lerp(move.end.point, 0.5)).distance_to(halfway) > 1.2


def test_fog_that_wraps_round_the_table_does_not_cross_it():
    view, _ = view_of()
    fog = Hazard("fog:own", "fog", (30, 35), 12, 1, None, True)
    show(view, replace(view.state, hazards={fog.id: fog}))
    begin(view, e.HazardActed(replace(fog, at=(30, 2)), fog.at))
    seen = set()
    while view.busy:
        view.update(0.1)
        seen.add(view._actors.hazards.sprites[fog.id].at.y)
    assert seen == {35, 2}


def test_a_squadron_sails_together():
    view, _ = view_of()
    vessels = ("crows.1", "crows.2", "crows.3")
    starts = [centre_of(view, vessel) for vessel in vessels]
    waits = [begin(view, e.UnitMoved("crows", vessels))]
    waits += [begin(view, sail(view, vessel, (Leg(9 - 3 * i),))) for i, vessel in enumerate(vessels)]
    assert waits[:3] == [0, 0, 0]
    view.update(waits[3] / 3)
    assert all(
        centre_of(view, vessel).distance_to(start) > 1 for vessel, start in zip(vessels, starts, strict=True)
    )
    view.update(waits[3] * 0.67)
    assert not view.busy


def test_skipping_ends_where_watching_does_and_in_silence():
    view, surface = view_of()
    run(view, surface, begin(view, sail(view, "widow")) + 0.1)
    watched = view.rect_of("widow")
    view, surface = view_of()
    begin(view, sail(view, "widow"))
    begin(view, volley())
    view.finish()
    _view("narrows")[1].heard.clear()
    run(view, surface, 2)
    assert view.rect_of("widow") == watched
    assert _view("narrows")[1].heard == []


@pytest.mark.parametrize(
    ("hits", "sounds"), [(0, ["broadside", "splash"]), (3, ["broadside", "hit", "hit", "hit"])]
)
def test_a_volley_lands_as_its_dice_fell(hits, sounds):
    view, surface = view_of()
    run(view, surface, begin(view, volley(hits)))
    assert _view("narrows")[1].heard == sounds


def test_nobody_is_shot_from_off_screen():
    view, _ = view_of()
    view.camera.zoom_at((300, 200), 5)
    view.update(5)
    wait = begin(view, volley())
    for _ in range(20):
        view.update(wait / 30)
    assert all(view.rect.colliderect(view.rect_of(vessel)) for vessel in ("widow", "cinder"))


def test_reduced_motion_leaves_the_sea_still():
    view, surface = view_of()

    def changes():
        settle(view, surface)
        before = pygame.image.tobytes(surface, "RGB")
        run(view, surface, 1)
        return before != pygame.image.tobytes(surface, "RGB")

    assert changes()
    view.reduced_motion = True
    view.update(0)
    assert not changes()


def test_the_pointer_finds_what_is_drawn():
    view, surface = view_of(size=(1280, 760))
    kraken = Hazard("kraken:1", "kraken", (20, 26), 1.6, 1, 3)
    begin(view, e.HazardMarked(kraken))
    run(view, surface, 3, 8)
    at = view.camera.to_screen
    assert view.pick(at(view.state.vessels["widow"].pose.point)) == Pick("vessel", "widow")
    assert view.pick(view.mark_position("foxes")) == Pick("vessel", "foxes.1")
    assert view.pick(at((20, 21.5))) == Pick("hazard", kraken.id)
    assert view.pick(at((30, 14))) == Pick("objective", "0")
    assert view.pick(at((42, 3))) is None


def test_it_draws_only_in_its_rectangle_and_layers_in_order():
    view, surface = view_of()
    surface.fill("magenta")
    view.resize(Rect(40, 30, 500, 300), 1)
    view.highlights = Highlights(selected="widow", targeted="cinder", targetable=["raven", "kraken:gone"])
    view.draw(surface, underlay=lambda target: target.fill("yellow"))
    assert surface.get_at((39, 100)) == surface.get_at((300, 330)) == pygame.Color("magenta")
    assert surface.get_at(view.camera.to_screen((30, 18))) == pygame.Color("yellow")
    assert surface.get_at(view.rect_of("night-regent").center) != pygame.Color("yellow")


@pytest.mark.parametrize("side", [12, 600])
def test_any_table_is_drawn_at_any_zoom(side):
    battle = battle_of("narrows")
    battle = replace(battle, sea=replace(battle.sea, width=side, height=side, islands=()), objectives=())
    view, surface = (
        SeaView(battle, replace(opening(battle), vessels={}), {}, timer=TIMER),
        Surface((400, 300)),
    )
    view.show_unit_marks = False
    view.resize(surface.get_rect())
    for factor in (1, 1000):
        view.camera.zoom_at((200, 150), factor)
        run(view, surface, 2, 2)
        red, _, blue, _ = pygame.transform.average_color(surface, (215, 90, 40, 40))
        assert blue > red + 50


@pytest.mark.parametrize("rect", [Rect(3, 5, 501, 301), Rect(0, 0, 640, 400)])
def test_water_at_half_resolution_fills_the_same_place(rect):
    view, surface = view_of()
    view.resize(rect, 1)
    view.camera.zoom_at(rect.center, 1.5)
    settle(view, surface)
    sharp = pygame.surfarray.array3d(surface).astype(int)
    view.camera.zoom_at(rect.center, 1.01)
    assert view.camera.moving  # so that no plate is painted at once
    surface.fill("black", rect)
    show(view, view.state)
    view.draw(surface)
    rough = pygame.surfarray.array3d(surface).astype(int)
    assert abs(rough - sharp).mean() < 4
    assert rough[rect.right - 1, rect.top : rect.bottom].any(1).all()
    assert rough[rect.left : rect.right, rect.bottom - 1].any(1).all()


def _sea_colours(view, surface):
    view.draw(surface)
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("drag", [(5, 0), (-7, 3), (90, -60)])
def test_a_dragged_picture_is_the_same_as_one_painted_afresh(drag):
    view, surface = view_of()
    view.reduced_motion = True
    view.camera.zoom_at((320, 200), 2.5)
    view.update(1)
    settle(view, surface)
    before = _sea_colours(view, surface)
    view.camera.pan(*drag)
    kept = _sea_colours(view, surface)
    show(view, view.state)
    fresh = _sea_colours(view, surface)
    assert abs(kept - fresh).mean() < abs(before - fresh).mean() / 4


def test_a_glide_leaves_no_gap_and_ends_where_it_was_aimed():
    view, surface = view_of()
    view.camera.zoom_at((320, 200), 3)
    settle(view, surface)
    view.update(5)
    view.camera.keep_in_view([(18, 18), (40, 18)])
    assert view.camera.moving
    for _ in range(50):
        view.update(1 / 30)
        surface.fill("magenta")
        assert not (_sea_colours(view, surface)[::3, ::3] == (255, 0, 255)).all(2).any()
    assert not view.camera.moving


def test_the_wheel_leaves_no_gap_and_the_picture_then_sharpens_by_itself():
    view, surface = view_of()
    view.camera.zoom_at((320, 200), 6)
    settle(view, surface)
    for frame in range(40):
        if frame % 4 == 0:
            view.camera.zoom_at((100, 100), 0.8)
        view.update(1 / 60)
        surface.fill("magenta")
        assert not (_sea_colours(view, surface)[::3, ::3] == (255, 0, 255)).all(2).any()
    for _ in range(2000):
        if view._plates.ready and not view.camera.moving:
            break
        run(view, surface, 0.1, 1)
    assert view._plates.ready


def test_a_vast_table_opens_on_its_fleets():
    battle = battle_of("narrows")
    battle = replace(battle, sea=replace(battle.sea, width=240, height=240, islands=()))
    view = SeaView(battle, opening(battle), {}, timer=TIMER)
    view.resize(Rect(0, 0, 1616, 972))
    assert view.camera.scale > 20
    assert all(view.rect.contains(view.rect_of(vessel)) for vessel in view.state.vessels)


@pytest.mark.parametrize("kind", ["kraken", "a_monster_with_no_look"])
def test_every_risen_monster_has_a_body(kind):
    view, surface = view_of()
    view.show_unit_marks = False
    sprites, pictures = view._actors.hazards.sprites, []
    hazard = Hazard("it", kind, (30, 18), 2, 1, None, hull=5, full_hull=5, risen=True)
    for present in ({}, {"it": HazardSprite(hazard, pygame.Vector2(hazard.at), 0, risen=1)}):
        sprites |= present
        view.draw(surface)
        pictures.append(
            pygame.transform.average_color(surface, Rect(view.camera.to_screen((29.5, 17.5)), (9, 9)))
        )
    assert pictures[1][0] > pictures[0][0] + 20


def test_a_warning_is_seen_at_once_and_is_soon_gone_when_its_hazard_is():
    view, surface = view_of()
    view.show_unit_marks, view.reduced_motion = False, True
    settle(view, surface)
    clear = _sea_colours(view, surface)
    view._actors.hazards.sprites["it"] = HazardSprite(
        Hazard("it", "kraken", (30, 18), 3, 1, None, full_hull=5), pygame.Vector2(30, 18), 0
    )
    assert abs(_sea_colours(view, surface) - clear).max() > 40
    settle(view, surface)
    view._actors.hazards.sprites.clear()
    view.draw(surface)
    assert view._plates._pressing
    for _ in range(300):
        if view._plates._pressing:
            view.draw(surface)
    assert abs(_sea_colours(view, surface) - clear).max() < 20


@pytest.mark.parametrize("kind", ["kraken", "serpent", "leviathan", "fog", "squall", "ghost_ship", "smoke"])
def test_nothing_hides_a_ship_or_the_underlay(kind):
    view, surface = view_of()
    view.show_unit_marks, seen = False, []
    at = pygame.Vector2(view.state.vessels["night-regent"].pose.point)
    for covered in (False, True):
        if covered and kind == "smoke":
            view._actors.smoke(at, pygame.Vector2(), 20, 9, black=True)
        elif covered:
            hazard = Hazard("it", kind, tuple(at), 3, 1, None, risen=True)
            view._actors.hazards.sprites["it"] = HazardSprite(hazard, at, 0, risen=1)
        view.draw(surface)
        bare = pygame.image.tobytes(surface, "RGB")
        view.draw(surface, underlay=lambda target: target.fill("yellow"))
        seen.append((bare, pygame.image.tobytes(surface, "RGB")))
    assert seen[0][0] != seen[1][0]
    assert seen[0][1] == seen[1][1]


def test_a_zoom_in_ends_sharp_on_its_first_plate_and_shrinks_ships_that_were_painted_ahead(monkeypatch):
    view, surface = view_of()
    monkeypatch.setattr(view, "paints_ahead", True)
    view.camera.zoom_at(view.camera.to_screen(next(iter(view.state.afloat())).pose), 1.5)
    settle(view, surface)
    monkeypatch.delattr(ships.Model, "painting")
    shown = {id(view._plates._shown): view._plates._shown}
    view.camera.zoom_at(view.rect.center, 1.6)
    for _ in range(300):
        view.update(1 / 60)
        view.draw(surface)
        shown[id(view._plates._shown)] = view._plates._shown
        futures.wait([job for job, _ in view._baker._jobs.values()])
        if view.sharp:
            break
    assert view.sharp and all(plate.sharp for plate in shown.values())
