"""Searches that pause every fraction of a millisecond, so that a screen can spread them over its frames."""

from collections.abc import Generator
from typing import TypeVar

Answer = TypeVar("Answer")
Steps = Generator[None, None, Answer]


def finished(steps: Steps[Answer]) -> Answer:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            answer: Answer = end.value
            return answer
