from dataclasses import replace
from pathlib import Path

import pytest
import shapely

from game.campaign.bot import choose
from game.campaign.course import situation, take
from game.campaign.logbook import VOYAGE_FILE, read_voyages
from game.campaign.state import LogEntry, Task
from game.files.save.saves import SUFFIX
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.screen import BattleScreen
from game.ui.campaign import fighting
from game.ui.campaign.opening import open_campaign
from game.ui.campaign.plot import Plot
from game.ui.campaign.report import Report
from game.ui.campaign.screen import VoyageScreen
from game.ui.campaign.start import StartScreen
from game.ui.shell.dialog import Dialog
from tests.ui.battle.players import by_keyboard, by_mouse, catch_up
from tests.ui.campaign.voyagers import break_off, close_briefing, new_voyage, opened, shelve, take_an_offer

SHORT = Path(__file__).with_name("short.toml")
STAGES = ("chart", "prize", "refit", "promotion", "port", "encounter", "over")


@pytest.fixture(autouse=True)
def quick_and_seeded(monkeypatch):
    monkeypatch.setattr(fighting, "OPTIONS", replace(fighting.OPTIONS, in_process=True))
    monkeypatch.setattr("game.ui.campaign.start.secrets.randbelow", lambda _: 1)


def at_stage(stage, voyage=None):
    voyage = voyage or new_voyage()
    if stage == "chart":
        return voyage
    then = "encounter" if stage == "encounter" else "port"
    stop = next(stop for stop in voyage.stops.values() if stop.leg == 1 and stop.then == then)
    flagship = replace(voyage.ships[0], hulls=(4,))
    task = {
        "prize": Task("prize", prize=voyage.ships[1]),
        "refit": Task("refit", voyage.campaign.refits[0]),
        "promotion": Task("promotion", flagship.id),
    }.get(stage, Task(stage))
    log = (LogEntry(1, stop.id, "battle", stop.name, ("Victory.",), "won"),)
    voyage = replace(voyage, log=log, path=(stop.id,), gold=60, ships=(flagship, *voyage.ships[1:]))
    return replace(voyage, result="lost") if stage == "over" else replace(voyage, agenda=(task,))


@pytest.mark.parametrize(("device", "fight"), [("click", by_mouse), ("press", by_keyboard)])
def test_a_whole_voyage_by_one_device(device, fight):
    with opened(SHORT) as driver:
        work = getattr(driver, device)
        work("difficulty.easy")
        work("begin")
        screen = driver.scene
        for _ in range(200):
            scene = driver.scene
            if isinstance(scene, BattleScreen):
                catch_up(driver, scene)
                if driver.scene is scene:
                    fight(driver, scene)
            elif scene is not screen:
                work("dialog.0" if isinstance(scene, Dialog) else "sheet.close")
            elif screen.book.voyage.over:
                break
            else:
                take_an_offer(driver, work)
        voyage = screen.book.voyage
        assert (voyage.over, len(voyage.path), voyage.difficulty) == (True, 2, "easy")
        work("replay.2")
        assert isinstance(driver.scene, ReplayScreen)
        assert driver.scene.playback.record.state.over


@pytest.mark.parametrize("stage", STAGES[:-1])
@pytest.mark.usefixtures("plain_waters")
def test_leaving_and_coming_back_changes_nothing(stage):
    voyage = at_stage(stage)
    shelve(voyage)
    with opened() as driver:
        controls = list(driver.controls)
        driver.key("Esc")
        open_campaign(driver.app)
        driver.frame()
        assert (driver.scene.now, list(driver.controls)) == (situation(voyage), controls)
        assert driver.scene.now.kind == stage
        take_an_offer(driver, driver.press)
    assert next(read_voyages()).voyage == take(voyage, choose(voyage))


@pytest.mark.usefixtures("plain_waters")
def test_a_battle_is_kept_and_gives_no_second_try(home):
    shelve(new_voyage())
    with opened() as driver:
        take_an_offer(driver, driver.click)
        close_briefing(driver, driver.click)
        battle = driver.scene
        for _ in range(2):
            catch_up(driver, battle)
            by_keyboard(driver, battle)
        driver.click("tool.menu")
        assert not {"menu.restart", "menu.referee", "menu.save"} & set(driver.controls)
        driver.click("menu.leave")
        assert driver.scene.now.kind == "battle"
    assert all("voyages" in path.parts for path in home.rglob(f"*{SUFFIX}"))
    with opened() as driver:
        assert driver.scene.match.events[: len(battle.match.events)] == battle.match.events
        break_off(driver, driver.click)
        assert isinstance(driver.scene, Report)
    assert next(read_voyages()).voyage.log[0].outcome == "broke_off"


