import json
from types import SimpleNamespace

import pytest

from game.checks import targets
from game.checks.balance import balance_trials
from game.checks.fleets import fleet_trials, full_fleets
from game.checks.ladder import ladder_trials
from game.checks.targets import share_row
from game.cli.app import run
from game.files.scenario.catalogue import fleet_limits, ready_made_fleets, ship_classes
from game.lab.batch import Played
from game.rules.fleet_lists import objections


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


def test_upwind_is_the_first_seats_side_with_and_without_the_initiative():
    games = next(trial.games for trial in balance_trials(8, 1) if trial.name == "wind")
    assert [game.battle.sea.wind_from for game in games] == [(270, 90)[game.rotation] for game in games]
    assert len({(g.battle.sequencer, g.rotation, g.battle.zones[0].initiative) for g in games}) == 8


def test_the_search_tries_only_full_legal_fleets_and_the_ready_made_are_legal():
    def faults(keys):
        return list(objections(fleet_limits(), [ship_classes()[key] for key in keys]))

    for fleet in full_fleets()[::40]:
        assert not faults(fleet) and all(faults([*fleet, key]) for key in ship_classes())
    for fleet in ready_made_fleets().values():
        assert not faults([unit.ship_class for unit in fleet.units])
    assert len(faults(["ketch"] * 5 + ["fireship"] * 5)) == 4


def test_the_search_finds_a_class_that_is_too_strong(monkeypatch):
    def rigged(games, jobs):
        for game in games:
            fleets = game.battle.fleets
            scores = {f.id: sum(unit.ship.id == "merchantman" for unit in f.units) for f in fleets}
            winners = (max(scores, key=scores.get),)
            yield Played(game, SimpleNamespace(scores=scores, winners=winners, winner=winners[0]))

    monkeypatch.setattr(targets, "run_games", rigged)
    best, *others = targets.run_trials(fleet_trials(16, 1)[-1:], 1, lambda: None)
    assert ("merchantman x2" in best.measure, best.met) == (True, False)
    shown = " ".join(row.measure.partition(" (")[0] for row in others)
    assert [key for key in ship_classes() if key not in shown] == ["merchantman", "fort"]


def test_the_commands_print_their_rows(capsys):
    assert (
        run(["ladder", "--games", "2", "--only", "captain against random (bag)", "--jobs", "1", "--json"])
        == 0
    )
    assert [row["met"] for row in json.loads(capsys.readouterr().out)] == [True]
    assert run(["balance", "--games", "2", "--only", "first-blood", "--jobs", "1"]) == 0
    assert "First Blood: idling" in capsys.readouterr().out
    assert run(["balance", "--games", "1", "--only", "nothing"]) == 2
