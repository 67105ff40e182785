import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.cli import window
from game.data import MAPS
from game.files import paths

ROOT = Path(__file__).parents[2]
NARROWS = (MAPS / "narrows.toml").read_text(encoding="utf-8")
QUICK = ["first-blood", "--seats", "random,random", "--jobs", "1"]


def spawn(*arguments, **environment):
    command = [sys.executable, *(() if "-c" in arguments else ("-m", "game")), *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=os.environ | environment, cwd=ROOT, start_new_session=True, **pipes)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate narows", 'Did you mean "narrows"?'),
        ("simulate narrows --games 0", "--games must be from 1"),
        ("simulate narrows --games many", "--games"),
        ("simulate narrows --jobs 0", "--jobs must be from 1"),
        ("simulate narrows --seats captain", "needs 2 seats (black, red), not 1"),
        ("simulate narrows --seats human,captain", "a human cannot play"),
        ("simulate narrows --seats captian,random", 'Did you mean "captain"?'),
        ("simulate narrows --sequencer dice", 'unknown sequencer "dice"'),
        ("simulate narrows --rule special_cubes", "KEY=VALUE"),
        ("simulate narrows --rule special_cube=2", 'Did you mean "special_cubes"?'),
        ("simulate narrows --rule max_nominations=9", "must be at most 5"),
        ("simulate narrows --rule special_cubes=1,2", "more than one value"),
        ("simulate narrows --csv .", "this is a folder"),
        ("simulate narrows --logs taken", "this is a file"),
        ("simulate narrows --report taken/report.html", "cannot be written"),
        ("compare narrows --sequencer bag", "nothing to compare"),
        ("compare narrows --vary special_cubes=1,1.0", "two different values"),
        ("odds --units 5 --nominate 1", "2 to 4 whole numbers"),
        ("odds --units 5,0 --nominate 1", "from 1 to 400"),
        ("odds --units 2,2 --nominate 3", "cannot nominate 3"),
        ("odds --units 5,5 --nominate 1 --specials -1", "--specials"),
        ("log gone.blindtide", "gone.blindtide: there is no such file"),
        ("replay taken", "not a Blindtide save"),
        ("play gone.toml", "no such scenario"),
        ("check taken", "not valid TOML"),
        ("sheet narrows", "--out"),
        ("sheet --out s.html", "Name a SCENARIO"),
        ("sheet --part bag,cards --out s.html", "Name a SCENARIO"),
        ("sheet narrows --part card --out s.html", 'unknown part "card"'),
        ("sheet --part bag --sequencer command --out s.html", "needs a scenario"),
        ("sheet --part bag --rule special_cubes=99 --out s.html", "special_cubes"),
        ("sail", "sail"),
    ],
)
def test_bad_input_gets_a_plain_message(run, line, message):
    Path("taken").write_text("Dear diary")
    assert message in run(*line.split(), status=2)


def test_a_cluster_that_is_not_there_is_bad_input(run):
    pytest.importorskip("distributed", reason="needs the extra `cluster`")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for scheme in ("tcp://", "", "nonsense://"):
            address = f"{scheme}127.0.0.1:{silent.getsockname()[1]}"
            assert "no Dask scheduler" in run("simulate", *QUICK, "--dask", address, status=2)


def test_odds(run):
    hands = json.loads(run("odds", "--units", "5,5", "--nominate", 3, "--json"))["hands"]
    assert {"own": 1, "enemy": 1, "half": 1, "special": 0, "probability": "5/22"} in hands
    assert len(hands) == 9
    assert "1/15" in run("odds", "--units", "4,4,4", "--nominate", 1, "--specials", 1)


def test_scenarios_and_check_go_on_past_a_broken_file_and_print_names_as_text(run):
    folder = paths.scenarios_dir()
    folder.mkdir(parents=True)
    (folder / "broken.toml").write_text(NARROWS.replace("rounds", "runds"))
    (folder / "odd.toml").write_text(NARROWS.replace("The Narrows", r"[/bold] :ship: \u001b[2J"))
    listed = {each["id"]: each for each in json.loads(run("scenarios", "--json"))}
    assert (listed["four-winds"]["fleets"], listed["odd"]["path"]) == (4, str(folder / "odd.toml"))
    assert "broken" not in listed
    assert "[/bold] :ship: [2J" in run("scenarios")
    assert all(str(Path(listed[id]["path"]).parent) in run("scenarios") for id in ("narrows", "odd"))
    errors = run("check", folder / "broken.toml", "odd", "gone.toml", status=2).splitlines()
    assert [("runds" in line, "gone.toml" in line) for line in errors] == [(True, False), (False, True)]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"format":2,"ros', "not a game of table mode"),
        ("a.toml", '{"name": "x"}', "not valid TOML"),
        ("a.rtf", r"{\rtf1\ansi name}", "rich text"),
    ],
)
def test_check_tells_a_damaged_table_game_from_a_mistaken_scenario(name, text, cause, run):
    Path(name).write_text(text)
    assert cause in run("check", name, status=2)


