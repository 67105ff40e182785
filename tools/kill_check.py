"""Kills a game at random moments while it autosaves, and checks that the last completed autosave opens.

Usage: python tools/kill_check.py [KILLS]
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.files.problems import FileError
from game.files.save import autosave
from game.files.save.saves import read_save
from game.files.scenario.loading import load_battle
from game.match.match import Match

# A picture that does not compress keeps the game inside a write for much of its time.
PICTURE_BYTES = 1_500_000


def play(folder: Path, seed: int) -> None:
    """Autosave after every decision, and print how many events each completed autosave holds."""
    match = Match(load_battle("narrows"), ("random", "random"), seed)
    saver, picture = autosave.Autosaver(folder), random.randbytes(PICTURE_BYTES)
    record = match.record()
    while True:
        saver.save(record, picture)
        saver.close()
        if warnings := saver.warnings():
            sys.exit(warnings[0])
        print(len(record.events), flush=True)
        if match.state.round < 4:
            match.submit(match.question().answer())
            record = record if match.over else match.record()


def kill_once(seed: int) -> tuple[str, bool]:
    """What went wrong, if anything, and whether the kill caught a write half done."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [sys.executable, __file__, "--play", name, "--seed", str(seed)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as game:
            assert game.stdout is not None
            first = game.stdout.readline()
            time.sleep(random.Random(seed).uniform(0, 0.5))
            alive = game.poll() is None
            game.kill()
            completed = (first + game.stdout.read()).split()
        mid_write = any(folder.glob("*.partial"))
        if not alive or not completed:
            return "the game stopped before it was killed", mid_write
        try:
            record, warnings = autosave.resume(read_save, folder)
        except FileError as error:
            return str(error), mid_write
        if len(record.events) < int(completed[-1]):
            return f"it opened with {len(record.events)} events, but {completed[-1]} were saved", mid_write
        Match.resume(record).play_out()
        return " ".join(warnings), mid_write


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--play", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.play:
        play(arguments.play, arguments.seed)
    opened = caught = 0
    for seed in range(arguments.seed, arguments.seed + arguments.kills):
        fault, mid_write = kill_once(seed)
        opened += not fault
        caught += mid_write
        if fault:
            print(f"Seed {seed}: {fault}")
    print(f"The last autosave opened after {opened} of {arguments.kills} kills; {caught} were in mid-write.")
    return int(opened < arguments.kills)


if __name__ == "__main__":
    sys.exit(main())
