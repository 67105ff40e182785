import json

import pytest

from game.checks.balance import balance_trials
from game.checks.ladder import ladder_trials
from game.checks.targets import share_row
from game.cli.app import run


@pytest.mark.parametrize(("wins", "met"), [(79, False), (80, True), (120, True), (121, False)])
def test_a_target_is_judged_by_the_share(wins, met):
    assert share_row("wins", wins, 200, 0.4, 0.6).met is met


def test_what_is_measured_sits_on_each_side_in_turn():
    trials = {trial.name: trial.games for trial in balance_trials(4, 1)}
    for game in trials["command-4"]:
        assert max(unit.ship.command for unit in game.battle.fleets[game.rotation].units) == 4
    for game in trials["fleets:crown-dragon"]:
        assert "Sovereign" in [unit.name for unit in game.battle.fleets[game.rotation].units]
    assert [game.rotation for game in trials["command-4"]] == [0, 1, 0, 1]
    assert len({game.battle.id for game in ladder_trials(10, 1)[0].games}) == 4


def test_the_commands_print_their_rows(capsys):
    assert (
        run(["ladder", "--games", "2", "--only", "captain against random (bag)", "--jobs", "1", "--json"])
        == 0
    )
    assert [row["met"] for row in json.loads(capsys.readouterr().out)] == [True]
    assert run(["balance", "--games", "2", "--only", "first-blood", "--jobs", "1"]) == 0
    assert "share of wins" in capsys.readouterr().out
    assert run(["balance", "--games", "1", "--only", "nothing"]) == 2
