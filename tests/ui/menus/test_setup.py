from dataclasses import astuple, fields, replace
from itertools import combinations

import pytest

from game.data import MAPS
from game.files import paths
from game.files.scenario.catalogue import ready_made_fleets
from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import load_battle, parse_scenario
from game.files.scenario.writing import scenario_text
from game.geometry.capsule import gap
from game.match.plan import Plan
from game.model.inputs import IllegalInput
from game.model.numbers import HouseRules
from game.ui.menus.setup.screen import GENERATED
from tests.kept import KEPT
from tests.ui.menus.visitors import at_setup, at_title, both_ways, match_of, showing

NARROWS = (KEPT / "narrows.toml").read_text(encoding="utf-8")


def pose(screen, unit):
    return screen.selection.plan.battle.units[unit].berths[0].pose


def test_two_clicks_or_two_keys_start_the_narrows():
    for start in (lambda d: (d.click("new"), d.click("start")), lambda d: d.key("N", "Enter")):
        with at_title() as driver:
            start(driver)
            match = driver.scene.match
            assert (match.battle, match.seats) == (load_battle("narrows"), ("human", "captain"))


@both_ways
def test_every_choice_reaches_the_battle(work):
    with at_setup("narrows") as (driver, _):
        for id in ("sequencer.command", "seat.black", "seat.black", "referee", "tab.rules"):
            work(driver, id)
        for field in fields(HouseRules):
            work(driver, f"rule.{field.name}")
        for id in ("tab.fleets", "ships.red", "pick.dragon", "zone.red", "name.black"):
            work(driver, id)
        driver.type("Ночь")
        for id in ("tab.deployment", "initiative", "start"):
            work(driver, id)
        match = match_of(driver)
    battle = match.battle
    assert (battle.sequencer, match.seats, match.referee) == ("command", ("admiral", "captain"), True)
    assert astuple(battle.rules) == (2, 4, 6, True, True, True, True, 1, 2, 3, 8, 3)
    assert [(fleet.name, fleet.zone) for fleet in battle.fleets] == [("Ночь", "east"), ("Red fleet", "west")]
    assert [unit.name for unit in battle.fleet("red").units] == [
        u.name for u in ready_made_fleets()["dragon"].units
    ]
    assert not any(zone.initiative for zone in battle.zones)


def test_ships_are_dragged_within_their_zone_and_no_further():
    with at_setup("narrows") as (driver, screen):
        driver.click("tab.deployment")
        pixel, was = screen.deployment.view.camera.to_screen, pose(screen, "widow")
        driver.drag(pixel(was.point), pixel((was.x + 2, was.y)))
        moved = pose(screen, "widow")
        assert moved == pytest.approx((was.x + 2, was.y, 90), abs=0.15)
        driver.click(pixel((30, 18)))
        assert pose(screen, "widow") == moved
        assert "zone" in driver.toasts[-1]
        driver.click("draw_up")
        assert screen.selection.plan.battle == screen.selection.plan.scenario


def test_ships_are_moved_and_turned_by_keyboard():
    with at_setup("narrows") as (driver, screen):
        driver.press("tab.deployment")
        driver.press("unit")
        was = pose(screen, "widow")
        driver.focus("sea")
        driver.key("Right", "Right", "E")
        assert pose(screen, "widow") == pytest.approx((was.x + 1, was.y, 105))
        driver.key(*["Right"] * 8)
        assert "zone" in driver.toasts[-1]
        placed = pose(screen, "widow")
        driver.press("start")
        assert match_of(driver).state.vessels["widow"].pose == placed


def test_typing_a_seed_makes_one_map_and_setting_sail_does_not_outrun_it(monkeypatch):
    made = []
    monkeypatch.setattr(
        "game.ui.menus.setup.selection.generate_battle", lambda *args: made.append(args) or generate_battle(1)
    )
    with at_setup() as (driver, _):
        driver.click(f"scenario.{GENERATED}")
        driver.click("seed")
        driver.key(*["Backspace"] * 4)
        for digit in "123":
            driver.type(digit)
        driver.wait(1)
        driver.type("4")
        driver.click("start")
    assert made[1:] == [(123, 2), (1234, 2)]


