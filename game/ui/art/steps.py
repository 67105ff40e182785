"""Slow work is written as a generator that pauses often, and returns what it made."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")


def finish(work: Generator[None, None, T]) -> T:
    """Do all of it now."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        made: T = done.value
        return made
