import json
import multiprocessing
import time
from random import Random

import pygame
import pytest

from game.cli.app import run
from game.editing import drafts
from game.editing.manuscript import BLANK, Manuscript
from game.files import paths
from game.files.scenario.loading import load_battle
from game.model.battle import Hold
from game.story.rulebook import house_rule_lines
from game.ui.battle.screen import BattleScreen
from game.ui.editor.screen import EditorScreen
from game.ui.editor.tools import TOOLS
from game.ui.menus.coast import CoastPicker
from game.ui.menus.title import TitleScreen
from tests.ui.driver import Driver


class Designer(Driver):
    def __init__(self, manuscript=None, size=(1280, 720)):
        super().__init__(TitleScreen, size)
        self.app.configure(lessons_offered=True)
        self.app.navigator.editor(manuscript)
        self.editor = self.app.scenes[1]
        self.frame()

    @property
    def manuscript(self):
        return self.editor.bench.manuscript

    @property
    def battle(self):
        return self.manuscript.sketch.battle

    def at(self, x, y):
        return self.editor.map.sea.camera.to_screen((x, y))

    def trace(self, *points):
        pixels = [tuple(map(round, self.at(*point))) for point in points]
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=1, clicks=1)
        for pixel in pixels:
            self.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(True, False, False))
        self.frame()
        self.post(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=1, clicks=1)
        self.frame()

    def soon(self, condition, dt=0.1):
        """For what another thread or process is doing."""
        self.until(lambda: condition() or time.sleep(0.02), dt=dt)


def near(point):
    return pytest.approx(point, abs=0.15)


def test_a_scenario_is_made_by_mouse_alone():
    with Designer() as d:
        d.click("tool.island")
        d.trace((22, 4), (32, 4), (32, 10), (22, 10))
        d.click("piece.opposite")
        d.click("tool.reef")
        for point in ((17, 30), (20, 30), (19, 34), (17, 30)):
            d.click(d.at(*point))
        d.click("tool.fort")
        d.click(d.at(32, 7))
        d.click("tool.ship")
        d.trace((8, 10), (8, 14))
        d.click("piece.arrives.more")
        d.click("tool.objective")
        d.click(d.at(27, 19))
        d.click("tool.select")
        d.drag(d.at(32, 19), d.at(34, 19))
        d.click(d.at(27, 7))
        d.drag(d.at(22, 7), d.at(18, 7))
        for control in ("tab.sea", "climate.more", "event.gale.more", "tab.rules", "sequencer.more", "save"):
            d.click(control)
        battle = load_battle("new-scenario")
        assert [len(each) for each in (*battle.sea.islands, *battle.sea.reefs)] == [5, 4, 3]
        assert min(battle.sea.islands[0]) == near((18, 7))
        fort, late = battle.fleet("red").units[1], battle.fleet("black").units[1]
        assert (fort.ship.id, fort.berths[0].pose.heading) == ("fort", 90)
        assert (late.arrives, late.berths[0].pose) == (2, near((8, 10, 180)))
        assert (*battle.objectives[0].at, battle.objectives[0].radius) == near((27, 19, 7))
        assert (battle.sea.climate, battle.sea.events, battle.sequencer) == ("northern", ("gale",), "command")
        while d.manuscript.can_undo:
            d.click("undo")
        assert d.manuscript.text == BLANK


