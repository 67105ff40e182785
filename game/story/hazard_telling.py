"""Weather, monsters and phenomena in words."""

from game.model import events as e
from game.model.battle import Battle
from game.model.state import Hazard, State
from game.story.words import Telling, compass, hazard_name, ordinal, percent, sentence, spelt

HazardEvent = (
    e.SpecialTriggered | e.WindChanged | e.WeatherChanged | e.HazardMarked | e.HazardActed
    | e.MonsterWounded | e.HazardLeft
)  # fmt: skip

_WARNINGS = {
    "fog": "Fog rolls in. Guns cannot see through it.",
    "squall": "A squall is gathering. From round {due} it will tear the rigging of ships in its way.",
    "kraken": "The water boils! In round {due} the kraken will rise here: get clear.",
    "serpent": "A sea serpent has the scent of {quarry}, and will strike in round {due}.",
    "leviathan": "The leviathan will charge down the marked lane in round {due}: get clear.",
    "maelstrom": "The sea begins to turn. From round {due} a maelstrom will drag ships in.",
    "ghost_ship": "A ghost ship will sail the marked lane in round {due}, frightening every crew in it.",
    "st_elmos_fire": "St Elmo's fire glows on the water. The first ship to reach it will shoot better.",
}
_ACTS = {
    "fog": "The fog drifts downwind.",
    "squall": "The squall sweeps on.",
    "kraken": "The kraken lashes out!",
    "serpent": "The sea serpent goes for {quarry}!",
    "leviathan": "The leviathan charges!",
    "maelstrom": "The maelstrom drags at every ship near it.",
    "ghost_ship": "The ghost ship glides through.",
    "st_elmos_fire": "St Elmo's fire flickers.",
}
_HARMLESS = ("fog", "st_elmos_fire")


def tell_hazard(battle: Battle, state: State, event: HazardEvent) -> Telling:
    match event:
        case e.SpecialTriggered():
            # What it brings has a caption of its own.
            return Telling(f"Event: {hazard_name(event.name).removeprefix('the ')}.")
        case e.WindChanged():
            line = f"The wind swung round to blow from the {compass(event.wind_from)}."
            return Telling(line, line)
        case e.WeatherChanged():
            return _weather(battle, event)
        case e.HazardMarked():
            return _marked(battle, state, event.hazard)
        case e.HazardActed():
            was = state.hazards.get(event.hazard.id, event.hazard)
            line = _worded(_ACTS, battle, was, "{name} stirs.")
            if was.kind == "kraken" and was.risen != event.hazard.risen:
                line = "The kraken dives, and the water boils anew." if was.risen else "The kraken rises!"
            kin = [each.id for each in state.hazards.values() if each.kind == was.kind]
            if was.id in kin[1:]:  # or it would seem to act twice
                line = line.replace("The ", f"The {ordinal(kin.index(was.id) + 1)} ", 1)
            harmless = was.kind in _HARMLESS
            return Telling(line, "" if harmless else line, minor=harmless)
        case e.MonsterWounded():
            left = state.hazards[event.monster].hull - event.amount
            line = f"{sentence(hazard_name(event.monster))} lost {event.amount} hull, leaving {left}."
            return Telling(line, fleet=event.by)
        case e.HazardLeft():
            return _left(battle, event)


def _weather(battle: Battle, event: e.WeatherChanged) -> Telling:
    if event.weather == "fair":
        return Telling("The weather is fair again.", "The weather is fair again.")
    speed = percent(battle.numbers.events[event.weather].factor)
    guns = ", and guns hit less often" if event.weather == "gale" else ""
    line = f"A {event.weather}, to the end of round {event.until}"
    return Telling(f"{line}.", f"{line}: sailing ships move at {speed}{guns}.")


def _worded(words: dict[str, str], battle: Battle, hazard: Hazard, otherwise: str) -> str:
    quarry = battle.name_of(hazard.quarry) if hazard.quarry else "its prey"
    name = sentence(hazard_name(hazard.kind))
    return words.get(hazard.kind, otherwise).format(name=name, due=hazard.due, quarry=quarry)


def _marked(battle: Battle, state: State, hazard: Hazard) -> Telling:
    line = _worded(_WARNINGS, battle, hazard, "{name} is coming, in round {due}.")
    was = state.hazards.get(hazard.id)
    if was is None:
        # One event may bring several banks of fog, whose ids differ after the dash.
        twin = hazard.kind == "fog" and any(
            other.rpartition("-")[0] == hazard.id.rpartition("-")[0] != "" for other in state.hazards
        )
        kin = sum(other.kind == hazard.kind for other in state.hazards.values())
        if kin and hazard.kind == "fog":
            line = line.replace("Fog", "More fog", 1)
        elif kin:
            line = f"{line} That makes {spelt(kin + 1)} of them."
        return Telling(line, "" if twin else line, minor=twin)
    if hazard.quarry or hazard.length:
        return Telling(line, line)
    return Telling(f"{sentence(hazard_name(hazard.kind))} is still there.", minor=True)


def _left(battle: Battle, event: e.HazardLeft) -> Telling:
    name = hazard_name(event.hazard)
    if event.why == "spent":
        line = f"{sentence(name)} is gone."
        return Telling(line, "" if event.hazard.partition(":")[0] in _HARMLESS else line)
    who = battle.name_of(event.by) if event.by else "The sea"
    if event.why == "claimed":
        return Telling(f"{who} reached {name}.", fleet=event.by)
    return Telling(f"{who} slew {name}.", f"{who} slew {name}!", fleet=event.by)
