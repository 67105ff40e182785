"""The `blindtide` command. Each subcommand imports what it needs when it runs."""

import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):
        # In a stand-alone build, a child process is this program again.
        import multiprocessing

        multiprocessing.freeze_support()
    from game.cli.app import run

    return run(sys.argv[1:] if arguments is None else arguments)