def test_a_scenario_is_made_by_keyboard_alone():
    with Designer() as d:
        d.key(
            "O",
            "Enter",
            "]",
            "I",
            *["Up"] * 8,
            "Enter",
            *["Right"] * 4,
            "Enter",
            *["Up"] * 4,
            "Enter",
            "Enter",
        )
        d.key(".", "A", "Ctrl+Left", "Esc", "Left", "Tab", "Tab", "Tab", "E", "Down", "5")
        d.focus("name")
        d.type("Gull Rock")
        d.focus("briefing")
        d.type("One.")
        d.key("Enter")
        d.type("Too.")
        d.key("Left", "Left", "Backspace")
        d.type("w")
        d.key("Up", "Home")
        d.type("Say: ")
        d.key("Esc", "2")
        d.focus("width")
        d.type("60")
        d.key("Enter")
        assert (d.battle.sea.width, d.editor.controls.focus) == (60, "width")
        d.key("Ctrl+S")
        battle = load_battle("gull-rock")
        assert (battle.name, battle.briefing, battle.sea.width) == ("Gull Rock", "Say: One.\nTwo.", 60)
        assert battle.objectives == (Hold((27, 19), 5.5, 2),)
        assert len(battle.sea.islands[0]) == 4
        assert {(26, 11), (30, 11), (30, 7)} < set(battle.sea.islands[0])
        assert battle.units["raven"].berths[0].pose == (8.5, 20, 105)


def test_a_number_out_of_range_or_no_number_says_the_range():
    with Designer() as d:
        d.click("tab.rules")
        assert {f"rule.{key}" for key in house_rule_lines()} <= d.controls.keys()
        for typed, rounds in (("many", 8), ("nan", 8), ("500", 100)):
            d.click("rounds")
            d.type(typed)
            d.key("Enter")
            assert (d.battle.rounds, d.toasts) == (rounds, ["Rounds must be a number from 1 to 100."])


def test_mistakes_and_warnings_are_listed_and_only_mistakes_stop_play():
    with Designer(Manuscript(BLANK.replace("rounds", "roonds").replace("51, 33", "58, 33"))) as d:
        d.key("F5")
        assert d.scene.title == "This cannot be read"
        d.key("Enter", "P")
        assert d.editor.bench.selected.title == "Zone east"
        d.click("piece.back")
        assert d.manuscript.sketch.mistakes == []
        d.key("I")
        d.trace((25, -0.3), (29, -0.3), (29, 38.3), (25, 38.3))
        d.key("]", "]", "]")
        d.key("O")
        d.click(d.at(27, 19))
        d.key(*["["] * 9)
        d.soon(lambda: any(each.place == ("objectives", 0) for each in d.editor.bench.warnings))
        assert "problem.0" in d.controls
        text = d.manuscript.text
        d.key("F5")
        assert isinstance(d.scene, BattleScreen)
        d.key("F5")
        assert (d.scene, d.manuscript.text, paths.saves_dir().exists()) == (d.editor, text, False)


def test_fleets_can_all_be_removed_and_made_again_in_teams():
    with Designer() as d:
        for control in ("tab.fleets", "fleet.red.remove", "fleet.black.remove", "tool.ship", d.at(9, 9)):
            d.click(control)
        assert d.toasts == ["Add a fleet first, under Fleets."]
        for control in ("tab.fleets", *["fleets.add"] * 3, "fleet.white.team.more", "fleet.red.team.more"):
            d.click(control)
            d.frame()
        assert (d.manuscript.sketch.mistakes, d.battle.teams) == ([], (("black",), ("red", "white")))


def test_typing_with_no_pause_reaches_the_draft():
    with Designer() as d:
        d.click("tab.story")
        d.click("briefing")
        for _ in range(12):
            d.type("a")
            d.wait(0.3)
        (draft,) = (paths.data_dir() / "drafts").iterdir()
        assert "a" * 9 in draft.read_text()


def test_a_watched_battle_ends_in_the_editor():
    with Designer(Manuscript(BLANK.replace("rounds = 8", "rounds = 1"))) as d:
        d.click("seat.less")
        d.click("play")
        d.soon(lambda: d.scene is d.editor, dt=2)
        assert "A draw, in round 1." in d.toasts


def test_the_battles_run_in_the_background_and_stop_when_told():
    with Designer() as d:
        before = set(multiprocessing.active_children())
        d.key("T")
        test = d.editor.playtest.playtest
        d.soon(lambda: test.volleys)
        d.key("G", "Enter")
        assert d.layout_faults() == []
        d.key("T")
        assert 0 < test.fought < 50
        assert set(multiprocessing.active_children()) <= before
        d.click("playtest.close")
        assert d.editor.playtest is None


