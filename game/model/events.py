"""Events on the sea: facts in the past tense, with the dice and modifiers behind them.

A `by` is the fleet responsible, and empty for the sea's own doing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from game.geometry.legs import Legs
from game.geometry.pose import Point, Pose
from game.model.numbers import Battery, Shot
from game.model.state import Condition, Critical, Fate, Hazard, Reason, Weather
from game.model.turn_events import TurnEvent

Family = Literal["weather", "monster", "phenomenon"]
Cause = Literal["gunnery", "critical", "fire", "leak", "ram", "blast", "reef", "boarding", "event", "referee"]
#: A reason and its effect, such as ("raking", 3) among dice or ("gale", 1) on the number needed.
#: Among dice: guns, raking, crippled. On the number: rigging, first_strike, weather_gauge,
#: blessed, shaken, gale, straggler.
Modifier = tuple[str, int]


@dataclass(frozen=True, slots=True)
class UnitMoved:
    """Announces a unit's move; a `VesselMoved` follows for each of `vessels`."""

    unit: str
    vessels: tuple[str, ...]
    type: Literal["unit_moved"] = "unit_moved"


@dataclass(frozen=True, slots=True)
class VesselMoved:
    """`legs` are those really sailed, and empty for a warp.

    `stopped_by` is "land", "edge", or the id of the vessel or monster that ended the path.
    """

    unit: str
    vessel: str
    start: Pose
    end: Pose
    legs: Legs
    allowance: float
    stopped_by: str = ""
    type: Literal["vessel_moved"] = "vessel_moved"


@dataclass(frozen=True, slots=True)
class VesselCarried:
    """It had sailed less than its way, so the sea carried it straight on. `stopped_by` is as for a move."""

    unit: str
    vessel: str
    start: Pose
    end: Pose
    stopped_by: str = ""
    type: Literal["vessel_carried"] = "vessel_carried"


@dataclass(frozen=True, slots=True)
class UnitArrived:
    """A reinforcement, before its round starts. There is a pose for each of `vessels`."""

    fleet: str
    unit: str
    vessels: tuple[str, ...]
    poses: tuple[Pose, ...]
    type: Literal["unit_arrived"] = "unit_arrived"


@dataclass(frozen=True, slots=True)
class VesselShifted:
    """Pushed or dragged by the hazard `source`, or placed by the "referee"."""

    vessel: str
    start: Pose
    end: Pose
    source: str
    type: Literal["vessel_shifted"] = "vessel_shifted"


@dataclass(frozen=True, slots=True)
class VolleyFired:
    """`at` is the point aimed at; `base_dice` and `base_needs` are before modifiers."""

    unit: str
    vessel: str
    target: str
    needs: int
    dice: tuple[int, ...]
    hits: int
    battery: Battery
    shot: Shot
    range: float
    at: Point
    base_dice: int
    base_needs: int
    dice_modifiers: tuple[Modifier, ...] = ()
    needs_modifiers: tuple[Modifier, ...] = ()
    type: Literal["volley_fired"] = "volley_fired"


@dataclass(frozen=True, slots=True)
class VesselStruck:
    """Dice rolled against a vessel by anything but guns; its losses follow as events of their own.

    `source` is the ramming vessel, the fireship or the hazard, and empty for a reef.
    """

    vessel: str
    cause: Cause
    source: str
    needs: int
    dice: tuple[int, ...]
    hits: int
    type: Literal["vessel_struck"] = "vessel_struck"


@dataclass(frozen=True, slots=True)
class FireshipIgnited:
    unit: str
    vessel: str
    radius: float
    type: Literal["fireship_ignited"] = "fireship_ignited"


@dataclass(frozen=True, slots=True)
class HullDamaged:
    """`amount` is the hull really lost, never more than there was."""

    vessel: str
    amount: int
    cause: Cause
    by: str = ""
    type: Literal["hull_damaged"] = "hull_damaged"


@dataclass(frozen=True, slots=True)
class RiggingDamaged:
    vessel: str
    amount: float
    cause: Cause
    by: str = ""
    type: Literal["rigging_damaged"] = "rigging_damaged"


@dataclass(frozen=True, slots=True)
class CrewLost:
    vessel: str
    amount: int
    cause: Cause
    by: str = ""
    type: Literal["crew_lost"] = "crew_lost"


@dataclass(frozen=True, slots=True)
class CriticalRolled:
    vessel: str
    die: int
    critical: Critical
    type: Literal["critical_rolled"] = "critical_rolled"


@dataclass(frozen=True, slots=True)
class ConditionGained:
    vessel: str
    condition: Condition
    type: Literal["condition_gained"] = "condition_gained"


@dataclass(frozen=True, slots=True)
class ConditionEnded:
    vessel: str
    condition: Condition
    type: Literal["condition_ended"] = "condition_ended"


