"""Tooltips: what a thing on the sea or on a ship's card will do, and when."""

from game.model.battle import Battle, Escort, Hold, Objective, Sink, Slay
from game.model.own_code import is_own
from game.model.state import Hazard, State, Vessel
from game.model.turn import BAGGED
from game.rules.sea_events import SEA_EVENTS
from game.story.rulebook import rule
from game.story.words import Line, compass, counted, hazard_name, inches, listed, spelt_out

_EDGES = {"N": 0, "E": 90, "S": 180, "W": 270}


def _tip(battle: Battle, name: str) -> Line:
    found = rule(name, battle.numbers, battle.rules)
    return Line(found.title, found.text)


# Each of these goes by its own name in the rulebook.
event_tip = trait_tip = condition_tip = _tip


def last_crew_tip(battle: Battle, vessel: Vessel) -> Line | None:
    if not (vessel.afloat and vessel.crew <= battle.numbers.last_crew):
        return None
    return Line("Last crew", "Boarders can take her in any round that she begins like this.")


def hazard_tip(battle: Battle, state: State, hazard: Hazard) -> Line:
    """When it acts next, what it does, and how long it stays."""
    general = rule(hazard.kind, battle.numbers, battle.rules)
    parts = [_when(battle, state, hazard), general.effect]
    if hazard.quarry:
        parts.insert(0, f"Hunting {battle.name_of(hazard.quarry)}.")
    if hazard.full_hull:
        shot = "" if hazard.risen else " It cannot be shot until it rises."
        parts.append(f"Hull {hazard.hull} of {hazard.full_hull}, {counted(hazard.points, 'point')}.{shot}")
    if hazard.acts_left is not None:
        parts.append(f"Lasts {spelt_out(hazard.acts_left, 'more round')}.")
    elif hazard.kind == "fog":
        parts.append("It never lifts: it blows off one edge and in at the other.")
    return Line(general.title, " ".join(part for part in parts if part))


def _when(battle: Battle, state: State, hazard: Hazard) -> str:
    if not SEA_EVENTS[hazard.kind].wakes:
        return ""
    now = hazard.due <= state.round
    when = "this round" if now else f"in round {hazard.due}"
    sequencer = state.turn.sequencer if now else state.next_sequencer or state.turn.sequencer
    cube_to_come = state.turn.bag.get("special", 0) or not state.turn.filled if now else True
    if is_own(sequencer):
        return f"Acts {when}: when the sea next stirs among the activations, or else in the end phase."
    if sequencer in BAGGED and battle.rules.special_cubes and cube_to_come:
        return f"Acts {when}: when a violet cube is drawn, or else in the end phase."
    return f"Acts {when}, in the end phase."


def weather_tip(battle: Battle, state: State) -> Line:
    wind = f"The wind is from the {compass(state.wind_from)}. {_tip(battle, 'wind').text}"
    if battle.numbers.gauge_angle:
        wind += f" {_tip(battle, 'weather_gauge').text}"
    if state.weather == "fair":
        return Line("Fair weather", wind)
    weather = rule(state.weather, battle.numbers, battle.rules)
    return Line(weather.title, f"{weather.effect} Lasts to the end of round {state.weather_until}. {wind}")


def objective_tip(battle: Battle, objective: Objective) -> Line:
    points = counted(objective.points, "point")
    match objective:
        case Hold():
            text = f"In each end phase, {points} to the side with most points of vessels inside the circle"
            return Line("Hold this water", f"{text}, of {inches(objective.radius)} radius.")
        case Escort():
            units = listed(map(battle.name_of, objective.units))
            text = (
                f"{battle.name_of(objective.fleet)} must bring {units} to "
                f"the {compass(_EDGES[objective.edge])} edge. Each vessel that ends a round within "
                f"{inches(battle.numbers.escape_range)} of it leaves, for {points}."
            )
            win = f" Getting {objective.needed} through wins at once." if objective.needed else ""
            return Line("Escort", text + win)
        case Sink():
            win = ", and the battle" if objective.decisive else ""
            unit, fleet = battle.name_of(objective.unit), battle.name_of(objective.fleet)
            return Line(f"A bounty on {unit}", f"Sinking or taking {unit} wins {fleet} {points}{win}.")
        case Slay():
            end = " The battle then ends, and most points win." if objective.decisive else ""
            text = f"When it dies, the fleets share {points} by the damage each did."
            return Line(f"Slay {hazard_name(objective.monster)}", text + end)
