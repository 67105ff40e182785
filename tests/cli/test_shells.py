"""What Windows' shells and disks leave to the program."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.data import MAPS

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only on Windows")
TAKEAWAY = ("sheet", "--part", "bag", "--out")


def test_check_expands_wildcards(run, tmp_path):
    (tmp_path / "maps [old]").mkdir()
    names = [str(Path("maps [old]", name)) for name in ("a.toml", "b.toml")]
    for name in names:
        shutil.copy(MAPS / "first-blood.toml", name)
    for pattern in ("*.toml", "?.toml"):
        lines = run("check", Path("maps [old]", pattern)).splitlines()
        assert [line.partition(": ok")[0] for line in lines] == names
    assert "*.tmol: no file matches" in run("check", "*.tmol", names[0], status=2)


def test_redirected_output_is_utf_8(tmp_path):
    text = (MAPS / "first-blood.toml").read_text(encoding="utf-8").replace("First Blood", "Ναυμαχία")
    (path := tmp_path / "sea.toml").write_text(text, encoding="utf-8")
    code = "import sys, game.cli; sys.stdout.reconfigure(encoding='cp1252'); game.cli.main()"
    env = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    done = subprocess.run([sys.executable, "-c", code, "check", path], env=env, capture_output=True)
    assert "Ναυμαχία" in done.stdout.decode()


def test_an_unwritable_folder_is_tried_once(run, tmp_path, monkeypatch):
    tries, really_open = [], Path.open

    def refuse(path, mode="r", *rest, **more):
        if "x" not in mode:
            return really_open(path, mode, *rest, **more)
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "open", refuse)
    said = run("simulate", "first-blood", "--logs", "logs", status=2)
    assert "logs: it cannot be written: access is denied." in said and len(tries) == 1


def test_trying_a_folder_leaves_nothing_in_it(run, tmp_path):
    run(*TAKEAWAY, "paper/bag.html")
    assert [path.name for path in (tmp_path / "paper").iterdir()] == ["bag.html"]


@on_windows
def test_a_tilde_is_the_home_folder(run, tmp_path, monkeypatch):
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "me"))
    run(*TAKEAWAY, r"~\bag.html")
    assert (tmp_path / "me" / "bag.html").is_file()


@on_windows
def test_a_file_that_a_spreadsheet_has_open_is_refused_before_the_batch(run):
    import _winapi

    Path("rows.csv").touch()
    share_reading = 1
    held = _winapi.CreateFile("rows.csv", _winapi.GENERIC_READ, share_reading, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        assert "open in a program" in run("simulate", "first-blood", "--csv", "rows.csv", status=2)
    finally:
        _winapi.CloseHandle(held)


@on_windows
def test_a_drive_that_is_not_there_is_refused(run):
    drive = next(f"{letter}:\\" for letter in "QRSTUVW" if not Path(f"{letter}:\\").exists())
    flags = "--logs", f"{drive}out", "--csv", f"{drive}out\\rows.csv"
    assert "cannot be written" in run("simulate", "first-blood", *flags, status=2)
