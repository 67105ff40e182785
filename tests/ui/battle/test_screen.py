"""Layout, saving, the referee, replays, and the hooks for lessons."""

import gc
import weakref

import pytest

from game.files import autosave
from game.files.saves import list_saves
from game.files.scenarios import load_battle
from game.match.match import Match
from game.match.thinker import Thinker
from game.model.events import RefereeIntervened
from game.model.inputs import Nominate
from game.model.turn_events import CubesDrawn
from game.ui.battle.hooks import Director, Options, Pointer
from game.ui.battle.opponents import Opponents
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.screen import BattleScreen
from game.ui.battle.sheets import BriefingSheet, WhySheet
from tests.support import states_of
from tests.ui.battle.players import QUICK, SMALL, black_draws, catch_up, narrows, pixel, seated, ship, wish
from tests.ui.driver import Driver

SIZES = [(1024, 768), (1280, 720), (1920, 1080)]


@pytest.mark.parametrize(("scenario", "sequencer"), [("four-winds", "bag"), ("grand-battle", "command")])
def test_nothing_is_clipped_or_overlapped_at_any_size(scenario, sequencer):
    battle = load_battle(scenario, sequencer=sequencer)
    with seated(Match(battle, ["human"] * len(battle.fleets), 1, referee=True)) as (driver, screen):
        while screen.match.state.awaiting.type != "orders":
            screen.play(wish(screen))
        catch_up(driver, screen)
        for size in SIZES:
            driver.resize(size)
            assert driver.layout_faults() == []
            assert {"act.end", "panel.log", f"panel.{sequencer}"} <= driver.controls.keys()
        driver.resize(SIZES[0])
        for key in ("F1", "I", "M", "R", "Y", *["B"] * (sequencer == "bag")):
            driver.key(key)
            assert driver.scene is not screen
            assert driver.layout_faults() == []
            driver.key("Esc")
            assert driver.scene is screen


def test_a_new_battle_opens_with_its_briefing_and_a_resumed_one_at_its_decision():
    match = black_draws("red")
    with Driver(lambda app: BattleScreen(app, match), SMALL) as driver:
        assert isinstance(driver.scene, BriefingSheet)
        driver.key("Enter")
        assert not driver.scene.idle
    match.submit(Nominate(("widow",)))
    with Driver(lambda app: BattleScreen(app, Match.resume(match.record())), SMALL) as driver:
        assert driver.scene.mode.ask.why == "enemy_draw"
        assert driver.scene.stage.caption


def test_the_battle_is_saved_after_an_activation_on_leaving_and_by_hand(monkeypatch):
    match, saved, save = black_draws("black"), [], autosave.Autosaver.save
    monkeypatch.setattr(autosave.Autosaver, "save", lambda *args: saved.append(args[1].state) or save(*args))
    match.submit(Nominate(("widow",)))
    with seated(match, SMALL, saving=True) as (driver, screen):
        driver.key("X")
        assert saved == [match.state]
        catch_up(driver, screen)
        driver.key("Enter", "D", "Ctrl+S")
        assert driver.toasts[-1].startswith("Saved as")
    assert autosave.resume()[0].state == match.state != saved[0]
    assert sum(not header.autosave for header in list_saves()) == 1


def test_a_battle_left_before_any_decision_is_still_the_one_to_continue():
    with seated(match := black_draws(), SMALL, saving=True):
        pass
    assert autosave.resume()[0].state == match.state


def test_a_log_line_opens_the_rule_behind_it():
    with seated(black_draws(), SMALL) as (driver, screen):
        driver.key("L")
        entry = next(entry for entry in screen.reel.log if entry.event.type == "bag_filled")
        driver.click(f"log.{entry.index}")
        assert isinstance(driver.scene, WhySheet)
        assert "B1" in [rule.id for rule in driver.scene.why.rules]


def test_the_wheel_zooms_and_a_drag_pans_without_choosing_anything():
    with seated(black_draws(), SMALL) as (driver, screen):
        camera, whole = screen.sea.camera, screen.sea.camera.scale
        driver.wheel(ship(screen, "widow"), 3)
        driver.wait(1)
        assert camera.scale > 1.5 * whole
        x, y = ship(screen, "widow")
        driver.drag((x, y), (x - 40, y - 30))
        assert ship(screen, "widow") == pytest.approx((x - 40, y - 30), abs=2)
        assert screen.mode.nominees == []
        driver.key("0")
        driver.wait(2)
        assert camera.scale == whole