@dataclass(frozen=True, slots=True)
class RepairRolled:
    vessel: str
    condition: Condition
    die: int
    needs: int
    repaired: bool
    type: Literal["repair_rolled"] = "repair_rolled"


@dataclass(frozen=True, slots=True)
class VesselMended:
    """Its numbers after mending."""

    vessel: str
    hull: int
    crew: int
    speed: float
    cause: Literal["regrowth", "referee"]
    type: Literal["vessel_mended"] = "vessel_mended"


@dataclass(frozen=True, slots=True)
class BoardingFought:
    """Each side's hits are crew that the other loses."""

    vessel: str
    target: str
    needs: int
    dice: tuple[int, ...]
    target_dice: tuple[int, ...]
    hits: int
    target_hits: int
    type: Literal["boarding_fought"] = "boarding_fought"


@dataclass(frozen=True, slots=True)
class VesselLost:
    """It left the table. `by` is the fleet credited, if any."""

    fleet: str
    unit: str
    vessel: str
    fate: Fate
    at: Point
    by: str = ""
    type: Literal["vessel_lost"] = "vessel_lost"


@dataclass(frozen=True, slots=True)
class UnitLost:
    fleet: str
    unit: str
    type: Literal["unit_lost"] = "unit_lost"


@dataclass(frozen=True, slots=True)
class ActivationEnded:
    unit: str
    type: Literal["activation_ended"] = "activation_ended"


@dataclass(frozen=True, slots=True)
class SpecialTriggered:
    name: str
    family: Family
    type: Literal["special_triggered"] = "special_triggered"


@dataclass(frozen=True, slots=True)
class WindChanged:
    wind_from: float
    was_from: float
    type: Literal["wind_changed"] = "wind_changed"


@dataclass(frozen=True, slots=True)
class WeatherChanged:
    weather: Weather
    until: int
    type: Literal["weather_changed"] = "weather_changed"


@dataclass(frozen=True, slots=True)
class HazardMarked:
    """A hazard appeared, or marked what it threatens next."""

    hazard: Hazard
    type: Literal["hazard_marked"] = "hazard_marked"


@dataclass(frozen=True, slots=True)
class HazardActed:
    """It rose, swam, charged or drifted from `start`, and is now `hazard`. What it did to vessels follows."""

    hazard: Hazard
    start: Point
    type: Literal["hazard_acted"] = "hazard_acted"


@dataclass(frozen=True, slots=True)
class MonsterWounded:
    monster: str
    amount: int
    by: str
    type: Literal["monster_wounded"] = "monster_wounded"


@dataclass(frozen=True, slots=True)
class HazardLeft:
    hazard: str
    why: Literal["spent", "slain", "claimed"]
    by: str = ""
    type: Literal["hazard_left"] = "hazard_left"


@dataclass(frozen=True, slots=True)
class PointsScored:
    """`objective` indexes the battle's objectives, and is None for a monster's own points."""

    fleet: str
    points: int
    kind: Literal["hold", "escort", "sink", "slay", "monster"]
    objective: int | None = None
    type: Literal["points_scored"] = "points_scored"


@dataclass(frozen=True, slots=True)
class FleetWithdrew:
    """It had lost `lost` of its `points`. One that `conceded` went by choice."""

    fleet: str
    lost: int
    points: int
    conceded: bool = False
    type: Literal["fleet_withdrew"] = "fleet_withdrew"


@dataclass(frozen=True, slots=True)
class RefereeIntervened:
    """`action` is the intervention's type, and `subject` a vessel, fleet, event or sequencer.

    `detail` is a seat or a compass point. `cubes` and `dice` are those chosen to come next.
    """

    action: str
    subject: str = ""
    detail: str = ""
    cubes: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    type: Literal["referee_intervened"] = "referee_intervened"


@dataclass(frozen=True, slots=True)
class BattleEnded:
    """`winners` are the fleets of the winning team, and `winner` is its best scorer."""

    winner: str | None
    reason: Reason
    scores: Mapping[str, int]
    winners: tuple[str, ...] = ()
    conceded: tuple[str, ...] = ()
    type: Literal["battle_ended"] = "battle_ended"


SeaEvent = (
    UnitMoved | VesselMoved | VesselShifted | VolleyFired | VesselStruck | FireshipIgnited | HullDamaged
    | RiggingDamaged | CrewLost | CriticalRolled | ConditionGained | ConditionEnded | RepairRolled
    | VesselMended | BoardingFought | VesselLost | UnitLost | ActivationEnded | SpecialTriggered
    | WindChanged | WeatherChanged | HazardMarked | HazardActed | MonsterWounded | HazardLeft
    | VesselCarried | UnitArrived | PointsScored | FleetWithdrew | RefereeIntervened | BattleEnded
)  # fmt: skip
Event = TurnEvent | SeaEvent
