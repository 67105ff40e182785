"""The lab says what it played, and what its figures do not show."""

import csv
import html
import json
import re
import shlex
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from game.cli import options, window
from game.data import MAPS, game_version
from game.files.save.saves import read_save
from game.files.scenario.loading import load_battle, with_rules
from game.lab.batch import Game
from game.lab.shell import flags_to_repeat
from game.match.match import Match
from game.model.numbers import HouseRules
from game.sequencers import SEQUENCERS
from game.sequencers.house_rules import RULES_USED, in_force

SHORT = re.sub(r"(?m)^rounds = \d+", "rounds = 2", (MAPS / "narrows.toml").read_text(encoding="utf-8"))
QUICK = ["mine.toml", "--seats", "random,random", "--jobs", "1", "--games", "1", "--keep", "0"]


@pytest.fixture(autouse=True)
def mine(tmp_path):
    (tmp_path / "mine.toml").write_text(SHORT, encoding="utf-8")


@pytest.mark.parametrize("saves", [(), ("--saves", "s")])
def test_three_varied_rules_keep_every_battle_and_the_report_replays_the_right_ones(run, monkeypatch, saves):
    varied = ("failed_challenge_penalty=0,1", "units_per_half_cube=4,5", "max_nominations=1,2")
    flags = [f"--vary={each}" for each in varied]
    run("compare", *QUICK, *flags, "--logs", "l", *saves, "--keep", 4, "--report", "out/-it's $5.html")
    assert len(list(Path("l").iterdir())) == 8
    assert Path("l/failed_challenge_penalty-1-units_per_half_cube-4-max_nominations-2-00001.jsonl").is_file()
    monkeypatch.chdir("out")
    page = html.unescape(Path("-it's $5.html").read_text(encoding="utf-8"))
    kept = re.findall(r"\(([^(]*), seed 0\)<br><code>(.*?)</code>", page)
    assert len(kept) == 4
    for variant, command in kept:
        _, _, save = shlex.split(command.replace("\\", "/"))
        rules = asdict(read_save(options.find_save(save)).battle.rules)
        assert not save.startswith(("-", "/"))
        assert all(f"{key}={rules[key]}" in variant for key, _ in (each.split("=") for each in varied))
    assert f"Blindtide {game_version()} lab report" in page
    assert "Sequencer: bag" in page
    assert f"blindtide compare {' '.join(QUICK + flags)} --logs l" in page
    assert "run in .." in page


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("simulate --rule must_activate_two=true", "must_activate_two is not in force under bag,"),
        (
            "simulate --sequencer classic --rule Max-Nominations=2",
            "max_nominations is not in force under classic,",
        ),
        ("compare --vary must_activate_two=no,yes", "must_activate_two is not in force under bag,"),
        ("compare --vary sequencer=bag,command --vary max_nominations=1,3", "not in force under command,"),
        (
            "compare --vary sequencer=classic,bag,command --rule max_nominations=1",
            "under classic or command,",
        ),
    ],
)
def test_a_rule_that_is_not_in_force_gets_one_warning(run_both, line, warning):
    command, *flags = line.split()
    out, err = run_both(command, *QUICK, *flags, "--json", "--report", "r.html")
    (found,) = json.loads(out)["warnings"]
    assert warning in found
    assert err == f"warning: {found}\n"
    assert found in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["play", "table"])
def test_the_window_warns_of_such_a_rule_too(run_both, monkeypatch, command):
    monkeypatch.setattr(window, "_open", lambda *_: None)
    line = (command, "narrows", "--rule", "must_activate_two=yes")
    assert "warning: must_activate_two is not in force under bag" in run_both(*line)[1]
    assert run_both(*line, "--sequencer", "command")[1] == ""


def test_a_rule_in_force_gets_no_warning_unless_it_changed_nothing(run_both):
    assert run_both("compare", *QUICK, "--vary", "max_nominations=1,3")[1] == ""
    out, err = run_both("compare", *QUICK, "--rule", "special_cubes=0", "--vary", "redraw_specials=no,yes")
    assert "had no effect" in err
    assert "Within the noise" not in out


@pytest.mark.parametrize("sequencer", SEQUENCERS)
def test_the_table_knows_every_rule_and_those_it_calls_idle_change_nothing(sequencer):
    usual = asdict(HouseRules())
    assert {rule for rules in RULES_USED.values() for rule in rules} == set(usual)
    assert sequencer in RULES_USED
    battle = load_battle("narrows", sequencer=sequencer)
    idle = {key: not value if isinstance(value, bool) else value + 1 for key, value in usual.items()}
    idle = {key: value for key, value in idle.items() if not in_force(key, sequencer)}
    matches = [
        Match(replace(each, rounds=2), ("random",) * 2, 1) for each in (battle, with_rules(battle, idle))
    ]
    assert all(match.play_out() for match in matches)
    assert list(matches[0].events) == list(matches[1].events)


def test_keys_with_dots_pass_through():
    assert options.rule_values(["Classes.Frigate.Hull = 5,6"]) == {"classes.frigate.hull": ["5", "6"]}


def test_a_failed_game_is_repeated_under_its_own_variant():
    battle = replace(load_battle("narrows"), sequencer="my rules.py:Mine")
    game = Game(battle, ("a b.py:f", "random"), -7, variant="my rules.py:Mine numbers.warp_distance=1.5")
    assert shlex.split(flags_to_repeat(game)) == [
        "--games", "1", "--seed", "-7", "--seats", "a b.py:f,random", "--sequencer", "my rules.py:Mine",
        "--rule", "numbers.warp_distance=1.5",
    ]  # fmt: skip


def test_the_decisions_are_those_in_the_logs(run):
    flags = ("--vary", "sequencer=bag,command", "--logs", "l", "--csv", "c.csv", "--json", "--seed", 1)
    bag, command = json.loads(run("compare", *QUICK, *flags))["variants"]
    logs = [
        [json.loads(line) for line in path.read_bytes().splitlines()] for path in sorted(Path("l").iterdir())
    ]
    sizes = [len(event["units"]) for event in logs[0] if event["type"] == "units_nominated"]
    served = sum(event["type"] == "unit_activated" and event["fleet"] == event["drawer"] for event in logs[0])
    assert not any(event["type"] == "unit_lost" for event in logs[0])
    assert bag["nomination_sizes"] == Counter(map(str, sizes))
    assert bag["measures"]["nomination_size"]["value"] == round(sum(sizes) / len(sizes), 4)
    assert bag["measures"]["nominees_waiting"]["value"] == round(1 - served / sum(sizes), 4)
    kinds = Counter(event["type"] for event in logs[1])
    stops = kinds["player_turn_stopped"] / kinds["player_turn_started"]
    assert command["measures"]["early_stops"]["value"] == round(stops, 4) > 0
    assert command["measures"]["challenges_taken"]["value"] == kinds["challenge_rolled"] / 2
    assert bag["measures"]["early_stops"] is command["measures"]["nomination_size"] is None
    rows = csv.DictReader(Path("c.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["sequencer"], int(row["nominees"])) for row in rows] == [("bag", sum(sizes)), ("command", 0)]


def test_a_sheet_warns_of_a_rule_that_it_will_not_print(run_both):
    _, err = run_both("sheet", "first-blood", "--part", "setup", "--rule", "late_round=3", "--out", "s.html")
    assert "late_round is not in force under bag" in err
