"""Where a round stands, as far as a sequencer is concerned."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

HALF = "half"
SPECIAL = "special"
#: The built-in sequencers that draw cubes.
BAGGED = ("bag", "draw")
#: The fields of a turn that no event reports.
NOTES = ("stage", "waiting", "challengers", "counted")


@dataclass(frozen=True)
class Turn:
    """Shared by all sequencers, so that the screen and saves need not know which is running."""

    sequencer: str
    #: The fleets in initiative order; empty until that is settled.
    order: tuple[str, ...] = ()
    #: Whose player turn it is.
    fleet: str = ""
    #: The units activated this round, each with its cube: a fleet's id, or "half".
    marks: Mapping[str, str] = field(default_factory=dict)
    #: The fleet that made the latest activation, this round or before.
    last_activator: str = ""
    #: Those passed over this round, so that each is announced once. Not every save has it; no rule reads it.
    skipped: tuple[str, ...] = field(default=(), compare=False)

    #: With a bag: its counts when filled and now, by fleet id, "half" and "special".
    filled: Mapping[str, int] = field(default_factory=dict)
    bag: Mapping[str, int] = field(default_factory=dict)
    #: Nominees without a cube yet, the latest draw, and its cubes not yet resolved.
    nominees: tuple[str, ...] = ()
    drawn: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()

    #: Without a bag: who holds the initiative, and this player turn's allowance and its use.
    holder: str = ""
    allowance: int = 0
    used: int = 0
    #: Fleets whose challenge failed this round.
    failed: tuple[str, ...] = ()

    #: The sequencer's own `NOTES`.
    stage: str = ""
    waiting: tuple[str, ...] = ()
    challengers: tuple[str, ...] = ()
    counted: Mapping[str, int] = field(default_factory=dict)

    @property
    def bagged(self) -> bool:
        """Whether the screen shows a bag. A player's own sequencer has one once it has filled it."""
        return self.sequencer in BAGGED or bool(self.filled)


def notes_of(turn: Turn) -> dict[str, Any]:
    return {name: getattr(turn, name) for name in NOTES}
