import re
from random import Random

import pytest

from game.files.bindings import ACTIONS, FIXED, KEYS, all_keys, checked_binding, rebound
from game.files.settings import Settings, load_settings, save_settings
from game.ui.lessons.script import load_lessons
from game.ui.pages.settings import SettingsScreen
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.player_keys import KEY, use_keys
from tests.ui.battle.players import SMALL, black_draws, catch_up, seated
from tests.ui.driver import Driver

FREE = [key for key in KEYS if key not in FIXED]
USUAL = "".join(action.usual for action in ACTIONS.values())


@pytest.fixture(autouse=True)
def usual_keys_afterwards():
    yield
    use_keys({})


@pytest.mark.parametrize("by_mouse", [True, False])
def test_keys_are_changed_swapped_refused_kept_and_reset(by_mouse):
    with Driver(SettingsScreen) as driver:
        work = driver.click if by_mouse else driver.press

        def pick(name, key):
            work(f"action.{name}")
            assert driver.layout_faults() == []
            driver.click(f"key.{key}") if by_mouse else driver.key(key)

        assert driver.layout_faults() == []
        work("keys")
        assert driver.layout_faults() == []
        pick("fire", "1")
        pick("warp", "A")
        assert driver.toasts == ["Warp now has A, and Adjust has W."]
        pick("done", "N")
        assert "kept for “Names”" in driver.toasts[-1]
        driver.key("F5")
        assert "Choose a letter" in driver.toasts[-1]
        for id in ("cancel", "back"):
            work(id)
        driver.scene.leave()
        assert load_settings() == (Settings(keys={"fire": "1", "warp": "A", "adjust": "W"}), [])
        work("keys")
        work("reset")
        assert driver.app.settings.keys == {} and KEY["fire"] == "F"


def test_no_changes_leave_two_actions_on_one_key():
    rng, binding = Random(1), {}
    for _ in range(300):
        name, key = rng.choice(list(ACTIONS)), rng.choice(FREE)
        binding = rebound(binding, name, key)
        assert all_keys(binding)[name] == key and checked_binding(binding) == binding


def test_every_letter_has_one_use():
    assert sorted([*USUAL, *FIXED]) == list(KEYS[:26])


def test_a_battle_answers_to_the_players_keys_and_names_no_others(monkeypatch):
    # Two actions must stay on letters: there are only sixteen other keys.
    binding = dict(
        zip((name for name in ACTIONS if name not in ("ignite", "order")), FREE[-16:], strict=True)
    )
    save_settings(Settings(keys=binding))
    written, write = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda ui, words, *a, **k: written.append(words) or write(ui, words, *a, **k)
    )
    with seated(black_draws("black"), SMALL) as (driver, screen):
        driver.key("Tab", "Enter", "D", "Z")
        assert screen.mode.nominees and not screen.danger.shading.on
        driver.key(binding["danger"], binding["draw"])
        assert screen.danger.shading.on
        catch_up(driver, screen)
        driver.key("Up", "Q")
        assert screen.mode.helm.heading is None
        driver.key(binding["left"])
        assert screen.mode.helm.heading is not None
        written += [words for control in driver.controls.values() for words in (control.key, control.tip)]
        driver.key("F1")
        written += [step.say for lesson in load_lessons() for step in lesson.steps]
    old = "".join(ACTIONS[name].usual for name in binding)
    # "A" is also a word.
    assert [words for words in written if re.search(rf"(?<![\w+])(?!A \w)[{old}]\b", words)] == []
    assert f"Board; {binding['hold_back']} holds back" in written
    assert any(f"Change the shot ({binding['shot']})" in words for words in written)
