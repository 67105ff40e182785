"""Sailing and firing."""

import math
from contextlib import contextmanager
from dataclasses import replace

import pygame
import pytest

from game.geometry.pose import Pose, offset, turn_between
from game.match.match import Match
from game.model.events import BoardingFought, FireshipIgnited, VolleyFired
from game.model.inputs import Nominate, Pass, PlaceVessel
from game.model.requests import AskBoard, AskNominate
from game.ui.battle.modes.remarks import on_plan
from tests.kept import kept
from tests.ui.battle.players import SMALL, black_draws, catch_up, pixel, seated, ship


@contextmanager
def acting(unit, cube="black", **placed):
    match = black_draws(cube)
    for vessel, pose in placed.items():
        match.submit(PlaceVessel(vessel, Pose(*pose)))
    match.submit(Nominate((unit,)))
    with seated(match, SMALL) as pair:
        yield pair


def pose_of(screen, vessel):
    return screen.match.state.vessels[vessel].pose


def events_of(screen, kind):
    return [event for event in screen.match.events if isinstance(event, kind)]


@pytest.mark.parametrize("unit", ["widow", "crows"])
def test_an_ordinary_activation_takes_four_clicks(unit):
    match = black_draws("black")
    start = next(vessel for vessel in match.state.afloat() if vessel.unit == unit).pose
    match.submit(PlaceVessel("cinder", Pose(start.x + 7, start.y + 5, 90)))
    with seated(match, SMALL) as (driver, screen):
        for target in (ship(screen, unit), "act.draw", offset(start.point, 90, 6), "act.fire_all"):
            on_the_sea = isinstance(target, tuple) and screen.shown.activation
            driver.click(pixel(screen, target) if on_the_sea else target)
            catch_up(driver, screen)
        assert driver.toasts == []
    moved = [v for v in match.state.afloat() if v.unit == unit and v.pose.x > start.x + 3]
    assert len(moved) == len(match.battle.units[unit].berths)
    assert events_of(screen, VolleyFired)
    assert match.state.awaiting == AskNominate("red", match.state.awaiting.ready, 3)


def test_the_ship_ends_where_its_ghost_was_and_a_short_move_says_so():
    with acting("widow") as (driver, screen):
        far = pixel(screen, offset(pose_of(screen, "widow").point, 85, 25))
        driver.move(far)
        ghost = screen.mode.helm.plan.end
        assert "as near as it can get" in on_plan(screen.mode.helm)[0][0]
        driver.click(far)
        assert pose_of(screen, "widow") == ghost


def test_a_path_that_meets_land_says_so():
    with acting("widow", widow=(18, 3, 90)) as (driver, screen):
        driver.move(pixel(screen, (28, 3)))
        assert any(words.startswith("Stops at") and warning for words, warning in on_plan(screen.mode.helm))


def test_a_drag_sets_the_final_heading():
    with acting("widow") as (driver, screen):
        goal = offset(pose_of(screen, "widow").point, 80, 7.5)
        driver.drag(pixel(screen, goal), pixel(screen, offset(goal, 45, 5)))
        assert abs(turn_between(pose_of(screen, "widow").heading, 45)) < 2
        assert math.dist(pose_of(screen, "widow").point, goal) < 0.3


def test_a_drag_is_called_off_by_the_right_button():
    with acting("widow") as (driver, screen):
        before, at = screen.match.state, pixel(screen, offset(pose_of(screen, "widow").point, 90, 6))
        for kind, button in (
            (pygame.MOUSEBUTTONDOWN, 1),
            (pygame.MOUSEBUTTONDOWN, 3),
            (pygame.MOUSEBUTTONUP, 1),
        ):
            driver.post(kind, pos=at, button=button)
        driver.frame()
        assert screen.match.state is before


def test_keys_steer_and_swing_the_heading():
    with acting("widow") as (driver, screen):
        start = pose_of(screen, "widow")
        driver.key("Left", "Up", "Up", "Up", "Up", "Down")
        steered = screen.mode.helm.plan.end
        assert steered.heading == pytest.approx(80)
        driver.key("E", "E", "Enter")
        assert pose_of(screen, "widow").heading == pytest.approx(110)
        assert math.dist(start.point, pose_of(screen, "widow").point) == pytest.approx(7.5, abs=0.3)


