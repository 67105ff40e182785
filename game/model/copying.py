"""`dataclasses.replace` for the few classes that every step copies, at a fifth of the cost."""

from typing import TYPE_CHECKING

__all__ = ["changed"]

if TYPE_CHECKING:
    from dataclasses import replace as changed
else:

    def changed(original, /, **changes):
        """A copy of a frozen dataclass without slots. The type checker vouches for the field names."""
        copy = object.__new__(type(original))
        copy.__dict__.update(original.__dict__, **changes)
        return copy
