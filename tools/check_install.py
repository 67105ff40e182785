"""Installs Blindtide into a fresh virtual environment, and runs it from outside the checkout.

By default it installs a wheel built from the sdist. It needs only Python, and tries the one that runs it.
"""

import argparse
import os
import sys
import tempfile
import tomllib
from pathlib import Path

from trial import ROOT, run, try_out


def environment(folder: Path) -> Path:
    """Make a virtual environment, and return the folder of its programs."""
    run(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def build_wheel(scratch: Path) -> Path:
    python = environment(scratch / "builder") / "python"
    run(python, "-m", "pip", "install", "build")
    # With no flag, `build` makes the sdist, and then the wheel from that.
    run(python, "-m", "build", "--outdir", scratch / "dist", ROOT)
    return next((scratch / "dist").glob("*.whl"))


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [requirement.replace(">=", "==") for requirement in project["dependencies"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--git", action="store_true", help="install the last commit from a local git URL")
    parser.add_argument("--lowest", action="store_true", help="use the lowest version of each dependency")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        source = f"git+{ROOT.as_uri()}" if arguments.git else build_wheel(scratch)
        programs = environment(scratch / "venv")
        pins = lowest_versions() if arguments.lowest else []
        run(programs / "python", "-m", "pip", "install", "--no-compile", source, *pins, cwd=scratch)
        try_out(programs / "blindtide", next((scratch / "venv").rglob("game/_data")))


if __name__ == "__main__":
    main()
