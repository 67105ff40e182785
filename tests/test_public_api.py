import numpy as np
import pytest

import game
from game.engine.step import step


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
        "bot",
        "load_match",
        "save_match",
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


def test_a_loaded_match_goes_on_as_the_saved_one_does(tmp_path):
    match = game.Match(game.load_battle("first-blood"), ["human", "ensign"], seed=3)
    match.play_out()
    game.save_match(match, str(tmp_path / "new folder" / "mine"))
    loaded = game.load_match(str(tmp_path / "new folder" / "mine"))
    for each in (match, loaded):
        while each.play_out() is None:
            each.submit(game.choices(each.battle, each.state)[0])
    assert loaded.events == match.events


def test_a_bot_of_your_own_is_saved_as_a_person_and_can_be_seated_again(tmp_path):
    def mine(battle, state, rng):
        return game.bot("ensign")(battle, state, rng)

    battle = game.load_battle("first-blood")
    game.save_match(game.Match(battle, [mine, game.bot("random")], 1), tmp_path / "a")
    assert game.load_match(tmp_path / "a").seats == ("human", "random")
    seated, named = (
        game.load_match(tmp_path / "a", [mine, "random"]),
        game.Match(battle, ["ensign", "random"], 1),
    )
    assert seated.play_out() == named.play_out()
    assert seated.events == named.events


def test_there_is_no_bot_for_a_person():
    with pytest.raises(ValueError, match="choose from random, ensign, captain, admiral"):
        game.bot("human")


@pytest.mark.parametrize("name", ["", "folder", "file/inside", "nul\0"])
def test_a_bad_path_is_a_file_error(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(game.FileError, match="could not be saved"):
        game.save_match(game.Match(game.load_battle("first-blood"), ["human"] * 2), name)
    with pytest.raises(game.FileError):
        game.load_match(name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "folder"]


@pytest.mark.parametrize("seed", [np.int64(4), -(2**300), "tuesday", 1.5, None, True])
def test_any_seed_and_numpys_numbers_can_be_saved(seed, tmp_path):
    def sailor(battle, state, rng):
        move = game.sail_towards(battle, state, np.array([20, 12], np.float32), np.int32(90))
        return move or game.choices(battle, state)[0]

    match = game.Match(game.load_battle("first-blood"), [sailor, "human"], seed)
    while match.play_out() is None and match.state.round < 2:
        match.submit(game.choices(match.battle, match.state)[0])
    game.save_match(match, tmp_path / "a")
    assert game.load_match(tmp_path / "a").record() == match.record()
