import pytest

from game.files import paths
from game.files.scenario.loading import load_battle
from game.model.requests import AskActivate, AskNominate, Draw, Roll
from game.model.table import Pause
from game.ui.art import text
from game.ui.table.panel import at_least_one
from tests.ui.menus.visitors import at_title, both_ways


def next_controls(table):
    """What a player would work to go on."""
    match ask := table.state.awaiting:
        case AskNominate():
            return [*(f"unit.{unit}" for unit in ask.ready[: ask.most]), "go"]
        case AskActivate():
            option = ask.options[-1]
            both = option.half and not ask.options[0].half
            return [f"{'half' if both else 'unit'}.{option.unit}"]
        case Roll():
            return [f"die.{1 + len(table.moves) % 6}"] * ask.count
        case Draw():
            cubes = [cube for cube, count in ask.bag[::-1] for _ in range(count)]
            return [f"cube.{cube}" for cube in cubes[: ask.count]]
    return ["go"]


@both_ways
@pytest.mark.parametrize(("sequencer", "by_hand"), [("bag", True), ("command", False), ("draw", True)])
def test_a_round_is_played(work, sequencer, by_hand):
    with at_title() as driver:
        for id in ("table", f"sequencer.{sequencer}", *["by_hand"] * by_hand, "start"):
            work(driver, id)
        table = driver.scene.table
        for _ in range(60):
            if table.state.awaiting == Pause("round_end"):
                break
            assert driver.scene.caption
            for id in next_controls(table):
                work(driver, id)
        assert len(table.state.turn.marks) == 10
        assert not driver.toasts


@both_ways
def test_fleets_are_entered(work):
    with at_title() as driver:
        for id in ("table", "add_fleet", "remove.fleet1", "add.fleet2"):
            work(driver, id)
        driver.type("Τρίτων")
        for id in ("command.unit1", "remove.unit6", "start"):
            work(driver, id)
        red, white = driver.scene.table.roster.fleets
    assert (red.colour, white.colour, len(red.units)) == ("red", "white", 5)
    assert (red.units[-1].name, red.units[-1].command) == ("Τρίτων", 2)


def at_a_draw_by_hand(driver, work):
    for id in (
        "table",
        "by_hand",
        "start",
        "say",
        "first.fleet2",
        "unit.unit6",
        "unit.unit7",
        "unit.unit8",
        "go",
    ):
        work(driver, id)
    return driver.scene.table


@both_ways
def test_the_computer_never_draws_by_accident_and_keeps_what_was_entered(work):
    with at_title() as driver:
        table = at_a_draw_by_hand(driver, work)
        driver.key("D", "D", "Enter", "Enter", "Space")
        driver.click((1180, 690))  # where Draw was
        assert isinstance(table.state.awaiting, Draw) and not table.entered
        for id in ("cube.half", "cube.half", "by_hand"):
            work(driver, id)
        assert table.entered == ("half", "half")
    with at_title() as driver:
        for id in ("table", "resume", "auto"):
            work(driver, id)
        assert driver.scene.table.state.turn.drawn[:2] == ("half", "half")


def test_nominees_outlast_a_loss_marked_late():
    with at_title() as driver:
        for id in (
            "table",
            "by_hand",
            "start",
            "say",
            "first.fleet1",
            "unit.unit1",
            "unit.unit2",
            "loss.unit2",
            "go",
        ):
            driver.click(id)
        assert driver.scene.table.state.turn.nominees == ("unit1",)


@both_ways
def test_players_say_the_order_and_play_their_own_event(work):
    with at_title() as driver:
        for id in ("table", "add_fleet", "by_hand", "tab.options", "initiative", "tab.events"):
            work(driver, id)
        for words in ("Rain", "", "Ambush"):
            work(driver, "add_event")
            driver.type(words)
        for id in ("start", "first.fleet2", "undo", "first.fleet3", "first.fleet2", "unit.unit11", "go"):
            work(driver, id)
        assert driver.scene.table.state.turn.order == ("fleet3", "fleet2", "fleet1")
        for id in ("cube.special", "die.2", "loss.unit1"):
            work(driver, id)
        assert "Ambush" in driver.scene.caption


@both_ways
def test_the_history_explains_any_line(work):
    with at_title() as driver:
        at_a_draw_by_hand(driver, work)
        for id in ("cube.fleet1", "cube.fleet1", "cube.half", "history"):
            work(driver, id)
        history = driver.scene
        place = [each.event.type for each in history.lines].index("bag_filled")
        assert "20 in 220" in history.why[0][2]
        work(driver, f"line.{place}")
        assert [heading.split()[0] for heading, _, _ in history.why] == ["Why?", "B1", "B2", "B3"]
        assert not driver.layout_faults()


def test_an_earlier_game_can_be_resumed_after_another_was_started():
    with at_title() as driver:
        for id in ("table", "start", "loss.unit1", "back", "start", "dialog.1", "back", "resume", "pick.1"):
            driver.click(id)
        assert driver.scene.table.state.lost == {"unit1"}


@both_ways
def test_a_loss_is_marked_undone_and_resumed(work):
    with at_title() as driver:
        for id in (
            "table",
            "scenario",
            "pick.narrows",
            "start",
            "loss.widow",
            "loss.foxes",
            "undo",
            "undo",
            "redo",
        ):
            work(driver, id)
        position = driver.scene.table.state
        assert position.lost == {"widow"}
    with at_title() as driver:
        work(driver, "table")
        work(driver, "resume")
        assert driver.scene.table.state == position


def test_a_double_click_makes_one_move_and_a_wrong_click_is_explained():
    with at_title() as driver:
        driver.app.navigator.table(load_battle("narrows", sequencer="command", rules={"special_cubes": 0}))
        driver.frame()
        driver.click("start")
        table = driver.scene.table
        for id in ("decline", "unit.foxes", "unit.widow"):
            driver.click(id)
        assert "Foxes" in driver.toasts[0]
        moves = len(table.moves)
        driver.click("go", times=2)
        assert len(table.moves) == moves + 1


def test_play_goes_on_when_it_cannot_be_saved():
    paths.data_dir().mkdir()
    (paths.data_dir() / "tables").touch()
    with at_title() as driver:
        for id in ("table", "start", "loss.unit1"):
            driver.click(id)
        assert driver.scene.table.state.lost == {"unit1"}
        assert "could not be saved" in driver.toasts[0]


def test_the_odds_are_exact():
    bag = {"red": 5, "black": 5, "half": 2, "special": 0}
    assert at_least_one(bag, "red", 2) == pytest.approx([45 / 66, 45 / 66, 21 / 66, 0])


def test_a_long_name_is_wrapped_and_not_cut(monkeypatch):
    name, written, render = "Grimgor's Ironhide Raiders of the North", [], text.render
    monkeypatch.setattr(text, "render", lambda words, *how: written.append(words) or render(words, *how))
    with at_title() as driver:
        driver.click("table")
        driver.scene.lineup.rename_fleet("fleet1", name)
        for id in ("add_fleet", "add_fleet", "start"):
            driver.click(id)
        written.clear()
        driver.frame()
    parts = [each for each in written if each.rstrip("…") in name and len(each) > 8]
    assert parts[:2] == ["Grimgor's Ironhide", "Raiders of the North"]
    assert not [each for each in parts if "…" in each]
