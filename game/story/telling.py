"""Any event as a log line and, where it deserves one, a caption."""

from collections import Counter

from game.model import events as e
from game.model.battle import Battle, Hold
from game.model.own_code import inner_name
from game.model.state import State
from game.model.turn_events import HandResolved, RoundStarted, TurnEvent
from game.story.hazard_telling import HazardEvent, tell_hazard
from game.story.ship_telling import ShipEvent, tell_ship
from game.story.skips import skip_notice, skipped_in_battle
from game.story.standing import goal_name
from game.story.turn_telling import cube_colour, tell_turn
from game.story.words import Telling, capitalised, counted, faces, hazard_name, listed

_SCORED_FOR = {
    "hold": "holding the marked water",
    "escort": "bringing a ship through",
    "sink": "the loss of the marked ship",
    "slay": "a share in the kill",
    "monster": "slaying a monster",
}
_CUES = ("force_cubes", "force_dice", "trigger_event", "new_rolls")


def tell(battle: Battle, state: State, event: e.Event) -> Telling:
    """`state` is as it was before the event."""
    if isinstance(event, TurnEvent):
        anchored = [unit.id for unit in battle.units.values() if unit.ship.anchored]
        waiting = {(each.fleet, each.unit) for each in state.afloat() if each.unit not in state.turn.marks}
        ready = Counter(fleet for fleet, _ in waiting)
        told = tell_turn(
            battle.name_of, state.turn, event, battle.rules, ready, lambda f: battle.fleet(f).colour, anchored
        )
        if isinstance(event, RoundStarted) and not any(state.afloat()):
            return Telling(told.line, f"Round {event.round}. No ship is on the sea yet.")
        if skipped := skipped_in_battle(state, event):
            return _with_skips(battle, told, skipped, first=not isinstance(event, HandResolved))
        return told
    if isinstance(event, HazardEvent):
        return tell_hazard(battle, state, event)
    if isinstance(event, ShipEvent):
        return tell_ship(battle, state, event)
    match event:
        case e.PointsScored():
            points = counted(event.points, "point")
            line = f"{battle.name_of(event.fleet)} scored {points} for {_scored_for(battle, event)}."
            return Telling(line, line, fleet=event.fleet)
        case e.FleetWithdrew(conceded=True):
            line = f"{battle.name_of(event.fleet)} conceded, and left the battle."
            return Telling(line, line, fleet=event.fleet)
        case e.FleetWithdrew():
            line = (
                f"{battle.name_of(event.fleet)} withdrew, having lost {event.lost} of {event.points} points."
            )
            return Telling(line, line, fleet=event.fleet)
        case e.RefereeIntervened():
            line = f"The referee {intervention(battle, event)}."
            return Telling(line, "" if is_cue(event) else line)
        case e.BattleEnded():
            line = f"{headline(battle, event)}. {reason(battle, event)}"
            return Telling(line, line, fleet=event.winner or "")


def is_cue(event: e.Event) -> bool:
    """Whether the referee is arranging what is to come. That is for the log, and not for the audience."""
    return isinstance(event, e.RefereeIntervened) and event.action in _CUES


def _scored_for(battle: Battle, event: e.PointsScored) -> str:
    rings = sum(isinstance(goal, Hold) for goal in battle.objectives)
    if event.kind == "hold" and rings > 1 and event.objective is not None:
        quarter, _, rest = goal_name(battle, event.objective).partition(" ")
        return f"holding the {quarter if quarter.isupper() else quarter.lower()} {rest}"
    return _SCORED_FOR[event.kind]


def _with_skips(battle: Battle, told: Telling, skipped: tuple[str, ...], *, first: bool) -> Telling:
    notice = skip_notice(battle.name_of, skipped)
    if told.minor:
        return Telling(notice, notice, fleet=skipped[0])
    line = f"{notice} {told.line}" if first else f"{told.line} {notice}"
    return Telling(line, line, fleet=told.fleet)


def team_name(battle: Battle, team: tuple[str, ...]) -> str:
    return listed(map(battle.name_of, team))


def headline(battle: Battle, event: e.BattleEnded) -> str:
    return f"Victory to {team_name(battle, battle.team_of[event.winner])}" if event.winner else "A draw"


def reason(battle: Battle, event: e.BattleEnded) -> str:
    """Why a battle ended as it did."""
    return capitalised(_reason(battle, event))


def _reason(battle: Battle, event: e.BattleEnded) -> str:
    ranked = sorted(battle.by_team(event.scores).items(), key=lambda total: -total[1])
    scores = [f"{team_name(battle, team)} {score}" for team, score in ranked]
    points = "; ".join(scores) if len(battle.teams) < len(battle.fleets) else listed(scores)
    conceded = f"{team_name(battle, event.conceded)} conceded. " if event.conceded else ""
    if event.reason == "round_limit":
        return f"{conceded}After {counted(battle.rounds, 'round')}, points decided: {points}."
    if event.reason == "objective":
        return f"{conceded}An objective decided the battle. Points: {points}."
    if event.winner is None:
        return f"{conceded}The last fleets withdrew together. Points: {points}."
    losers = [fleet.id for fleet in battle.fleets if battle.hostile(event.winner, fleet.id)]
    beaten = team_name(battle, tuple(fleet for fleet in losers if fleet not in event.conceded))
    return f"{conceded}{beaten} could fight no longer, and withdrew." if beaten else conceded.strip()


def intervention(battle: Battle, event: e.RefereeIntervened) -> str:
    subject = battle.name_of(event.subject)
    match event.action:
        case "place_vessel":
            return f"moved {subject}"
        case "repair_vessel":
            return f"repaired {subject}"
        case "sink_vessel":
            return f"sank {subject}"
        case "trigger_event":
            return f"called up {hazard_name(event.subject)}"
        case "set_wind":
            return "changed the wind"
        case "switch_sequencer":
            name = SEQUENCER_NAMES.get(event.subject, inner_name(event.subject))
            return f"switched to {name} from the next round"
        case "set_seat":
            seat = "a player" if event.detail == "human" else f"the computer ({event.detail})"
            return f"gave {subject} to {seat}"
        case "force_cubes":
            cubes = (cube_colour(cube, lambda fleet: battle.fleet(fleet).colour) for cube in event.cubes)
            return f"chose the next cubes: {listed(cubes) or 'none'}"
        case "force_dice":
            return f"chose the next dice: {faces(event.dice) or 'none'}"
        case "rewind":
            return "rewound the battle"
        case "new_rolls":
            return "asked for new rolls"
    return "stepped in, to " + event.action.replace("_", " ")


SEQUENCER_NAMES = {
    "bag": "the bag",
    "command": "Command",
    "classic": "classic turns",
    "alternate": "alternating",
    "draw": "the single draw",
}