def test_an_answer_that_the_match_has_left_behind_is_dropped():
    match = black_draws(seats=("captain", "human"))
    opponents = Opponents(match, Thinker(in_process=True))
    opponents.think()
    match.set_seat("black", "human")
    asked = match.state
    assert not opponents.act()
    assert match.state is asked


def test_the_referee_s_tools():
    with seated(black_draws(referee=True), SMALL) as (driver, screen):
        match = screen.match
        driver.key("R")
        for id in ("referee.cube.special", "referee.cube.special", "referee.cubes"):
            driver.click(id)
        assert "only 1 special" in driver.toasts[-1]
        for id in ("cube.half", "cubes", "die.6", "dice", "trigger", "wind.more", "sequencer.command"):
            driver.click(f"referee.{id}")
        driver.until(lambda: screen.idle)
        driver.click(ship(screen, "widow"))
        driver.click("referee.move")
        driver.click(pixel(screen, (30, 2)))
        assert "would lie on" in driver.toasts[-1]
        driver.click(pixel(screen, (20, 18)))
        driver.click("referee.repair")
        assert match.state.vessels["widow"].pose.point == pytest.approx((20, 18), abs=0.2)

        driver.click("referee.seat.black.more")
        driver.wait(20, dt=1)
        assert not match.state.turn.drawn
        driver.click("referee.step")
        driver.wait(20, dt=1)
        assert screen.shown.turn.drawn[0] == "half"
        driver.click("referee.rewind")
        driver.wait(20, dt=1)
        assert not screen.shown.turn.drawn
        marks = [
            entry.event.action for entry in screen.reel.log if isinstance(entry.event, RefereeIntervened)
        ]
        assert marks == [
            "force_cubes", "force_dice", "trigger_event", "set_wind", "switch_sequencer",
            "place_vessel", "repair_vessel", "set_seat", "rewind",
        ]  # fmt: skip
        assert any(entry.line.startswith("The referee gave Black fleet to the") for entry in screen.reel.log)


def test_a_replay_steps_scrubs_and_plays_on():
    match = narrows(seats=("ensign", "ensign"))
    match.play_out()
    states = states_of(match.record())
    with Driver(lambda app: ReplayScreen(app, match, at=40), SMALL) as driver:
        screen = driver.scene
        driver.wait(3)
        assert screen.reel.position > 40
        driver.key("Right")
        lines, position = len(screen.reel.log), screen.reel.position
        driver.key("Right", "Right", "Left")
        assert len(screen.reel.log) == lines + 1
        driver.key("Left")
        driver.wait(3)
        assert screen.reel.position == position
        assert driver.layout_faults() == []

        driver.key("End")
        assert screen.shown.result == match.result
        driver.click("replay.timeline")
        assert screen.reel.position == pytest.approx(len(match.events) / 2, rel=0.1)
        assert screen.shown.vessels == states[screen.reel.position].vessels
        driver.key("P")
        driver.click("dialog.1")
        assert driver.scene.match.seats == ("ensign", "human")
        assert 0 < driver.scene.shown.round <= screen.shown.round
        assert match.over


def test_a_director_vetoes_holds_and_watches():
    class Lesson(Director):
        seen, hold = (), False

        def veto(self, decision):
            return "" if decision == Nominate(("raven",)) else "Nominate Raven."

        def pointing(self):
            return Pointer(unit="raven")

        def holding(self):
            return self.hold

        def shown(self, event, state):
            self.seen += (event,)
            self.hold = self.hold or isinstance(event, CubesDrawn)

    lesson = Lesson()
    with seated(black_draws("black"), SMALL, lesson) as (driver, screen):
        driver.click(ship(screen, "widow"))
        driver.key("D")
        assert driver.toasts == ["Nominate Raven."]
        driver.key("Esc")
        driver.click(ship(screen, "raven"))
        driver.key("D", "Space")
        driver.wait(20, dt=1)
        assert isinstance(lesson.seen[-1], CubesDrawn)
        assert screen.mode is None
        lesson.hold = False
        catch_up(driver, screen)
        assert list(lesson.seen) == screen.match.events


def test_a_battle_that_is_left_holds_no_memory_even_while_its_chart_was_being_painted():
    with Driver(lambda app: BattleScreen(app, narrows(), Options(**QUICK))) as driver:
        assert driver.scene.sea._baker.busy
        chart = weakref.ref(driver.scene.sea._water._chart)
        driver.app.pop()
        gc.collect()
        assert chart() is None
