"""No control is clipped or overlapped, and no label is cut short, on any screen, in any window."""

import re
from dataclasses import replace

import pytest

from game.files import paths
from game.files.save.saves import save_battle
from game.files.scenario.loading import load_battle
from game.match.match import Match
from game.model.numbers import HouseRules
from game.ui.art import text
from game.ui.menus.setup.screen import GENERATED
from tests.kept import kept
from tests.ui.menus.visitors import at_title, finished, showing

# Window sizes and UI scales: the narrowest and the lowest layouts, the roomiest, and the usual one.
WINDOWS = [((960, 540), 0), ((1024, 768), 0), ((1280, 720), 2), ((1920, 1080), 0.75), ((3840, 2160), 2)]
LONG = "Ее Императорского Величества Непобедимый Флот Открытого Моря"


def with_long_names(battle):
    return replace(battle, name=LONG, fleets=tuple(replace(fleet, name=LONG) for fleet in battle.fleets))


def menus(driver):
    save_battle(Match(with_long_names(load_battle("four-winds")), ["human"] * 4).record())
    (paths.saves_dir() / "cut.blindtide").write_bytes(b"PK")
    yield
    for key in "OERSLAD":
        driver.key(key)
        yield
        driver.key("Esc")
    driver.app.navigator.play(finished("four-winds"))
    yield


def setup(driver):
    driver.click("new")
    driver.click(f"scenario.{GENERATED}")
    yield
    driver.click("scenario.four-winds")
    driver.scene.selection.plan.rename(driver.scene.selection.plan.battle.fleets[0].id, LONG)
    for tab in ("battle", "rules", "deployment", "fleets"):
        driver.click(f"tab.{tab}")
        yield
    for opener in ("save", f"ships.{driver.scene.selection.plan.battle.fleets[0].id}"):
        driver.click(opener)
        yield
        driver.key("Esc")


def table(driver):
    battle = replace(with_long_names(load_battle("four-winds")), rules=HouseRules(max_nominations=5))
    driver.app.navigator.table(battle)
    driver.frame()
    for id in ("sequencer.command", "start", "back", "sequencer.bag", "start", "by_hand"):
        driver.click(id)
        yield
    for unit in driver.scene.table.state.awaiting.ready[:2]:
        driver.click(f"unit.{unit}")
    for id in ("go", "cube.half", f"cube.{driver.scene.table.state.turn.order[0]}"):
        driver.click(id)
        yield


def battle(driver):
    driver.app.navigator.play(Match(with_long_names(load_battle("four-winds")), ["human"] * 4, referee=True))
    screen = driver.scene
    driver.frame()
    yield
    driver.key("Esc")
    driver.until(lambda: screen.playback.skip() or screen.mode, dt=0.5)
    yield
    driver.key("Esc")
    yield
    for item in ("help", "referee"):
        driver.click(f"menu.{item}")
        yield
        driver.app.pop()
        driver.frame()


def grand_battle(driver):
    driver.app.navigator.play(Match(load_battle("grand-battle", sequencer="command"), ["human"] * 2))
    screen = driver.scene
    driver.frame()
    driver.key("Esc")
    driver.until(lambda: screen.playback.skip() or screen.mode, dt=0.5)
    yield


def allies(driver):
    battle = kept("company")
    driver.app.navigator.play(Match(battle, ["human"] * 4, 1))
    screen = driver.scene
    driver.frame()
    driver.key("Esc")
    driver.until(lambda: screen.playback.skip() or screen.mode, dt=0.5)
    yield
    match = Match(battle, ["ensign"] * 4, 1)
    match.play_out()
    driver.app.navigator.play(Match.resume(match.record()))
    yield


def replay(driver):
    driver.app.navigator.watch(finished("four-winds").record(), at=200)
    yield


@pytest.mark.parametrize("tour", [menus, setup, table, battle, grand_battle, allies, replay])
@pytest.mark.usefixtures("seldom_painted_sea")
def test_layout_holds_while_the_window_is_resized(tour, monkeypatch):
    faults, shorten = [], text.shorten

    def only_long_names_are_cut(words, *room):
        from_the_long_name = re.search("[а-я]", words)  # which may be one line of it
        if (cut := shorten(words, *room)) != text.clean(words) and not (from_the_long_name or "/" in words):
            faults.append(f"{words!r} is cut to {cut!r}")
        return cut

    monkeypatch.setattr(text, "shorten", only_long_names_are_cut)
    with at_title() as driver:
        for _ in tour(driver):
            for size, scale in WINDOWS:
                driver.app.configure(ui_scale=scale)
                driver.resize(size)
                assert driver.controls
                faults += [f"{showing(driver)} at {size}: {fault}" for fault in driver.layout_faults()]
            driver.resize((1280, 720))
    assert not faults, "\n".join(dict.fromkeys(faults))
