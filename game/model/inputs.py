"""What can be given to the engine: decisions, chance outcomes and a referee's interventions."""

from dataclasses import dataclass
from typing import Literal

from game.geometry.legs import Legs
from game.geometry.pose import Pose
from game.model.numbers import Battery, Shot


class IllegalInput(ValueError):
    """An input that the rules refuse. Its text is the reason, for a player to read."""


@dataclass(frozen=True, slots=True)
class Nominate:
    """Nominate ready units, and draw as many cubes."""

    units: tuple[str, ...]
    type: Literal["nominate"] = "nominate"


@dataclass(frozen=True, slots=True)
class Activate:
    unit: str
    half: bool = False
    type: Literal["activate"] = "activate"


@dataclass(frozen=True, slots=True)
class Challenge:
    """Challenge for the initiative."""

    type: Literal["challenge"] = "challenge"


@dataclass(frozen=True, slots=True)
class Pass:
    """Do no more: end the activation or the player turn, or decline to challenge or board."""

    type: Literal["pass"] = "pass"


@dataclass(frozen=True, slots=True)
class Course:
    """One vessel's move: up to three legs, or else the pose that it warps to."""

    vessel: str
    legs: Legs = ()
    warp: Pose | None = None


@dataclass(frozen=True, slots=True)
class Move:
    """The active unit's move. A vessel without a course stays put."""

    courses: tuple[Course, ...]
    type: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Fire:
    """One battery's volley at a vessel or a monster."""

    vessel: str
    battery: Battery
    target: str
    shot: Shot = "round"
    type: Literal["fire"] = "fire"


@dataclass(frozen=True, slots=True)
class Ignite:
    """Blow up a fireship. It counts as firing."""

    vessel: str
    type: Literal["ignite"] = "ignite"


@dataclass(frozen=True, slots=True)
class Board:
    vessel: str
    target: str
    type: Literal["board"] = "board"


TurnDecision = Nominate | Activate | Challenge | Pass
Decision = TurnDecision | Move | Fire | Ignite | Board


@dataclass(frozen=True, slots=True)
class Rolled:
    faces: tuple[int, ...]
    type: Literal["rolled"] = "rolled"


@dataclass(frozen=True, slots=True)
class Drawn:
    """Each cube is a fleet's id, "half" or "special"."""

    cubes: tuple[str, ...]
    type: Literal["drawn"] = "drawn"


Outcome = Rolled | Drawn


@dataclass(frozen=True, slots=True)
class PlaceVessel:
    vessel: str
    pose: Pose
    type: Literal["place_vessel"] = "place_vessel"


@dataclass(frozen=True, slots=True)
class RepairVessel:
    """Restore a vessel afloat to its class's numbers."""

    vessel: str
    type: Literal["repair_vessel"] = "repair_vessel"


@dataclass(frozen=True, slots=True)
class SinkVessel:
    vessel: str
    type: Literal["sink_vessel"] = "sink_vessel"


@dataclass(frozen=True, slots=True)
class TriggerEvent:
    """Bring on an event now. If one of its kind is already on the sea, that one acts at once."""

    name: str
    type: Literal["trigger_event"] = "trigger_event"


@dataclass(frozen=True, slots=True)
class SetWind:
    wind_from: float
    type: Literal["set_wind"] = "set_wind"


@dataclass(frozen=True, slots=True)
class SwitchSequencer:
    """Play under another sequencer from the next round."""

    name: str
    type: Literal["switch_sequencer"] = "switch_sequencer"


@dataclass(frozen=True, slots=True)
class SetSeat:
    """Give a fleet to a person or to an AI level."""

    fleet: str
    seat: str
    type: Literal["set_seat"] = "set_seat"


@dataclass(frozen=True, slots=True)
class ForceCubes:
    cubes: tuple[str, ...]
    type: Literal["force_cubes"] = "force_cubes"


@dataclass(frozen=True, slots=True)
class ForceDice:
    dice: tuple[int, ...]
    type: Literal["force_dice"] = "force_dice"


@dataclass(frozen=True, slots=True)
class Rewound:
    type: Literal["rewind"] = "rewind"


@dataclass(frozen=True, slots=True)
class NewRolls:
    type: Literal["new_rolls"] = "new_rolls"


@dataclass(frozen=True, slots=True)
class Concede:
    """Withdraw a fleet at once. It is a player's act, but like a referee's it may come at any decision."""

    fleet: str
    type: Literal["concede"] = "concede"


#: What a referee does to the match and not to the sea. The engine only marks it in the log.
Remark = SetSeat | ForceCubes | ForceDice | Rewound | NewRolls
Intervention = (
    PlaceVessel | RepairVessel | SinkVessel | TriggerEvent | SetWind | SwitchSequencer | Remark | Concede
)
Input = Decision | Outcome | Intervention
