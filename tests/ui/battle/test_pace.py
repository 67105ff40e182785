"""Advancing a fleet, draws with one effect, taking a move back, and keys that mean one thing."""

from dataclasses import replace
from random import Random

import pytest

import game
from game.geometry.pose import Pose, offset
from game.model.inputs import Nominate, Pass, PlaceVessel
from game.ui.battle.take_back import PAUSE
from tests.support import states_of
from tests.ui.battle.players import SMALL, black_draws, catch_up, narrows, pixel, seated, ship


def count(events, kind):
    return sum(event.type == kind for event in events)


@pytest.mark.parametrize("sequencer", ["bag", "command"])
@pytest.mark.parametrize("by_keys", [False, True])
def test_the_first_round_of_the_narrows_takes_at_most_six_inputs(sequencer, by_keys):
    match, inputs = game.Match(game.load_battle("narrows", sequencer=sequencer), ["human", "captain"], 4), 0
    start = {vessel.id: vessel.pose.x for vessel in match.state.afloat() if vessel.fleet == "black"}
    with seated(match, SMALL) as (driver, screen):
        while match.state.round == 1:
            offered = next(
                a for a in screen.prompt().actions if a.id in ("act.advance", "act.sail", "act.challenge")
            )
            driver.key(offered.key) if by_keys else driver.click(offered.id)
            inputs += 1
            assert inputs <= 6
            catch_up(driver, screen)
    first = next(state for state in states_of(match.record()) if state.round == 2)
    assert all(first.vessels[vessel].pose.x > x + 4 for vessel, x in start.items())
    assert sequencer != "bag" or any(e.type == "cubes_drawn" and e.fleet == "black" for e in match.events)


def test_an_advance_is_not_offered_within_an_enemy_s_reach():
    match = black_draws()
    match.submit(PlaceVessel("cinder", Pose(22, 18, 270)))
    with seated(match, SMALL) as (driver, _):
        assert "act.advance" not in driver.controls


def test_an_advance_leaves_to_the_player_a_ship_that_an_enemy_has_come_to_threaten():
    match = black_draws("black", "black", "black")
    with seated(match, SMALL) as (driver, screen):
        driver.key("V", "Enter")
        screen.controller.play(PlaceVessel("cinder", Pose(21, 13, 270)))
        order = screen.controller.standing["black"]
        nominated = order.answer(match.battle, match.state)
        assert "widow" in order.goals and "widow" not in getattr(nominated, "units", ())


def test_an_advance_can_be_called_off_and_halted():
    match = black_draws("black", "black", "black")
    with seated(match, SMALL) as (driver, screen):
        driver.key("V", "Esc")
        assert "act.draw" in driver.controls
        driver.key("V", "Enter")
        driver.until(lambda: count(screen.playback.events[: screen.playback.position], "cubes_drawn"))
        driver.key("Esc")
        catch_up(driver, screen)
        assert driver.scene is screen and count(match.events, "vessel_moved") == 0


def test_with_only_its_own_cubes_to_count_a_click_draws_until_the_ship_acts():
    match = black_draws("red", "black")
    marks = {unit.id: "red" for unit in match.battle.fleet("red").units}
    turn = replace(match.state.turn, marks=marks, bag={"black": 5, "red": 1, "half": 0, "special": 0})
    match.state = replace(match.state, turn=turn)
    with seated(match, SMALL) as (driver, screen):
        assert "act.draw" not in driver.controls
        screen.decisions.choose("raven")
        assert match.state.activation.unit == "raven" and count(match.events, "cubes_drawn") == 2


def sail_widow(driver, screen):
    start = screen.match.state.vessels["widow"].pose
    driver.click(pixel(screen, offset(start.point, start.heading, 6)))
    assert screen.match.state.vessels["widow"].pose != start
    return start


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_move_that_ends_the_activation_can_be_taken_back_before_the_computer_plays(by_keys):
    match = black_draws("black", seats=("human", "captain"))
    match.submit(Nominate(("widow",)))
    with seated(match, SMALL) as (driver, screen):
        start = sail_widow(driver, screen)
        driver.until(lambda: screen.decisions.take_back.holding)
        driver.wait(PAUSE - 0.3)
        driver.key("Ctrl+Z") if by_keys else driver.click("act.undo")
        catch_up(driver, screen)
        assert match.state.vessels["widow"].pose == start and screen.mode.ask.may_move

        sail_widow(driver, screen)
        driver.move((5, 5))
        driver.until(lambda: count(match.events, "cubes_drawn") > 1)  # with no click
        driver.key("Ctrl+Z")
        assert match.state.vessels["widow"].pose != start


def test_a_move_cannot_be_taken_back_once_the_dice_that_followed_are_seen():
    match = narrows(seed=2)
    while len(match.state.turn.marks) < 10 or match.state.awaiting.type != "orders":
        match.submit(
            Pass() if match.state.awaiting.type == "orders" else game.choices(match.battle, match.state)[0]
        )
    before, events = match.state, len(match.events)
    match.submit(Pass())
    ended = next(
        i + 1 for i, event in enumerate(match.events) if i >= events and event.type == "activation_ended"
    )
    assert match.state.round == 2 and not match.can_undo and match.can_undo_after(ended)
    after = match.state
    match.undo(ended)
    assert match.state == before
    match.submit(Pass())
    assert match.state == after


def test_in_hot_seat_one_player_cannot_undo_past_the_other_s_decision():
    match = black_draws("black", "red")
    match.submit(Nominate(("widow", "raven")))
    for _ in range(3):
        match.submit(game.choices(match.battle, match.state)[-1])
    match.undo()
    assert match.state.awaiting.fleet == "red" and not match.can_undo


def test_x_twice_does_not_end_a_command_turn():
    match = narrows("command")
    match.submit(Pass())
    with seated(match, SMALL) as (driver, screen):
        driver.click(ship(screen, screen.mode.units[0]))
        catch_up(driver, screen)
        driver.key("X")
        catch_up(driver, screen)
        driver.key("X")
        assert "act.stop" in driver.controls and count(match.events, "player_turn_stopped") == 0


@pytest.mark.parametrize("sequencer", ["bag", "command"])
@pytest.mark.usefixtures("seldom_painted_sea")
def test_no_key_means_two_things(sequencer):
    match, meanings = narrows(sequencer, seed=5), {}
    with seated(match, SMALL) as (driver, screen):
        while match.state.round < 5 and not match.over:
            for control in driver.controls.values():
                declines = control.label * (control.id == "act.decline")
                meanings.setdefault(control.key, set()).add(control.id + declines)
            screen.controller.play(game.bot("captain")(match.battle, match.state, Random(1)))
            screen.playback.skip()
            driver.frame()
    del meanings[""]
    assert len(meanings) > 15 and all(len(ids) == 1 for ids in meanings.values()), meanings
