"""Sailing, gunnery, damage and boarding in words."""

import math

from game.geometry.legs import length_of
from game.model import events as e
from game.model.battle import Battle
from game.model.state import State
from game.rules.units import command_ship, crippled
from game.rules.victory import half_points
from game.story.stops import for_sea_room
from game.story.words import (
    Telling,
    counted,
    dice,
    faces,
    hazard_name,
    inches,
    needing,
    number,
    sentence,
    spelt_out,
)

Sailing = e.UnitMoved | e.VesselMoved | e.VesselCarried | e.VesselShifted | e.UnitArrived | e.ActivationEnded
Attack = e.VolleyFired | e.VesselStruck | e.FireshipIgnited | e.BoardingFought
Damage = e.HullDamaged | e.RiggingDamaged | e.CrewLost | e.CriticalRolled | e.VesselLost | e.UnitLost
Upkeep = e.ConditionGained | e.ConditionEnded | e.RepairRolled | e.VesselMended
ShipEvent = Sailing | Attack | Damage | Upkeep

_CRITICALS = {
    "fire": "a fire, which will burn each round until it is put out",
    "leak": "a leak, which will flood each round until it is plugged",
    "rudder": "the rudder is smashed, so her turns are twice as wide",
    "guns": "guns are dismounted, so her broadsides lose a die",
    "mast": "a mast comes down",
    "magazine": "the magazine blows up",
}
_GAINED = {
    "fire": "is on fire",
    "leak": "is leaking",
    "rudder": "has a smashed rudder",
    "guns": "has guns dismounted",
    "mast": "has lost a mast",
    "held": "is held fast, and will be slow when she next acts",
    "blessed": "is blessed: her next volley will hit more easily",
}
_ENDED = {"fire": "on fire", "leak": "leaking", "rudder": "slow to turn", "guns": "short of guns"}
_REPAIRS = {"fire": "put out the fire", "leak": "plug the leak", "rudder": "mend the rudder"}
_CAUSES = {"fire": " to the fire", "leak": " to the leak", "reef": " on the reef", "critical": " to the hit"}


def tell_ship(battle: Battle, state: State, event: ShipEvent) -> Telling:
    if isinstance(event, Sailing):
        return _sailing(battle, state, event)
    if isinstance(event, Attack):
        return _attack(battle, state, event)
    if isinstance(event, Damage):
        return _damage(battle, state, event)
    return _upkeep(battle, state, event)


def name(battle: Battle, subject: str) -> str:
    """Of a fleet, a unit, a vessel or a hazard."""
    return hazard_name(subject) if ":" in subject else battle.name_of(subject)


def _sailing(battle: Battle, state: State, event: Sailing) -> Telling:
    if isinstance(event, e.VesselShifted):
        far = inches(math.dist(event.start.point, event.end.point))
        mover = hazard_name(event.source) if ":" in event.source else "the referee"
        line = f"{sentence(mover)} moved {battle.name_of(event.vessel)} {far}."
        return Telling(line, minor=event.source == "referee", fleet=state.vessels[event.vessel].fleet)
    unit = battle.units[event.unit]
    if isinstance(event, e.UnitArrived):
        line = f"{battle.name_of(unit.id)} arrived to reinforce {battle.name_of(unit.fleet)}."
        return Telling(line, line, fleet=unit.fleet)
    if isinstance(event, e.ActivationEnded):
        acting = state.activation
        if acting and not acting.moved and not acting.fired and unit.fleet in state.in_play:
            idle = "had no orders" if battle.numbers.way else "neither moved nor fired"
            return Telling(
                f"{battle.name_of(unit.id)} {'did not fire' if unit.ship.anchored else idle}.",
                fleet=unit.fleet,
            )
        return Telling(f"{battle.name_of(unit.id)} finished acting.", minor=True, fleet=unit.fleet)
    # A squadron's move is one line of the log, and a lone ship's is her own.
    squadron = len(unit.berths) > 1
    if isinstance(event, e.UnitMoved):
        return Telling(f"{battle.name_of(unit.id)} got under way.", minor=not squadron, fleet=unit.fleet)
    if isinstance(event, e.VesselCarried):
        return _carried(battle, state, event)
    if event.legs:
        how = f"sailed {inches(length_of(event.legs))}"
    elif event.start == event.end and not event.stopped_by:
        return Telling(f"{battle.name_of(event.vessel)} held her course.", minor=True, fleet=unit.fleet)
    else:
        how = "stopped" if event.start == event.end else "warped"
    line = f"{battle.name_of(event.vessel)} {how}{_stop(battle, state, event)}."
    return Telling(line, minor=squadron and not event.stopped_by, fleet=unit.fleet)


