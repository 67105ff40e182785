import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game.cli import main
from game.data import EXAMPLE_SAVES

ROOT = Path(__file__).parents[2]
SAVE = "narrows-under-the-bag"
RELEASED = ROOT / "tests" / "releases" / "d1defd4" / "saves"
SMALL = ["--size", "320x180"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    return folder


def with_no_display(*arguments, **environment):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment |= {key: value for key, value in os.environ.items() if key not in (*unset, *environment)}
    command = [sys.executable, "-m", "game", "export", SAVE, *SMALL, *map(str, arguments)]
    return subprocess.Popen(command, env=environment, cwd=ROOT, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--out a.avi", "must end in .html, .png, .gif, .webp or .mp4"),
        ("--out a.gif --round 9", "--round must be from 1 to 8"),
        ("--out a.gif --turning-point 0", "--turning-point must be from 1 to 5"),
        ("--out a.gif --round 1 --turning-point 1", "not both"),
        ("--out a.gif --size large", "such as 640x360"),
        ("--out a.gif --size 2560x1440", "from 320x180 to 1920x1080"),
        ("--out a.png --size 0x0", "from 320x180 to 2560x1440"),
        ("--out a.mp4 --size 641x360", "must be even, such as 642x360"),
    ],
)
def test_a_wrong_flag_is_refused(flags, message, folder, capsys):
    if ".mp4" in flags:
        pytest.importorskip("av", reason="needs the extra `video`")
    assert main(["export", SAVE, *flags.split()]) == 2
    assert message in capsys.readouterr().err
    assert not list(folder.iterdir())


def test_mp4_without_the_extra_says_what_to_install(folder, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert main(["export", SAVE, "--out", "a.mp4"]) == 2
    assert 'pip install "blindtide[video]"' in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_loop_of_links_is_no_crash(folder):
    Path("a.png").symlink_to("a.png")
    assert main(["export", SAVE, "--out", "a.png", *SMALL]) == 0
    assert Image.open("a.png").size == (320, 180)


def test_the_save_is_never_overwritten(folder, capsys):
    save = Path(shutil.copy(EXAMPLE_SAVES / f"{SAVE}.blindtide", "save.png"))
    before = save.read_bytes()
    os.link(save, "link.gif")
    for out in ("save.png", "../out/save.png", "link.gif", "absent/../save.png"):
        assert main(["export", "save.png", "--out", out]) == 2
        assert "would overwrite" in capsys.readouterr().err
    assert save.read_bytes() == before


@pytest.mark.parametrize("name", ["finished", "in-mid-activation", "with-referees-acts"])
def test_released_saves_export(name, folder):
    save = str(RELEASED / f"{name}.blindtide")
    assert main(["export", save, "--out", "a.PNG", "--size", " 180 X 320"]) == 0
    assert Image.open("a.PNG").size == (180, 320)
    assert main(["export", save, "--out", "a.html", *SMALL]) == 0
    assert "Map of round 1" in Path("a.html").read_text(encoding="utf-8")


def test_a_clip_needs_no_display_and_is_the_same_each_time(folder):
    with with_no_display("--turning-point", 3, "--out", folder / "1.gif", PYTHONHASHSEED="1") as run:
        assert main(["export", SAVE, "--turning-point", "3", "--out", "2.gif", *SMALL]) == 0
        assert "100%" in run.stderr.read()
    assert (folder / "1.gif").read_bytes() == (folder / "2.gif").read_bytes()
    assert Image.open(folder / "1.gif").n_frames > 30


@pytest.mark.skipif(os.name == "nt", reason="signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_cancelling_keeps_the_old_file_and_leaves_no_other(stop, folder):
    (old := folder / "a.webp").write_text("before")
    with with_no_display("--turning-point", 2, "--out", old) as run:
        assert "10%" in run.stderr.readline()
        run.send_signal(stop)
        assert "Cancelled" in run.stderr.read()
    assert (run.returncode, list(folder.iterdir()), old.read_text()) == (130, [old], "before")
