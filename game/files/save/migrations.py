"""Brings a save or a table game of any earlier format up to today's, one step at a time.

A change to the model that an old file would not fit needs a step here. Steps work on parsed JSON and import
nothing of the game, so that no later change can alter them. They are never removed or changed.
"""

from collections.abc import Callable, Sequence
from typing import Any

from game.files.save.steps import save_1, table_1
from game.files.save.steps.misfit import reading

#: A table game, or a save's parts by their names in the archive without the suffix.
Document = dict[str, Any]
Step = Callable[[Document], Document]

#: The first step takes format 1 to format 2, and so on.
STEPS: tuple[Step, ...] = (save_1.to_format_2,)
TABLE_STEPS: tuple[Step, ...] = (table_1.to_format_2,)
FORMAT, TABLE_FORMAT = len(STEPS) + 1, len(TABLE_STEPS) + 1
#: The parts of a save, each with the format that it came in.
PARTS = {
    "battle.json": 1,
    "position.json": 1,
    "events.jsonl": 1,
    "inputs.jsonl": 1,
    "checkpoints.jsonl": 1,
    "readouts.jsonl": 2,
}


def migrate(document: Document, version: int, steps: Sequence[Step] = STEPS) -> Document:
    """Raises `Misfit`."""
    for step in steps[version - 1 :]:
        with reading("the file"):
            document = step(document)
    return document