def _carried(battle: Battle, state: State, event: e.VesselCarried) -> Telling:
    """A squadron with no move is told of once, by its command ship. Only what nobody ordered is captioned."""
    unit, lead = battle.units[event.unit], command_ship(battle, state, event.unit)
    unbidden = not (state.activation and state.activation.moved)
    for_all = unbidden and lead is not None and lead.id == event.vessel
    who = battle.name_of(unit.id) if for_all and not event.stopped_by else battle.name_of(event.vessel)
    far = inches(math.dist(event.start.point, event.end.point))
    line = f"The sea carried {who} on {far}{_stop(battle, state, event)}."
    minor = len(unit.berths) > 1 and not (for_all or event.stopped_by)
    return Telling(line, line if for_all else "", minor, unit.fleet)


def _stop(battle: Battle, state: State, event: e.VesselMoved | e.VesselCarried) -> str:
    if not event.stopped_by:
        return ""
    if for_sea_room(battle, state, event.vessel, event.end, event.stopped_by):
        return f", keeping sea room from {battle.name_of(event.stopped_by)}"
    obstacle = {"land": "the shore", "edge": "the table's edge"}.get(event.stopped_by)
    return f", up against {obstacle or name(battle, event.stopped_by)}"


def _hits(count: int) -> str:
    return spelt_out(count, "hit") if count else "no hits"


def _roll(event: e.VolleyFired | e.VesselStruck) -> str:
    return f"rolled {faces(event.dice) or 'no dice'}, needing {needing(event.needs)}, {_hits(event.hits)}"


def _attack(battle: Battle, state: State, event: Attack) -> Telling:
    vessel, fleet = battle.name_of(event.vessel), state.vessels[event.vessel].fleet
    match event:
        case e.VolleyFired():
            target = name(battle, event.target)
            raking = any(why == "raking" for why, _ in event.dice_modifiers)
            shot = "" if event.shot == "round" else f" with {event.shot} shot"
            did = f"{vessel} {'raked' if raking else 'fired on'} {target}"
            extra = " from end to end" if raking else ""
            aim = {"round": "", "chain": ", at the rigging", "grape": ", at the crew"}[event.shot]
            return Telling(
                f"{did}{shot}: {_roll(event)}.",
                f"{did}{extra}{shot}{aim}: {dice(len(event.dice))} needing {needing(event.needs)}, "
                f"{_hits(event.hits)}.",
                fleet=fleet,
            )
        case e.VesselStruck():
            source = name(battle, event.source)
            did = {
                "reef": f"{vessel} scraped over a reef",
                "ram": f"{source} rammed {vessel}",
                "blast": f"The blast caught {vessel}",
            }.get(event.cause, f"{sentence(source)} struck {vessel}")
            line = f"{did}: {_roll(event)}."
            return Telling(line, f"{did}: {_hits(event.hits)}.", fleet=fleet)
        case e.FireshipIgnited():
            caption = f"{vessel} blew herself up, burning friend and foe within {inches(event.radius)}!"
            return Telling(f"{vessel} blew herself up.", caption, fleet=fleet)
        case e.BoardingFought():
            target = battle.name_of(event.target)
            did = f"{vessel} boarded {target}"
            cost = f"{target} took {_hits(event.hits)}, {vessel} {_hits(event.target_hits)}"
            caption = f"{did}, {len(event.dice)} crew against {len(event.target_dice)}. {cost}."
            return Telling(f"{did}: {cost}.", caption, fleet=fleet)


def _damage(battle: Battle, state: State, event: Damage) -> Telling:
    if isinstance(event, e.UnitLost):
        unit = battle.units[event.unit]
        fates = {state.vessels[berth.id].fate for berth in unit.berths}
        worth_telling = len(unit.berths) > 1 and fates <= {"sunk", "taken"}
        return Telling(
            f"Nothing is left of {battle.name_of(unit.id)} on the table.", "", not worth_telling, event.fleet
        )
    was = state.vessels[event.vessel]
    vessel = battle.name_of(event.vessel)
    match event:
        case e.HullDamaged():
            left = was.hull - event.amount
            line = f"{vessel} lost {event.amount} hull{_CAUSES.get(event.cause, '')}, leaving {left}."
            # No dice announce this damage, so nothing else would explain it.
            caption = f"{line * (event.cause in ('fire', 'leak'))} {half_hull(battle, state, event)}".strip()
            return Telling(line, caption, fleet=was.fleet)
        case e.RiggingDamaged():
            line = f"{vessel} lost {number(event.amount)} speed, leaving {number(was.speed - event.amount)}."
            return Telling(line, fleet=was.fleet)
        case e.CrewLost():
            line = f"{vessel} lost {event.amount} crew, leaving {was.crew - event.amount}."
            return Telling(line, _last_crew(battle, state, event), fleet=was.fleet)
        case e.CriticalRolled():
            caption = f"A critical hit on {vessel}: {_CRITICALS[event.critical]}!"
            return Telling(f"Critical hit on {vessel}: {event.critical}.", caption, fleet=was.fleet)
        case e.VesselLost():
            return _lost(battle, state, event)


