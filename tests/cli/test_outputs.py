"""No command overwrites its input, and no output is lost for the sake of another."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from game.data import MAPS
from game.files import limits, paths
from game.files.fleet.reading import ready_made_list
from game.files.fleet.writing import save_fleet
from game.lab import battle_files

SHORT = re.sub(r"(?m)^rounds = \d+", "rounds = 2", (MAPS / "first-blood.toml").read_text(encoding="utf-8"))
QUICK = ["mine.toml", "--seats", "random,random", "--jobs", "1", "--games", "2"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")


@pytest.fixture(autouse=True)
def mine(tmp_path):
    (tmp_path / "mine.toml").write_text(SHORT, encoding="utf-8")
    return tmp_path / "mine.toml"


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


@posix
@pytest.mark.parametrize("line", ["sheet --out", "simulate --csv", "simulate --report", "compare --csv"])
@pytest.mark.parametrize(
    "name", ["mine.toml", "{}/mine.toml", "gone/../mine.toml", "soft", "hard", "here/soft"]
)
def test_no_spelling_of_the_scenario_is_overwritten(run, mine, line, name):
    Path("soft").symlink_to(mine)
    Path("hard").hardlink_to(mine)
    Path("here").symlink_to(".")
    command, flag = line.split()
    for source in ("mine.toml", "soft"):
        assert "would overwrite" in run(command, source, flag, name.format(mine.parent), status=2)
    assert mine.read_text(encoding="utf-8") == SHORT


def test_a_file_that_is_named_by_its_id_is_not_overwritten(run, mine):
    fleet = save_fleet(ready_made_list("corsairs"))
    assert "would overwrite" in run(
        "simulate", "the-teeth", "--fleet=white=corsairs", "--csv", fleet, status=2
    )
    paths.scenarios_dir().mkdir()
    installed = mine.rename(paths.scenarios_dir() / "mine.toml")
    assert "would overwrite" in run("sheet", "mine", "--out", installed, status=2)


@pytest.mark.parametrize(
    "flag",
    [
        "--seats=captain, my code.py:play",
        "--sequencer=./my code.py:Mine",
        "--rule=sequencer=my code.py:Mine",
        "--vary=sequencer=my code.py:Mine,bag",
    ],
)
def test_a_file_of_code_is_not_overwritten(run, flag, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    code = "def play(battle, state, rng): ...\nclass Mine:\n    def advance(self, draft): ...\n"
    Path("my code.py").write_text(code)
    command = "compare" if flag.startswith("--vary") else "simulate"
    assert "would overwrite" in run(command, "mine.toml", flag, "--csv", "my code.py", status=2)
    Path("kit").mkdir()
    Path("kit/helper.py").write_text("LEVEL = 1\n")
    assert "may import" in run(command, "mine.toml", flag, "--report", "kit/helper.py", status=2)
    assert Path("kit/helper.py").read_text() == "LEVEL = 1\n"
    assert Path("my code.py").read_text() == code


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--csv out --report ./out", "the same file"),
        ("--csv Out --report out", "the same file"),
        ("--csv a/x --report A/x", "the same file"),
        ("--csv l/game-00002.jsonl --logs l", "the same file"),
        ("--report l/GAME-00001.blindtide --saves l", "the same file"),
        ("--csv out --logs out", "for a file and for a folder"),
        ("--csv out --report out/r.html", "for a file and for a folder"),
        ("--csv r-battles --report r.html", "for a file and for a folder"),
    ],
)
def test_outputs_that_clash_are_refused_before_anything_is_made(run, flags, message):
    assert message in run("simulate", *QUICK, *flags.split(), status=2)
    assert names(".") == ["mine.toml"]


@posix
def test_an_output_may_not_replace_what_is_printed(run):
    before = os.dup(1)
    with Path("out").open("wb") as out:
        os.dup2(out.fileno(), 1)
    try:
        assert "printed output" in run("simulate", *QUICK, "--csv", "out", "--json", status=2)
    finally:
        os.dup2(before, 1)
        os.close(before)


def test_a_log_does_not_replace_a_scenario_of_its_name(run, mine):
    mine.rename("game-00001.jsonl")
    assert "would overwrite" in run("simulate", "./game-00001.jsonl", "--logs", ".", status=2)


@posix
def test_outputs_may_share_a_folder_or_a_device(run):
    run("simulate", *QUICK, "--logs", ".", "--saves", ".", "--csv", "game.csv", "--report", "r.html")
    assert len(names(".")) == 7
    run("simulate", *QUICK, "--csv", os.devnull, "--report", os.devnull, "--keep", 1)
    assert len(names(paths.saves_dir())) == 1


@posix
def test_a_closed_pipe_is_no_error_and_loses_no_file(tmp_path):
    lines = [
        [
            "simulate",
            *QUICK,
            "--csv",
            "p.csv",
            "--report",
            "r.html",
            "--saves",
            "s",
            "--rule=must_activate_two=yes",
        ],
        ["log", "s/game-00001.blindtide"],
        ["classes"],
        ["classes", "--json"],
    ]
    code = f"""
