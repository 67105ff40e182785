"""What the screen wants picked out on the water, and what the pointer finds there."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Highlights:
    """`targetable` and `targeted` name vessels or hazards, and the rest name units."""

    selectable: Collection[str] = ()
    nominated: Collection[str] = ()
    selected: str | None = None
    hovered: str | None = None
    targetable: Collection[str] = ()
    targeted: str | None = None
    #: Enemies that can harm the ship concerned this round.
    threatening: Collection[str] = ()
    #: Others that the screen is speaking of.
    named: Collection[str] = ()

    def of_unit(self, unit: str) -> str:
        """The strongest highlight that a unit has, if any."""
        if unit == self.selected:
            return "selected"
        if unit in self.nominated:
            return "nominated"
        if unit == self.hovered:
            return "hovered"
        return "selectable" if unit in self.selectable else ""


class Pick(NamedTuple):
    """`id` is the index as text for an objective."""

    kind: Literal["vessel", "hazard", "objective"]
    id: str
