"""What the side panel shows while a person chooses among their ships."""

from collections.abc import Mapping
from typing import NamedTuple


class Stakes(NamedTuple):
    """In hull: a ready unit's best attack now, and what it could suffer before it acts."""

    deals: float
    risks: float
    #: It is as likely as not to be lost.
    grave: bool = False


class ShipChoice(NamedTuple):
    """`draws` is how many cubes the present choice would draw: none unless nominating."""

    fleet: str
    draws: int
    stakes: Mapping[str, Stakes]
