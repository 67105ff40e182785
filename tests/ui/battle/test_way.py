"""Way, sea room, warping, the weather gauge and the last of the crew, as the player sees them."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from game.files.save.saves import read_save
from game.geometry.pose import Pose
from game.match.match import Match
from game.model.inputs import Activate, Board, Nominate, Pass, PlaceVessel
from game.model.state import Hazard
from game.ui.battle.modes.arcs import sectors
from game.ui.battle.modes.helm import Helm
from game.ui.battle.modes.remarks import on_plan
from game.ui.battle.odds_card import boarding_card
from tests.support import Bench, ship, square, table
from tests.ui.battle.players import SMALL, black_draws, pixel, seated
from tests.ui.battle.players import ship as on_ship

OLD_SAVES = Path(__file__).parents[2] / "releases" / "d1defd4" / "saves"
REEF = {"reefs": (square(15, 5, 19, 15),)}


def waters(sea=None, widow=None, cinder=(50, 30), **friends):
    """Widow heads east across the wind, with 9" to sail and 4.5" of way to keep."""
    black = {"widow": widow or ship("frigate", 10, 10, 90), "spare": ship("frigate", 30, 30), **friends}
    return table(sea=sea, black=black, red={"cinder": ship("frigate", *cinder)})


@contextmanager
def steering(battle):
    match = Match(battle, ["human"] * 2, 1)
    for decision in (Pass(), Activate("widow", False)):
        match.submit(decision)
    with seated(match, SMALL) as pair:
        yield pair


def drift_shown(screen):
    preview = screen.mode.preview
    return preview.drifting, preview.drift_remarks


def test_a_short_course_shows_the_ghost_where_the_sea_leaves_it():
    with steering(waters()) as (driver, screen):
        driver.move(pixel(screen, (12.6, 10)))
        ghost, (_, (note, _)) = screen.mode.helm.plan.end, on_plan(screen.mode.helm)
        assert ghost.x == pytest.approx(14.5, abs=0.05) and note.startswith("The sea carries her on")
        assert drift_shown(screen) == (False, [])
        driver.click(pixel(screen, (12.6, 10)))
        assert screen.match.state.vessels["widow"].pose == ghost


def test_the_arrows_start_from_the_least_distance_and_lengthen_a_course_to_turn_it():
    with steering(waters()) as (driver, screen):
        driver.key("Down", "Down")
        assert on_plan(screen.mode.helm) == [('4.5" of 9"', False)]
        driver.key(*["Right"] * 9)
        assert screen.mode.helm.plan.end.heading == pytest.approx(180)


def test_done_warns_of_where_the_sea_would_carry_the_ship():
    warned = True, [('With no move, the sea carries her on 4.5"', False), ("Runs onto a reef", True)]
    with steering(waters(REEF)) as (driver, screen):
        driver.move("act.end")
        assert drift_shown(screen) == warned
        driver.key("Right", "Right", "Up")
        assert drift_shown(screen) == warned


def test_the_focus_on_done_puts_the_drift_in_place_of_the_course():
    with steering(waters()) as (driver, screen):
        driver.key("Right", "Up")
        assert drift_shown(screen) == (True, [])
        driver.focus("act.end")
        assert drift_shown(screen)[1] and screen.mode.preview.forecast.plan is None


def test_aiming_on_a_half_cube_shows_the_drift():
    match = black_draws("half")
    match.submit(PlaceVessel("cinder", Pose(17, 15, 90)))
    match.submit(Nominate(("widow",)))
    with seated(match, SMALL) as (driver, screen):
        driver.move(on_ship(screen, "cinder"))
        assert screen.mode.target == "cinder" and drift_shown(screen)[1]


def test_warp_is_offered_only_to_a_blocked_ship():
    with steering(waters()) as (driver, screen):
        driver.key("W")
        assert "act.warp" not in driver.controls and not screen.mode.helm.warp
        assert "only when her way ahead is blocked" in driver.toasts[-1]
    with steering(waters(raven=ship("frigate", 16, 10))) as (driver, screen):
        driver.key("Up")
        assert "blocked ahead" in screen.prompt().words
        assert ("Keeps sea room from Raven", False) in on_plan(screen.mode.helm)
        driver.key("W", "Left", "Left", "Enter")
        assert screen.match.state.vessels["widow"].pose.x == pytest.approx(9)


def test_an_old_save_is_steered_as_it_always_was():
    numbers = read_save(OLD_SAVES / "in-mid-activation.blindtide").battle.numbers
    with steering(replace(waters(), numbers=numbers)) as (driver, screen):
        driver.move("act.end")
        assert drift_shown(screen) == (False, [])
        assert "act.warp" in driver.controls and "blocked" not in screen.prompt().words
        driver.key("Up")
        assert on_plan(screen.mode.helm) == [('9" of 9"', False)]
        assert sectors(screen.battle, screen.shown, 180) == [(135, 225, False)]


def test_a_move_and_its_carry_are_one_motion():
    with steering(waters()) as (driver, screen):
        driver.click(pixel(screen, (12.6, 10)))
        sprite, xs = screen.sea._actors.fleet.sprites["widow"], []
        while sprite.pose != screen.match.state.vessels["widow"].pose:
            xs.append(sprite.pose.x)
            driver.app.frame(0.02, draw=False)
    strides = [after - before for before, after in pairwise(xs)]
    fastest = strides.index(max(strides))
    assert strides[:fastest] == sorted(strides[:fastest])
    assert strides[fastest:] == sorted(strides[fastest:], reverse=True)
    assert xs[0] < 10.1 and len(xs) < 50


def test_a_squadron_is_carried_together():
    with steering(waters(widow=ship("sloop", 10, 10, 90))) as (driver, screen):
        before = screen.shown.vessels
        driver.key("X")
        driver.wait(0.3, dt=0.02)
        sprites = screen.sea._actors.fleet.sprites
        runs = [sprites[f"widow.{n}"].pose.x - before[f"widow.{n}"].pose.x for n in (1, 2, 3)]
        assert 0 < runs[0] < 5 and runs == pytest.approx([runs[0]] * 3)


def test_the_range_numbers_are_split_where_the_gauge_begins():
    bench = Bench(waters())
    assert sectors(bench.battle, bench.state, 0) == [(-45, 45, False)]
    assert sectors(bench.battle, bench.state, 180) == [(135, 150, False), (150, 210, True), (210, 225, False)]
    assert sectors(bench.battle, bench.state, 150) == [(105, 150, False), (150, 195, True)]


def test_the_odds_card_names_the_gauge(written):
    with steering(waters(cinder=(10, 17))) as (driver, screen):
        driver.move(on_ship(screen, "cinder"))
        assert "Downwind: hits one better" in written


@pytest.mark.parametrize(
    ("crew", "note", "fatal"),
    [(2, "Neither can be taken yet", 6), (1, "Yours cannot be taken yet", 1)],
)
def test_the_boarding_card_says_who_cannot_be_taken(crew, note, fatal):
    bench = Bench(waters()).set("cinder", crew=crew)
    card = boarding_card(bench.battle, bench.state, Board("widow", "cinder"))
    assert (card.notes[-1], card.fatal) == (note, fatal)


def test_the_ship_card_warns_of_the_last_crew(written):
    with steering(waters(widow=ship("frigate", 10, 10, 90, crew=1))):
        assert "Last crew" in written


def test_an_anchored_ship_is_never_asked_to_sail():
    hulk = ship("frigate", 10, 10, 90, traits=("anchored",))
    with steering(waters(widow=hulk, cinder=(10, 17))) as (driver, screen):
        driver.click(pixel(screen, (16, 10)))
        assert driver.toasts[-1].startswith("Widow is anchored.")
        assert "sail" not in screen.prompt().words.lower() and drift_shown(screen) == (False, [])


def test_a_serpents_quarry_is_warned_wherever_it_can_follow():
    def warned(serpent_x):
        bench = Bench(table(red={"a": ship("frigate", 20, 18, 90)}, black={"z": ship("frigate", 55, 30)}))
        serpent = Hazard("serpent:1", "serpent", (serpent_x, 18), 1.2, 1, 3, quarry="a")
        helm = Helm(bench.battle, replace(bench.activate("a").state, hazards={serpent.id: serpent}), "a")
        helm.aim((29, 18))
        return ("In danger from the sea serpent", True) in on_plan(helm)

    assert (warned(15), warned(10)) == (True, False)
