"""The rules behind any event, and its sums."""

from dataclasses import dataclass

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.own_code import is_own
from game.model.state import State
from game.story.baselines import baseline_rules
from game.story.own_rules import with_code
from game.story.rulebook import Rule, rule
from game.story.skips import skipped_in_battle
from game.story.telling import tell
from game.story.working import working

_ALWAYS: dict[type, tuple[str, ...]] = {
    t.PhaseStarted: ("phases",),
    t.ChallengeDeclined: ("C6", "C11"),
    t.BagFilled: ("B1", "B2", "B3", "B18"),
    t.UnitsNominated: ("B5", "B12"),
    t.CubesRemoved: ("B18",),
    t.PlayerTurnStarted: ("C2", "C8", "C3"),
    t.PlayerTurnStopped: ("C8", "C4"),
    e.UnitMoved: ("moving", "formation"),
    e.VesselCarried: ("way", "sea_room"),
    e.UnitArrived: ("reinforcements",),
    e.FireshipIgnited: ("fireship",),
    e.CriticalRolled: ("criticals",),
    e.BoardingFought: ("boarding",),
    e.UnitLost: ("units",),
    e.ActivationEnded: ("activation",),
    e.WindChanged: ("wind_shift", "wind"),
    e.MonsterWounded: ("monsters",),
    e.FleetWithdrew: ("withdrawal",),
    e.RefereeIntervened: ("referee",),
}
#: The rule behind each cause of damage, and each modifier of a volley, where its name is not the rule's.
_RULE_OF = {
    "gunnery": "shot",
    "critical": "criticals",
    "blast": "fireship",
    "reef": "reefs",
    "event": "warnings",
    "crippled": "damage",
    "rigging": "hitting",
    "straggler": "formation",
    "monster": "monsters",
    "sunk": "damage",
    "taken": "boarding",
    "escaped": "escort",
    "withdrawn": "withdrawal",
}


@dataclass(frozen=True, slots=True)
class Why:
    line: str
    #: The event's own arithmetic, a sentence to each step.
    working: tuple[str, ...]
    #: Never empty; the most telling comes first.
    rules: tuple[Rule, ...]


def why(battle: Battle, state: State, event: e.Event) -> Why:
    """`state` is as it was before the event."""
    names = (
        baseline_rules(state.turn.sequencer, event)
        or _ALWAYS.get(type(event))
        or (
            _turn_rules(battle, state, event)
            if isinstance(event, t.TurnEvent)
            else _sea_rules(battle, state, event)
        )
    )
    if is_own(state.turn.sequencer) and isinstance(event, t.TurnEvent):
        names = _own_rules(with_code(battle, state.turn.sequencer), event)
    if skipped_in_battle(state, event):
        names = ({"bag": "B12", "command": "C9"}.get(state.turn.sequencer, ""), *names)
    unique = dict.fromkeys(_RULE_OF.get(name, name) for name in names if name)
    if isinstance(event, e.BattleEnded) and len(event.winners) > 1:
        unique["allies"] = None
    rules = tuple(rule(name, battle.numbers, battle.rules) for name in unique)
    return Why(tell(battle, state, event).line, working(battle, state, event), rules)


def _own_rules(sequencer: str, event: t.TurnEvent) -> tuple[str, ...]:
    """None of the bag's or Command's rules is known to hold."""
    match event:
        case t.RoundStarted() | t.PhaseStarted():
            return ("phases",)
        case t.SpecialsRolled():
            return "classic_events", "triggers"
    return sequencer, "activation" if isinstance(event, t.UnitActivated) else ""