@both_ways
def test_a_generated_map_follows_its_seed(work):
    with at_setup() as (driver, screen):
        for id in (f"scenario.{GENERATED}", "sequencer.command", "seed"):
            work(driver, id)
        driver.type("4x2")
        work(driver, "fleets")
        assert screen.selection.plan.battle == replace(generate_battle(42, 3), sequencer="command")


def test_a_set_up_is_saved_as_a_scenario_and_listed():
    with at_setup("narrows") as (driver, screen):
        screen.selection.plan.place("widow", pose(screen, "widow")._replace(heading=105))
        screen.selection.plan.rename("crows", "Rooks")
        planned = screen.selection.plan.battle
        driver.click("save")
        driver.type("Club night")
        driver.key("Enter")
        assert screen.selection.chosen == "club-night"
        assert load_battle("club-night") == replace(planned, id="club-night", name="Club night")


def test_a_broken_file_shows_its_mistake_until_it_is_mended_and_reloaded():
    paths.scenarios_dir().mkdir(parents=True)
    (path := paths.scenarios_dir() / "mine.toml").write_text(NARROWS.replace("frigate", "frigat"), "utf-8")
    with at_setup() as (driver, screen):
        driver.click("sequencer.command")
        driver.key("F5")
        assert screen.selection.plan.battle.sequencer == "command"
        driver.click("scenario.mine")
        assert "frigat" in str(screen.selection.listing["mine"].error)
        driver.click("start")
        assert showing(driver) == "SetupScreen"
        path.write_text(NARROWS, "utf-8")
        driver.key("F5")
        assert screen.selection.plan.battle.id == "mine"
        path.unlink()
        driver.key("F5")
        assert screen.selection.chosen == "narrows"


def test_a_dropped_scenario_is_installed_and_chosen(tmp_path):
    (path := tmp_path / "Détroit.toml").write_text(NARROWS.replace("The Narrows", "Le Détroit"), "utf-8")
    (broken := tmp_path / "broken.toml").write_text("name = ", "utf-8")
    with at_title() as driver:
        driver.drop(path)
        assert driver.scene.selection.plan.battle.name == "Le Détroit"
        driver.drop(broken)
        assert "broken.toml" in driver.scene.message
    assert len(list(paths.scenarios_dir().iterdir())) == 1


def test_an_empty_name_is_refused():
    with at_setup("narrows") as (driver, screen):
        driver.click("tab.fleets")
        driver.click("name.widow")
        driver.key("Backspace")
        driver.click("start")
        assert driver.scene is screen
        assert screen.controls.focus == "name.widow"


@pytest.mark.parametrize("name", sorted(path.stem for path in MAPS.glob("*.toml")))
def test_any_change_of_ships_or_zones_gives_a_sound_battle_or_is_refused(name):
    plan = Plan(load_battle(name))
    first, last = plan.battle.fleets[0], plan.battle.fleets[-1]
    changes = [(plan.use_fleet, fleet.id, key) for key in ("crown", "corsairs") for fleet in (last, first)]
    changes += [(plan.set_zone, first.id, last.zone), (plan.set_zone, first.id, first.zone)]
    changes += [(plan.use_fleet, first.id, ""), (plan.use_fleet, last.id, "")]
    for change, *arguments in changes:
        before = plan.battle
        try:
            change(*arguments)
        except IllegalInput:
            assert plan.battle is before
            continue
        battle = plan.battle
        hulls = [
            (unit.arrives, battle.hull(berth.id, berth.pose))
            for unit in battle.units.values()
            for berth in unit.berths
        ]
        assert all(one != other or gap(a, b) >= 0 for (one, a), (other, b) in combinations(hulls, 2))
        assert parse_scenario(scenario_text(battle), battle_id=name) == battle
    assert plan.battle.units == plan.scenario.units