def test_leaving_and_closing_ask_first_and_unsaved_work_is_offered_again():
    with Designer() as d:
        d.key("G", "Enter", "Esc", "Esc", "Esc")
        assert d.scene.title == "Save your changes?"
        d.key("Esc", "Ctrl+Q")
        assert (d.app.running, d.scene.title) == (True, "Save your changes?")
        d.post(pygame.QUIT)
        d.frame()
        assert not d.app.running
        text = d.manuscript.text
    with Designer() as d:
        assert d.scene.title == "Unsaved work"
        d.key("Enter")
        assert d.manuscript.text == text
        d.click("leave")
        d.click("dialog.1")
        assert (type(d.scene), drafts.abandoned_drafts()) == (TitleScreen, {})


def test_a_file_that_changed_outside_is_not_replaced_unasked(tmp_path):
    (path := tmp_path / "mine.toml").write_text(BLANK)
    with Designer() as d:
        d.drop(path)
        path.write_text(BLANK + "# theirs\n")
        d.key("G", "Enter", "Ctrl+S", "Enter")
        assert path.read_text().endswith("# theirs\n")
        assert load_battle("mine").sea.presences


def test_set_up_opens_the_editor_and_then_chooses_the_copy():
    with Designer() as d:
        d.key("Esc", "N")
        setup = d.scene
        d.click("edit")
        assert isinstance(d.scene, EditorScreen)
        d.key("Ctrl+S", "Esc")
        assert (d.scene, setup.selection.chosen) == (setup, "my-narrows")


def test_a_dropped_coast_becomes_the_scenario(tmp_path):
    ring = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]
    (path := tmp_path / "isle.geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))
    with Designer() as d:
        d.drop(path)
        assert isinstance(d.scene, CoastPicker)
        d.soon(lambda: d.scene.draft.text)
        d.click("use")
        assert (d.scene, len(d.battle.sea.islands), d.manuscript.unsaved) == (d.editor, 1, True)


def test_the_command_refuses_what_it_cannot_open(capsys):
    assert run(["edit", "narows"]) == 2
    assert 'Did you mean "narrows"?' in capsys.readouterr().err


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_every_tab_tool_and_piece_fits(size):
    with Designer(Manuscript.open("convoy"), size) as d:
        one_of_each = {piece.kind: piece for piece in d.manuscript.sketch.pieces}
        for piece in one_of_each.values():
            d.editor.bench.select(piece)
            d.wait(0)
            d.frame()
            assert d.layout_faults() == []
        for key in (*(tool.key for tool in TOOLS.values()), *"2345"):
            d.key(key)
            d.frame()
            assert d.layout_faults() == []


def fumble(d, rng, steps):
    keys = [
        *"VIRCZSFMGOQE[]ADXHP,.12345",
        "Tab",
        "Tab",
        "Enter",
        "Enter",
        "Del",
        "Up",
        "Left",
        "Ctrl+Z",
        "Ctrl+Y",
    ]
    barred = ("leave", "open", "play", "playtest", "save", "file.copy")
    for _ in range(steps):
        roll, spots = rng.random(), [(rng.uniform(0, 54), rng.uniform(0, 38)) for _ in range(4)]
        if d.scene is not d.editor:
            d.key(rng.choice(["Enter", "Esc"]))
        elif roll < 0.35:
            d.editor.controls.set_focus(None)
            d.key(rng.choice(keys))
        elif roll < 0.6:
            d.trace(*spots[: rng.choice([1, 1, 2, 4])])
        else:
            d.frame()
            d.click(rng.choice([id for id, each in d.controls.items() if each.action and id not in barred]))


def test_fumbling_breaks_nothing_and_can_all_be_undone():
    with Designer(Manuscript.open("convoy")) as d:
        start = d.manuscript.text
        fumble(d, Random(1), 40)
        assert d.manuscript.text != start
        while d.manuscript.can_undo:
            d.manuscript.undo()
        assert d.manuscript.text == start
