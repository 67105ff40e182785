"""`dataclasses.replace` for the few classes that every step copies, at a tenth of the cost."""

from typing import TYPE_CHECKING

__all__ = ["changed"]

if TYPE_CHECKING:
    from dataclasses import replace as changed
else:
    _new, _set = object.__new__, object.__setattr__

    def changed(original, /, **changes):
        """A copy of a frozen dataclass without slots. The type checker vouches for the field names."""
        copy = _new(type(original))
        _set(copy, "__dict__", original.__dict__ | changes)
        return copy
