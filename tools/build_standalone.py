"""Builds dist/blindtide, a folder that runs on a computer with no Python, and tries it out.

Build it on the kind of system that will run it. It needs only Python, and installs PyInstaller for itself.
"""

import argparse
import os
import tempfile
from pathlib import Path

from check_install import build_wheel, environment
from trial import ROOT, run, try_out

_START = "import sys\nfrom game.cli import main\nsys.exit(main())\n"
_DRAW_ICON = (
    "import pygame; from game.ui.art import icons; pygame.image.save(icons.window_icon(), 'icon.png')"
)
# PyAV, for MP4, is large and carries a video encoder under the GPL.
_LEFT_OUT = ("av", "tkinter", "setuptools")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where to put the folder")
    out = parser.parse_args().out.resolve()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        python = environment(scratch / "venv") / "python"
        run(python, "-m", "pip", "install", build_wheel(scratch), "pyinstaller", cwd=scratch)
        (scratch / "start.py").write_text(_START, encoding="utf-8")
        run(python, "-c", _DRAW_ICON, cwd=scratch)
        run(
            python, "-m", "PyInstaller", "start.py", "--name=blindtide", "--icon=icon.png", "--noconfirm",
            "--distpath", out, "--collect-all=game", "--copy-metadata=blindtide",
            *(f"--exclude-module={module}" for module in _LEFT_OUT),
            cwd=scratch,
        )  # fmt: skip
    folder = out / "blindtide"
    try_out(
        folder / ("blindtide.exe" if os.name == "nt" else "blindtide"),
        folder / "_internal" / "game" / "_data",
    )
    print(f"Copy the whole of {folder} to the other computer.")


if __name__ == "__main__":
    main()
