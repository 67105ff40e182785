import re
from pathlib import Path

import pytest

import game
from game.engine.step import step


def test_the_documented_bot_plays_against_the_captain(capsys):
    page = (Path(__file__).parents[1] / "docs" / "bots.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert len(re.findall(r"seed \d: (black|red|nobody) wins by \w+", capsys.readouterr().out)) == 3


def test_the_released_names_are_all_there():
    released = {
        "FileError",
        "Fire",
        "IllegalInput",
        "Match",
        "Pass",
        "choices",
        "load_battle",
        "sail_towards",
    }
    assert released <= set(game.__all__)
    assert all(callable(getattr(game, name)) for name in game.__all__)


@pytest.mark.parametrize("sequencer", ["bag", "command"])
def test_every_listed_choice_is_legal(sequencer):
    def thorough(battle, state, rng):
        options = game.choices(battle, state)
        for option in options:
            step(battle, state, option)
        return game.sail_towards(battle, state, (20, 12)) or rng.choice(options)

    assert game.Match(game.load_battle("first-blood", sequencer=sequencer), [thorough] * 2).play_out()