def _turn_rules(battle: Battle, state: State, event: t.TurnEvent) -> tuple[str, ...]:
    def by_sequencer(bag: str, command: str, other: str = state.turn.sequencer) -> str:
        """Any other sequencer has a rule of its own name."""
        return {"bag": bag, "command": command}.get(state.turn.sequencer, other)

    many = "C12" if len(state.in_play) > 2 and state.turn.sequencer == "command" else ""
    match event:
        case t.RoundStarted():
            return "phases", {"bag": "B10", "command": "C1"}.get(event.sequencer, "")
        case t.InitiativeRolled():
            return (by_sequencer("B11", "C10"),)
        case t.InitiativeHeld(why="conceded"):
            return "C12", "withdrawal"
        case t.InitiativeHeld():
            return by_sequencer(
                "B4", "C5" if event.why == "zone" else "C10" if event.why == "roll" else "C4"
            ), many
        case t.InitiativeSet():
            return by_sequencer("B4", "C4"), by_sequencer("B11", many, "")
        case t.FleetTurnStarted():
            return (state.turn.sequencer,)
        case t.SpecialsRolled():
            return by_sequencer("B3", "C13", "classic_events"), "triggers"
        case t.ChallengeRolled():
            return "C6", "C7", "C11", many
        case t.CubesDrawn():
            kinds = {event.fleet: "B6", "half": "B7", "special": "B3"}
            return *(kinds.get(cube, "B8") for cube in event.cubes), "B13"
        case t.CubeSetAside():
            return ("B17", "B3") if event.cube == "special" else ("B15", "B18")
        case t.HandResolved():
            return ("B14",) if event.unserved else ("B13",)
        case t.UnitActivated(half=True):
            return "B7", "activation", "B19" if len(battle.units[event.unit].berths) > 1 else ""
        case t.UnitActivated() if event.drawer:
            return ("B6", "B9") if event.drawer == event.fleet else ("B8", "B16")
    return by_sequencer("B6", "C8"), "activation"


def _sea_rules(battle: Battle, state: State, event: e.Event) -> tuple[str, ...]:
    def kind(hazard: str) -> str:
        return hazard.partition(":")[0]

    match event:
        case e.VesselMoved(legs=()) if event.start != event.end:
            return ("warping",)
        case e.VesselMoved():
            oared = "oared" in battle.ships[event.vessel].traits
            weather = "" if oared or state.weather == "fair" else state.weather
            held = "held" if "held" in state.vessels[event.vessel].conditions else ""
            stopper = state.vessels.get(event.stopped_by)
            friend = stopper and not battle.hostile(stopper.fleet, battle.units[event.unit].fleet)
            room = "sea_room" if friend and battle.numbers.sea_room else ""
            return room, "moving", "oared" if oared else "wind", weather, held
        case e.VesselShifted():
            return (kind(event.source),)
        case e.VolleyFired():
            lobbed = event.battery == "bow" and "lob" in battle.ships[event.vessel].traits
            modifiers = (name for name, _ in (*event.dice_modifiers, *event.needs_modifiers))
            return "lob" if lobbed else "", "hitting", *modifiers, "shot", "batteries"
        case e.VesselStruck():
            return (kind(event.source), "warnings") if event.cause == "event" else (event.cause,)
        case e.HullDamaged():
            return event.cause, "damage"
        case e.RiggingDamaged():
            return "squall" if event.cause == "event" else event.cause, "hitting"
        case e.CrewLost():
            return "ghost_ship" if event.cause == "event" else event.cause, "boarding"
        case e.ConditionGained() | e.ConditionEnded() | e.RepairRolled():
            return (event.condition,)
        case e.VesselMended():
            return (event.cause,)
        case e.VesselLost():
            return event.fate, "points"
        case e.SpecialTriggered():
            return event.name, "triggers"
        case e.WeatherChanged():
            return (next((each for each in (event.weather, state.weather) if each != "fair"), "wind"),)
        case e.HazardMarked() | e.HazardActed():
            return event.hazard.kind, "warnings"
        case e.HazardLeft():
            return kind(event.hazard), "monsters" if event.why == "slain" else ""
        case e.PointsScored():
            return event.kind, "points"
        case e.BattleEnded(reason="objective"):
            return *(objective.kind for objective in battle.objectives), "points"
        case e.BattleEnded(reason="withdrawal") if event.conceded:
            return ("withdrawal",)
        case e.BattleEnded(reason="withdrawal"):
            return "withdrawal", "points"
    return ("points",)
