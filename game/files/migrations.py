"""Brings a save of any earlier format up to today's, one step at a time.

A change to the model that an old save would not fit needs a step here, and a new fixture in
tests/files/fixtures. Steps are never removed or changed.
"""

from collections.abc import Callable, Sequence
from typing import Any

#: A save's parts as parsed JSON, by their names in the archive without the suffix.
Document = dict[str, Any]
Step = Callable[[Document], Document]

#: The first step takes format 1 to format 2, and so on.
STEPS: tuple[Step, ...] = ()
FORMAT = len(STEPS) + 1


def migrate(document: Document, version: int, steps: Sequence[Step] = STEPS) -> Document:
    for step in steps[version - 1 :]:
        document = step(document)
    return document