def test_simulate_writes_logs_and_saves_that_agree(run):
    summary = json.loads(run("simulate", *QUICK, "--games", 3, "--logs", "l", "--saves", "s", "--json"))
    logs, saves = sorted(Path("l").iterdir()), sorted(Path("s").iterdir())
    texts = [log.read_text(encoding="utf-8") for log in logs]
    winners = [json.loads(text.splitlines()[-1])["winner"] for text in texts]
    assert summary["wins"] == {fleet: winners.count(fleet) for fleet in summary["wins"]}
    assert summary["games"] == sum(summary["wins"].values()) + summary["draws"] == 3
    assert [run("log", save) for save in saves] == texts
    assert run("check", *saves).count("ok, a save of") == 3


def test_play_starts_a_scenario_or_resumes_a_save(run, monkeypatch):
    opened = []
    monkeypatch.setattr(window, "_open", lambda screen, match: opened.append(match))
    run("play", "narrows", "--seed", 4, "--sequencer", "command", "--rule", "special_cubes=0")
    run("simulate", *QUICK, "--games", 1, "--saves", paths.saves_dir())
    run("play", "game-00001", "--seats", "human,ensign")
    new, resumed = opened
    assert (new.seats, new.battle.sequencer, new.record().luck.seed) == (("human", "captain"), "command", 4)
    assert (resumed.seats, resumed.over) == (("human", "ensign"), True)
    assert "keeps its own rules" in run("play", "game-00001", "--seed", 1, status=2)


def test_compare_takes_sequencers_or_a_rules_values(run):
    found = json.loads(run("compare", *QUICK, "--games", 1, "--json", "--keep", 0))
    assert [variant["sequencer"] for variant in found["variants"]] == ["classic", "bag", "command"]
    table = run("compare", *QUICK, "--games", 2, "--rule", "special_cubes=0,2", "--report", "r.html")
    assert "special_cubes=2 against special_cubes=0" in table
    assert "Within the noise" in table
    assert len(list(Path("r-battles").iterdir())) == 3


def test_sheet(run):
    run("sheet", "narrows", "--out", "print/sheet.html")
    assert "Night Regent" in Path("print/sheet.html").read_text(encoding="utf-8")


def test_parts_of_a_sheet(run):
    run("sheet", "narrows", "--part", "Cut-outs, bag", "--out", "some.html")
    assert Path("some.html").read_text(encoding="utf-8").count("<section") == 2
    run("sheet", "--part", "bag", "--rule", "max_nominations=2", "--out", "bag.html")
    assert "up to two ready units" in Path("bag.html").read_text(encoding="utf-8")


def test_one_seed_gives_the_same_logs_for_any_jobs_hash_seed_and_locale(tmp_path):
    scenario = tmp_path / "détroit 海.toml"
    short = NARROWS.replace("rounds = 8", "rounds = 3")
    scenario.write_text(
        short.replace("Widow", "Вдова").replace("Red fleet", "Flotte d’été"), encoding="utf-8"
    )
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    logs = []
    for jobs, environment in ((1, plain), (2, {})):
        folder = tmp_path / f"journaux é {jobs}"
        flags = ("--games", 3, "--seed", 5, "--seats", "captain,random", "--jobs", jobs, "--logs", folder)
        process = spawn("simulate", scenario, *flags, PYTHONHASHSEED=str(jobs), **environment)
        assert (process.communicate()[1], process.returncode) == (b"", 0)
        logs.append([path.read_bytes() for path in sorted(folder.iterdir())])
    assert logs[0] == logs[1]
    assert len(set(logs[0])) == 3
    assert "вдова".encode() in logs[0][0]


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
def test_ctrl_c_reports_the_battles_that_finished(tmp_path):
    # A test run in the background ignores Ctrl-C, and the command would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = spawn("simulate", *QUICK[:3], "--games", 5000, "--jobs", 2, "--logs", tmp_path, "--json")
    signal.signal(signal.SIGINT, inherited)
    try:
        while len(list(tmp_path.glob("*.jsonl"))) < 3 and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 130
    assert err.decode().splitlines() == ["Interrupted: these figures are of the battles that finished."]
    assert 2 <= json.loads(out)["games"] < 5000


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_plain_error(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    process = spawn()
    error = process.communicate(timeout=60)[1].decode()
    assert process.returncode == 2
    assert "display" in error.lower()
    assert "Traceback" not in error


def test_only_commands_that_draw_import_pygame(tmp_path):
    lines = [
        ["check", "narrows"],
        ["simulate", *QUICK, "--games", "1"],
        ["sheet", "narrows", "--out", str(tmp_path / "s")],
    ]
    code = f"import sys, game.cli; sys.exit(sum(map(game.cli.main, {lines!r})) + ('pygame' in sys.modules))"
    process = spawn("-c", code)
    assert (process.communicate()[1], process.returncode) == (b"", 0)


def test_classes_gives_each_ones_points_and_limit(run):
    listed = {each["id"]: each for each in json.loads(run("classes", "--json"))}
    assert [listed["sloop"][key] for key in ("role", "points", "most")] == ["squadron", 2, 2]
    assert (listed["fort"]["most"], listed["galleon"]["most"]) == (0, 1)
    assert "A standard fleet has 40 points" in run("classes")