def test_a_warp_shifts_a_ship_astern():
    with acting("widow", widow=(20, 18, 90), cinder=(25, 18, 0)) as (driver, screen):
        start = pose_of(screen, "widow")
        driver.click("act.warp")
        driver.click(pixel(screen, offset(start.point, 270, 1.5)))
        assert pose_of(screen, "widow") == pytest.approx((start.x - 1.5, start.y, 90), abs=0.15)


def test_a_follower_can_be_given_its_own_course():
    with acting("crows") as (driver, screen):
        lead, second, third = (pose_of(screen, f"crows.{n}") for n in (1, 2, 3))
        driver.click("act.adjust")
        driver.click(pixel(screen, offset(lead.point, 90, 8)))
        driver.click(pixel(screen, offset(second.point, 90, 5.5)))
        assert pose_of(screen, "crows.1") == lead
        driver.click("act.sail")
        runs = [pose_of(screen, f"crows.{n}").x - was.x for n, was in enumerate((lead, second, third), 1)]
        assert runs == pytest.approx([8, 5.5, 8], abs=0.3)


def test_a_target_shows_its_odds_or_why_it_cannot_be_hit():
    with acting("widow", widow=(24, 18, 0), firebrand=(17, 18, 0)) as (driver, screen):
        before = screen.match.state
        driver.click(ship(screen, "ember-queen"))
        assert driver.toasts[-1].startswith("Ember Queen is beyond")
        assert screen.match.state is before

        driver.move(ship(screen, "firebrand"))
        (shown,) = screen.mode.salvo
        driver.key("S", "S")
        driver.click(ship(screen, "firebrand"))
        assert "reach of grape shot" in driver.toasts[-1]
        driver.key("S")
        driver.click(ship(screen, "firebrand"))
        (fired,) = events_of(screen, VolleyFired)
        assert (len(fired.dice), fired.needs, fired.battery) == (shown.dice, shown.needs, "port")


def test_the_choice_of_shot_lasts_for_the_activation():
    with acting("widow", cinder=(14, 8.5, 90)) as (driver, screen):
        driver.key("S", "Up", "Enter")
        catch_up(driver, screen)
        driver.key("F")
        assert {fired.shot for fired in events_of(screen, VolleyFired)} == {"chain"}


def test_a_fireship_is_ignited():
    battle = kept("narrows")
    fleet = battle.fleets[0]
    units = tuple(replace(unit, ship=replace(unit.ship, traits=("fireship",))) for unit in fleet.units)
    battle = replace(battle, fleets=(replace(fleet, units=units), battle.fleets[1]))
    match = Match(battle, ("human", "human"), 1, forced_dice=[6, 1], forced_cubes=["black"])
    match.submit(PlaceVessel("cinder", Pose(13.5, 13, 0)))
    match.submit(Nominate(("widow",)))
    with seated(match, SMALL) as (driver, screen):
        assert "Cinder" in driver.controls["act.ignite"].tip
        driver.click("act.ignite")
        assert events_of(screen, FireshipIgnited)


def test_boarding_by_a_click_on_the_enemy():
    match = black_draws()
    match.submit(PlaceVessel("widow", Pose(30, 18, 90)))
    match.submit(PlaceVessel("cinder", Pose(30, 19.5, 90)))
    while not isinstance(ask := match.state.awaiting, AskBoard):
        options = getattr(ask, "options", None)
        match.submit(
            Nominate(ask.ready[:1]) if isinstance(ask, AskNominate) else options[0] if options else Pass()
        )
    with seated(match, SMALL) as (driver, screen):
        driver.click(ship(screen, screen.mode.chosen.target))
        assert len(events_of(screen, BoardingFought)) == 1


def test_a_hint_is_explained_and_can_be_followed():
    with acting("widow") as (driver, screen):
        before = screen.match.state
        driver.key("H")
        assert screen.advice.decision is not None
        assert screen.advice.words
        assert screen.match.state is before
        driver.click("act.follow")
        assert screen.match.state is not before
        assert screen.advice is None


@pytest.mark.parametrize(("ahead", "sails"), [(-1, False), (0, False), (1.6, True)])
def test_a_click_on_the_acting_ship_s_bow_sails_it_as_the_ghost_shows(ahead, sails):
    match = black_draws("black")
    match.submit(Nominate(("widow",)))
    start = match.state.vessels["widow"].pose
    with seated(match) as (driver, screen):
        at = pixel(screen, offset(start.point, start.heading, ahead))
        assert screen.sea.pick(at).id == "widow"
        driver.click(at)
        assert (match.state.vessels["widow"].pose != start) == sails