import os, sys, game.cli
for line in {lines!r}:
    reader, writer = os.pipe()
    os.close(reader), os.dup2(writer, 1), os.dup2(writer, 2)
    assert game.cli.main(line) == 0
"""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, check=True
    )
    assert len((tmp_path / "p.csv").read_text(encoding="utf-8").splitlines()) == 3
    assert (tmp_path / "r.html").is_file()


def test_a_save_that_is_too_large_loses_neither_result_nor_log(run_both, monkeypatch):
    monkeypatch.setattr(limits, "SAVE_LINES", 10)
    out, err = run_both("simulate", *QUICK, "--saves", "d", "--logs", "d", "--keep", 1, "--json", status=1)
    assert [json.loads(out)[key] for key in ("games", "failures", "lopsided")] == [2, [], []]
    assert names("d") == ["game-00001.jsonl", "game-00002.jsonl"]
    assert "game-00002.blindtide could not be written in d: the battle has grown too long" in err
    assert "could not be kept" in run_both("simulate", *QUICK, "--keep", 1)[1]


def test_a_log_that_cannot_be_written_does_not_stop_the_batch(run_both):
    Path("d/game-00001.jsonl").mkdir(parents=True)
    out, err = run_both("simulate", *QUICK, "--logs", "d", "--saves", "s", "--json", status=1)
    assert (json.loads(out)["games"], len(names("s")), Path("d/game-00002.jsonl").is_file()) == (2, 2, True)
    assert "game-00001.jsonl could not be written" in err


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_a_full_disk_under_one_output_spares_the_others(run_both):
    out, err = run_both("simulate", *QUICK, "--csv", "/dev/full", "--report", "r.html", "--json", status=2)
    assert (json.loads(out)["games"], Path("r.html").is_file()) == (2, True)
    assert "no space left" in err


def test_a_reused_folder_names_what_is_left_over(run_both):
    assert run_both("simulate", *QUICK, "--games", 3, "--logs", "d", "--saves", "d")[1] == ""
    assert run_both("simulate", *QUICK, "--games", 3, "--logs", "d", "--saves", "./d/", "--seed", 1)[1] == ""
    err = run_both("simulate", *QUICK, "--logs", "d", "--saves", "d", "--seed", 2)[1]
    assert err.startswith("warning: d now mixes batches")
    assert re.findall(r"game-\d+\.\w+", err) == ["game-00003.blindtide", "game-00003.jsonl"]


def test_many_left_over_files_are_named_as_runs(tmp_path):
    for number in (*range(1, 40), 50):
        (tmp_path / f"bag-{number:05}.jsonl").touch()
    (line,) = battle_files.BattleFiles(["bag"], 5, tmp_path, None).left_over()
    assert line.endswith(": bag-00001.jsonl to bag-00039.jsonl, bag-00050.jsonl.")


@pytest.mark.parametrize(
    "variants",
    [
        ["numbers.reach=1.5", "numbers.reach=-1.5"],
        ["../a/bot.py:Mine", "a/bot.py:mine"],
        ["海" * 200 + "1", "海" * 200 + "2"],
        ["?", "*"],
    ],
)
def test_any_variants_get_distinct_and_safe_file_names(variants):
    stems = list(battle_files.variant_stems(variants).values())
    assert len(set(stems)) == 2
    assert all(re.fullmatch(r"[\w-]+", stem) and len(stem.encode()) < 130 for stem in stems)