@pytest.mark.usefixtures("plain_waters")
def test_a_new_voyage_leaves_the_old_one_to_be_opened():
    old = at_stage("port", new_voyage(1))
    shelve(old)
    with opened() as driver:
        for control in ("voyages", "sequencer.command", "begin", "voyages", "voyages", "pick.1"):
            driver.click(control)
        assert driver.scene.book.voyage == old
    assert sorted(each.voyage.sequencer for each in list(read_voyages())) == ["bag", "command"]


def test_a_finished_voyage_can_be_read_again():
    shelve(at_stage("over"))
    with opened() as driver:
        assert isinstance(driver.scene, StartScreen)
        driver.key("V", "Enter")
        assert isinstance(driver.scene, VoyageScreen)
        assert "again" in driver.controls


def test_damaged_files_are_named(tmp_path):
    (shelve(new_voyage()) / VOYAGE_FILE).write_text("{")
    with opened() as driver:
        assert VOYAGE_FILE in driver.scene.message
        driver.key("Esc")
        assert isinstance(driver.scene, StartScreen)
    with opened(tmp_path / "absent.toml") as driver:
        assert "absent.toml" in driver.scene.message


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.usefixtures("plain_waters")
def test_long_words_break_no_page(stage):
    voyage, long = new_voyage(), "Wm " * 13 + "W"
    words = dict.fromkeys(("enemy", "weather", "objective", "reward", "rules"), long * 6)
    stops = {id: replace(stop, name=long, title=long, **words) for id, stop in voyage.stops.items()}
    ships = tuple(replace(ship, name=long, history=(long,) * 30) for ship in voyage.ships)
    shelve(at_stage(stage, replace(voyage, stops=stops, ships=ships)))
    with opened() as driver:
        if stage == "over":
            driver.key("V", "Enter")
        assert driver.layout_faults() == []
        driver.press(f"ship.{ships[0].id}")
        assert driver.layout_faults() == []


@pytest.mark.parametrize("seed", range(4))
def test_no_route_crosses_land(seed):
    plot = Plot(new_voyage(seed), 50, 29)
    land = plot.coast().land.region
    assert land.area > 200
    assert not any(land.intersects(shapely.LineString(course)) for course in plot.courses.values())


@pytest.mark.parametrize("stage", STAGES[:-1])
@pytest.mark.usefixtures("plain_waters")
def test_a_stray_enter_makes_no_choice(stage):
    shelve(at_stage(stage))
    with opened() as driver:
        before = driver.scene.book.voyage
        driver.key("Enter", "Space", "Enter", "Space")
        assert driver.scene.book.voyage is before


@pytest.mark.usefixtures("plain_waters")
def test_a_finished_voyage_can_be_deleted_but_not_by_enter():
    folder = shelve(at_stage("over"))
    with opened() as driver:
        driver.click("voyages")
        driver.click(next(id for id in driver.controls if id.startswith("pick.")))
        driver.click("delete")
        driver.key("Enter")
        assert folder.exists()
        driver.click("delete")
        driver.click("confirm.delete")
        assert not folder.exists() and isinstance(driver.scene, StartScreen)


@pytest.mark.parametrize("sailed", [0, 0.001, 0.5, 1])
def test_the_wake_of_the_first_leg_begins_at_home(sailed):
    voyage = new_voyage()
    plot = Plot(voyage, 40, 30)
    wake = plot.wake(voyage.onward[:1], sailed)
    assert tuple(wake[0]) == plot.places[""]
    assert (wake[-1].distance_to(plot.places[voyage.onward[0]]) < 0.01) == (sailed == 1)


@pytest.mark.usefixtures("plain_waters")
def test_the_chart_shows_a_battle_in_progress_as_it_stands(monkeypatch):
    shelve(new_voyage())
    with opened() as driver:
        screen, shown = driver.scene, []
        assert "At 0 the voyage is lost" in driver.controls["morale"].tip
        take_an_offer(driver, driver.click)
        close_briefing(driver, driver.click)
        match, (flagship, frigate, _) = driver.scene.match, screen.book.voyage.ships
        for ship, change in ((flagship, {"hull": 4}), (frigate, {"fate": "sunk"})):
            hurt = replace(match.state.vessels[ship.id], **change)
            match.state = replace(match.state, vessels={**match.state.vessels, ship.id: hurt})
        monkeypatch.setattr(type(screen.book), "keep", lambda *_: None)
        monkeypatch.setattr("game.ui.campaign.screen.draw_fleet", lambda ui, voyage, *_: shown.append(voyage))
        driver.app.pop()
        driver.frame()
        assert [ship.hulls for ship in shown[-1].ships] == [(4,), (), (2, 2, 2)]
        resume = driver.controls[f"sail.{screen.book.voyage.stop.id}"]
        assert resume.label == "Resume"
        driver.click(resume.id)
        close_briefing(driver, driver.click)
        assert isinstance(driver.scene, BattleScreen)