def half_hull(battle: Battle, state: State, event: e.HullDamaged) -> str:
    """No event announces the points for a ship at half hull, so the score would jump unexplained."""
    ship, hull = battle.ships[event.vessel], state.vessels[event.vessel].hull
    if (
        crippled(ship, hull)
        or not crippled(ship, hull - event.amount)
        or event.amount >= hull
        or ship.vessels > 1
    ):
        return ""
    points = half_points(battle, event.vessel)
    worth = f", worth {counted(points, 'point')}" if points else ""
    return f"{battle.name_of(event.vessel)} is down to half hull or less{worth}."


def _last_crew(battle: Battle, state: State, event: e.CrewLost) -> str:
    was = state.vessels[event.vessel]
    if not 0 < was.crew - event.amount <= battle.numbers.last_crew < was.crew:
        return ""
    spared = event.cause == "boarding" and not crippled(battle.ships[was.id], was.hull)
    when = " next round" if spared else ""
    its, it = ("its", "it") if "ashore" in battle.ships[was.id].traits else ("her", "her")
    return f"{battle.name_of(was.id)} is down to {its} last crew: boarders can take {it}{when}."


def _lost(battle: Battle, state: State, event: e.VesselLost) -> Telling:
    vessel = battle.name_of(event.vessel)
    if event.fate == "withdrawn":
        return Telling(f"{vessel} left the battle.", minor=True, fleet=event.fleet)
    if event.fate == "escaped":
        return Telling(f"{vessel} got away.", f"{vessel} got safely away!", fleet=event.fleet)
    ship, sunk = battle.ships[event.vessel], event.fate == "sunk"
    if "ashore" in ship.traits:
        line = f"{vessel} was {'destroyed' if sunk else 'captured'}"
    else:
        line = f"{vessel} {'sank' if sunk else 'was taken as a prize'}"
    # Half of the points may be on the score already, for half hull.
    halved = (
        crippled(ship, state.vessels[event.vessel].hull)
        and 0 < half_points(battle, event.vessel) < ship.points
    )
    if event.by:
        line += f", worth {counted(ship.points, 'point')} to {battle.name_of(event.by)}"
        line += ", half hull included" * halved
    return Telling(f"{line}.", f"{line}!", fleet=event.fleet)


def _upkeep(battle: Battle, state: State, event: Upkeep) -> Telling:
    vessel, fleet = battle.name_of(event.vessel), state.vessels[event.vessel].fleet
    match event:
        case e.ConditionGained(condition="shaken"):
            # A squadron is shaken as one, and that is said once.
            unit = battle.units[state.vessels[event.vessel].unit]
            mates = (state.vessels[berth.id] for berth in unit.berths)
            said = any(mate.afloat and "shaken" in mate.conditions for mate in mates)
            return Telling(
                f"{vessel if said else battle.name_of(unit.id)}: shaken, and will fire worse next time.",
                "",
                said,
                fleet,
            )
        case e.ConditionGained():
            line = f"{vessel} {_GAINED[event.condition]}."
            caption = line if event.condition in ("held", "blessed") else ""
            # The critical hit's own line has said it.
            return Telling(line, caption, event.condition in ("leak", "rudder", "guns", "mast"), fleet)
        case e.ConditionEnded():
            line = f"{vessel} is no longer {_ENDED.get(event.condition, event.condition)}."
            return Telling(line, minor=True, fleet=fleet)
        case e.RepairRolled():
            job = _REPAIRS.get(event.condition, "remount the guns")
            line = f"The crew of {vessel} {'managed' if event.repaired else 'failed'} to {job}"
            caption = f"{line}." if event.repaired else ""
            return Telling(f"{line} ({event.die}, needing {needing(event.needs)}).", caption, fleet=fleet)
        case e.VesselMended(cause="regrowth"):
            return Telling(f"{vessel} grew back to {event.hull} hull.", fleet=fleet)
        case e.VesselMended():
            return Telling(f"{vessel} is as good as new.", minor=True, fleet=fleet)
