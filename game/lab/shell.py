"""Commands for a person to paste into a terminal."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable
from pathlib import Path

from game.lab.batch import Game


def command_line(words: Iterable[str]) -> str:
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(list(words))


def seen_from(folder: Path, path: Path) -> str:
    """`path` as a command run in `folder` must give it."""
    real = os.path.realpath(path)
    try:
        way = os.path.relpath(real, os.path.realpath(folder))
    except ValueError:  # another drive
        return real
    return f".{os.sep}{way}" if way.startswith("-") else way


def flags_to_repeat(game: Game) -> str:
    """What `simulate` needs, beside the batch's scenario, --rule and --fleet, to play one game again."""
    rules = [word for rule in re.findall(r"(?:^| )([\w.]+=\S+)", game.variant) for word in ("--rule", rule)]
    seats = ",".join(map(str, game.seats))
    again = ("--games", "1", "--seed", str(game.seed), "--seats", seats, "--sequencer", game.battle.sequencer)
    return command_line((*again, *rules))
