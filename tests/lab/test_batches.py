import csv
import io
import os
import re
from dataclasses import replace

import pytest

from game.ai import BOTS
from game.files.save.saves import read_save
from game.files.scenario.loading import load_battle, with_rules
from game.lab import exports, verdicts
from game.lab.batch import Game, plan, run_games
from game.lab.figures import measure
from game.lab.report import report_html
from game.lab.study import Study

RANDOM = ("random", "random")


@pytest.fixture
def battle():
    return replace(load_battle("first-blood"), rounds=3)


def logs(games, **options):
    return {played.game.number: played.log for played in run_games(games, logs=True, **options)}


def test_any_game_can_be_played_again_from_its_seed(battle):
    games = list(plan(battle, RANDOM, 3, seed=7))
    batch = logs(games, jobs=1)
    assert len(set(batch.values())) == 3
    assert logs(plan(battle, RANDOM, 1, seed=games[2].seed)) == {1: batch[3]}
    assert not {game.seed for game in games} & {game.seed for game in plan(battle, RANDOM, 3, seed=8)}


def test_swapped_seats_are_credited_to_the_seat():
    battle = replace(load_battle("three-crowns"), rounds=1)
    games = list(plan(battle, ("a", "b", "c"), 3, swap=True))
    assert [game.seats.index("a") for game in games] == [game.rotation for game in games] == [0, 1, 2]
    study = Study({"bag": load_battle("first-blood")}, ("ensign", "random"), 4, swap=True, jobs=1)
    study.run()
    won = [
        game.seats[figures.winner != game.battle.fleets[0].id]
        for game, figures in study.results()
        if figures.winner
    ]
    assert exports.simulation_json(study)["wins_by_seat"] == [won.count("ensign"), won.count("random")]
    assert won.count("ensign") > 2


def test_a_battle_that_fails_is_reported_with_its_seed_and_the_rest_are_kept(battle):
    def unsteady(battle, state, rng):
        if rng.random() < 0.03:
            raise KeyError("rudder")
        return BOTS["random"](battle, state, rng)

    study = Study({"bag": battle}, (unsteady, "random"), 8, jobs=1)
    study.run()
    assert 0 < len(study.failures) == 8 - len(study.results()) < 8
    assert f"--seed {study.failures[0].game.seed} " in verdicts.troubles(study)[0]
    assert "KeyError: 'rudder'" in verdicts.troubles(study)[0]


def test_a_process_that_dies_costs_only_its_own_battle(battle):
    games = [*plan(battle, RANDOM, 2), Game(battle, (lambda *_: os._exit(9), "random"), 5, number=3)]
    errors = {played.game.number: played.error for played in run_games(games, jobs=2)}
    assert errors == {1: "", 2: "", 3: "the process that played it died"}


def test_a_cluster_gives_the_same_battles(battle):
    distributed = pytest.importorskip("distributed", reason="needs the extra `cluster`")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", processes=True, dashboard_address="127.0.0.1:0"
    ) as cluster:
        remote = logs(plan(battle, ("captain", "random"), 10), dask=cluster.scheduler_address)
    assert remote == logs(plan(battle, ("captain", "random"), 10), jobs=1)
    assert all(remote.values())


def test_a_rule_that_changes_nothing_is_said_to_and_one_that_does_is_clear(battle):
    variants = {
        "bag": battle,
        "same": with_rules(battle, {"must_activate_two": True}),
        "no halves": with_rules(battle, {"units_per_half_cube": 0}),
    }
    study = Study(variants, RANDOM, 6, jobs=1)
    study.run()
    same, changed, _ = verdicts.verdicts(study)
    assert (same.gaps, same.no_effect[:32]) == ((), "All 6 battles came out the same ")
    assert {gap.measure.key: gap.words for gap in changed.clear}["half_activations"].startswith("-")


def test_the_most_lopsided_battles_are_kept(battle, tmp_path):
    study = Study({"max_nominations=3": battle}, RANDOM, 6, jobs=1)
    study.run()
    study.keep_lopsided(2, tmp_path)
    margins = sorted((figures.margin for _, figures in study.results()), reverse=True)
    assert [measure(battle, read_save(each.path).events).margin for each in study.kept] == margins[:2]
    assert all("-max_nominations-3-" in each.path.name for each in study.kept)


def test_names_stay_text_in_the_report_and_the_spreadsheet(battle):
    names = ("=1+1 <script>alert(1)</script>", '007, "Ωκεανός"')
    fleets = tuple(replace(fleet, name=name) for fleet, name in zip(battle.fleets, names, strict=True))
    study = Study({"bag": replace(battle, name="@<b>x", fleets=fleets)}, RANDOM, 8, jobs=1)
    study.run()
    rows = list(csv.DictReader(io.StringIO(exports.study_csv(study).decode("utf-8-sig"))))
    assert {row["winner_name"] for row in rows} - {""} == {f"'{name}" for name in names}
    assert [(row["scenario"], row["game"]) for row in rows] == [("'@<b>x", str(n)) for n in range(1, 9)]
    html = report_html(study)
    assert "&lt;script&gt;" in html
    assert not re.search(r"<script|<b>x|<link|src=|https?:|url\(", html)
    assert f"{sum(int(row['vessels_sunk']) for row in rows)} sunk" in html


def test_a_study_stopped_before_any_battle_still_reports(battle):
    study = Study({"bag": battle, "other": battle}, RANDOM, 5)
    study.stopped = "Interrupted"
    assert "Interrupted" in report_html(study)
    assert exports.comparison_json(study)["variants"][0]["games"] == 0
