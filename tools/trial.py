"""Puts an installed or stand-alone Blindtide through its paces, from an empty folder outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_PATIENCE = 240


def run(*command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    """A command's output. If it fails, so does this program."""
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        sys.exit(
            f"FAILED with status {done.returncode}: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}"
        )
    return done.stdout


def expect(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def try_out(program: Path, data: Path) -> None:
    """`data` is where the program should have its assets, maps and example saves."""
    shipped = [
        path for part in ("assets", "maps", "saves") for path in (ROOT / part).rglob("*") if path.is_file()
    ]
    missing = [
        str(path.relative_to(ROOT)) for path in shipped if not (data / path.relative_to(ROOT)).is_file()
    ]
    expect(
        not missing, f"it carries all {len(shipped)} data files" + "".join(f"\n  not {n}" for n in missing)
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        env |= {"BLINDTIDE_HOME": str(folder / "home"), "SDL_AUDIODRIVER": "dummy"}

        def blindtide(*arguments: str) -> str:
            return run(program, *arguments, cwd=folder, env=env)

        version = blindtide("--version").strip()
        expect(version.removeprefix("blindtide ")[:1].isdigit(), version)
        maps = [Path(each["path"]).resolve() for each in json.loads(blindtide("scenarios", "--json"))]
        own = all(path.is_relative_to(data.resolve()) for path in maps)
        expect(
            own and len(maps) == len(list((ROOT / "maps").glob("*.toml"))), f"it lists its {len(maps)} maps"
        )
        examples = [path.stem for path in (ROOT / "saves").glob("*.blindtide")]
        expect(examples and blindtide("check", *examples), f"its {len(examples)} example saves open")
        batch = blindtide(
            "simulate", "first-blood", "--games", "2", "--jobs", "2", "--report", "r.html", "--json"
        )
        expect(json.loads(batch)["games"] == 2 and (folder / "r.html").is_file(), "it simulates and reports")
        expect(blindtide("sheet", "narrows", "--out", "sheet.html"), "it writes a sheet")
        for name in ("report.html", "clip.gif"):
            made = blindtide("export", examples[0], "--turning-point", "1", "--out", name)
            expect(made and (folder / name).stat().st_size, f"it exports {name}")
        _watch_a_battle(program, folder, env)


def _watch_a_battle(program: Path, folder: Path, env: dict[str, str]) -> None:
    """In a window, where there is a display: an admiral plays a captain into the next round."""
    if sys.platform == "linux" and not (env.get("DISPLAY") or env.get("WAYLAND_DISPLAY")):
        env = env | {"SDL_VIDEODRIVER": "dummy"}
    home = folder / "home"
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(
        '{"animation_speed": 4, "window_size": [1280, 720]}', encoding="utf-8"
    )
    # A new battle would wait at its briefing for a key.
    save = Path(shutil.copy(ROOT / "tests" / "files" / "save" / "fixtures" / "format-1.blindtide", folder))
    command = [str(program), "play", str(save), "--seats", "admiral,captain"]
    with (
        (folder / "errors").open("wb") as errors,
        subprocess.Popen(command, cwd=folder, env=env, stderr=errors) as game,
    ):
        try:
            deadline, reached = time.monotonic() + _PATIENCE, False
            while game.poll() is None and time.monotonic() < deadline and not reached:
                time.sleep(2)
                reached = any(_round_of(path) > _round_of(save) for path in home.glob("saves/autosave-*"))
            running = game.poll() is None
            game.terminate()
            game.wait(30)
        finally:
            game.kill()
    complaints = (folder / "errors").read_text(encoding="utf-8", errors="replace")
    where = "unseen, since there is no display" if env.get("SDL_VIDEODRIVER") == "dummy" else "in a window"
    expect(
        reached and running and "Traceback" not in complaints,
        f"an admiral plays {where}\n{complaints}".strip(),
    )


def _round_of(save: Path) -> int:
    try:
        with zipfile.ZipFile(save) as archive:
            return int(json.loads(archive.read("header.json"))["round"])
    except (FileNotFoundError, PermissionError):  # the next autosave is moving it; Windows then refuses
        return 0
