"""Layout, saving, and the hooks for lessons."""

import gc
import sys
import weakref

import pytest

from game.files.save import autosave
from game.files.save.saves import list_saves, read_save
from game.files.scenario.loading import load_battle
from game.geometry.pose import offset
from game.match.match import Match
from game.model.inputs import Nominate
from game.model.turn_events import CubesDrawn
from game.ui.battle.hooks import BattleHooks, Options, Pointer
from game.ui.battle.screen import BattleScreen
from game.ui.battle.sheets import BriefingSheet, WhySheet
from tests.ui.battle.players import QUICK, SMALL, black_draws, catch_up, narrows, pixel, seated, ship, wish
from tests.ui.driver import Driver

SIZES = [(1024, 768), (1280, 720), (1920, 1080)]


@pytest.mark.parametrize(("scenario", "sequencer"), [("four-winds", "bag"), ("grand-battle", "command")])
@pytest.mark.usefixtures("seldom_painted_sea")
def test_nothing_is_clipped_or_overlapped_at_any_size(scenario, sequencer):
    battle = load_battle(scenario, sequencer=sequencer)
    with seated(Match(battle, ["human"] * len(battle.fleets), 1, referee=True)) as (driver, screen):
        while screen.match.state.awaiting.type != "orders":
            screen.controller.play(wish(screen))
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
        assert not driver.scene.playback.idle
    match.submit(Nominate(("widow",)))
    with Driver(lambda app: BattleScreen(app, Match.resume(match.record())), SMALL) as driver:
        assert driver.scene.mode.ask.why == "enemy_draw"
        assert driver.scene.presenter.caption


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
    assert autosave.resume(read_save)[0].state == match.state != saved[0]
    assert sum(not header.autosave for header in list_saves()) == 1


def test_a_battle_left_before_any_decision_is_still_the_one_to_continue():
    with seated(match := black_draws(), SMALL, saving=True):
        pass
    assert autosave.resume(read_save)[0].state == match.state


def test_a_log_line_opens_the_rule_behind_it():
    with seated(black_draws(), SMALL) as (driver, screen):
        driver.key("L")
        entry = next(entry for entry in screen.playback.log if entry.event.type == "bag_filled")
        driver.click(f"log.{entry.index}")
        assert isinstance(driver.scene, WhySheet)
        assert "B1" in [rule.id for rule in driver.scene.why.rules]


def test_hooks_veto_hold_and_watch():
    class Lesson(BattleHooks):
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


@pytest.mark.collects_garbage
def test_a_battle_that_is_left_holds_no_memory_even_while_its_chart_was_being_painted():
    with Driver(lambda app: BattleScreen(app, narrows(), Options(**QUICK))) as driver:
        assert driver.scene.sea._baker.busy
        chart = weakref.ref(driver.scene.sea._water._chart)
        driver.app.pop()
        gc.collect()
        assert chart() is None


def test_a_lone_player_is_told_their_side_until_they_have_acted():
    with seated(black_draws("black", seats=("human", "ensign")), SMALL) as (driver, screen):
        assert screen.prompt().words.startswith("You are Black.")
        driver.key("Tab", "Enter", "D")
        catch_up(driver, screen)
        assert "You are" not in screen.prompt().words


def test_drawing_plans_nothing():
    def note(frame, kind, _):
        if kind == "call" and frame.f_globals.get("__name__", "").startswith(planners):
            called.add(frame.f_code.co_name)

    planners = (
        "game.engine.helm",
        "game.engine.targets",
        "game.engine.odds",
        "game.rules.sight",
        "game.rules.movement",
    )
    called, modes = set(), set()
    with seated(narrows(), SMALL) as (driver, screen):
        while screen.match.state.round < 4:
            screen.controller.play(wish(screen))
            if screen.match.state.round < 3:
                continue
            screen.playback.skip()
            driver.app.frame(0, draw=False)
            modes.add(type(screen.mode).__name__)
            lead = screen.mode.subjects()[0]
            for point in (offset(lead, 80, 4), next(screen.shown.afloat()).pose.point):
                driver.app.pointer = tuple(map(round, pixel(screen, point)))
                screen.prepare()
                sys.setprofile(note)
                try:
                    driver.app.draw()
                finally:
                    sys.setprofile(None)
    assert {"Nominating", "Activating", "Ordering"} <= modes
    assert not called


@pytest.mark.collects_garbage
def test_the_collector_is_restrained_only_while_a_battle_is_open():
    with seated(narrows()):
        assert gc.get_freeze_count() > 10_000
    assert not gc.get_freeze_count()
