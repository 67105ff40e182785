"""Brings a save or a table game of any earlier format up to today's, one step at a time.

A change to the model that an old file would not fit needs a step here. Steps work on parsed JSON and import
nothing of the game, so that no later change can alter them. They are never removed or changed.
"""

from collections.abc import Callable, Sequence
from typing import Any

from game.files.save.steps import save_1, table_1

#: A table game, or a save's parts by their names in the archive without the suffix.
Document = dict[str, Any]
Step = Callable[[Document], Document]

#: The first step takes format 1 to format 2, and so on.
STEPS: tuple[Step, ...] = (save_1.to_format_2,)
TABLE_STEPS: tuple[Step, ...] = (table_1.to_format_2,)
FORMAT, TABLE_FORMAT = len(STEPS) + 1, len(TABLE_STEPS) + 1
#: What a step raises for a document that is not of its format.
MISFITS = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


def migrate(document: Document, version: int, steps: Sequence[Step] = STEPS) -> Document:
    for step in steps[version - 1 :]:
        document = step(document)
    return document
