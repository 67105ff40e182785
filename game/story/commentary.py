"""A running commentary for onlookers: short, about who acts and why, and with fleets by their colours."""

from collections import Counter
from collections.abc import Callable

from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.state import State
from game.model.turn import HALF, SPECIAL, Turn
from game.rules.units import ready_units
from game.story.tips import event_tip
from game.story.turn_telling import challenge_totals, cube_colour
from game.story.words import listed, one_of, sentence, spelt, spelt_out

_Namer = Callable[[str], str]
_ORDINALS = ("", "second ", "third ", "fourth ", "fifth ")


def comment(battle: Battle, before: State, event: e.Event) -> str:
    """Empty for an event that leaves the last comment true."""

    def colour(cube: str) -> str:
        return cube_colour(cube, lambda fleet: battle.fleet(fleet).colour)

    def name(fleet: str) -> str:
        return colour(fleet).title()

    turn = before.turn
    match event:
        case t.RoundStarted():
            return "A new round: every unit will act once."
        case t.PhaseStarted(phase="boarding"):
            return "Every unit has acted. Boarders go in, and the round ends."
        case t.UnitActivated() if not event.drawer:
            if turn.sequencer == "alternate" and turn.marks and turn.last_activator == event.fleet:
                left = spelt(len(ready_units(battle, before, event.fleet)))
                return f"Only {name(event.fleet)} has units left: {left} to go."
            if turn.sequencer == "alternate":
                return f"One unit each, in turn: now {name(event.fleet)} acts."
            if turn.allowance < 2:
                return f"{name(event.fleet)} activates a unit."
            return f"{name(event.fleet)} activates unit {turn.used + 1} of {turn.allowance}."
        case t.UnitsNominated() if len(event.units) < min(
            battle.rules.max_nominations, len(ready_units(battle, before, event.fleet))
        ):
            picks, draws = spelt(len(event.units)), spelt_out(len(event.units), "cube")
            return f"{name(event.fleet)} picks only {picks}, so draws {draws}: slower, but safer."
        case e.SpecialTriggered():
            lead = "A violet cube stirs the sea" if SPECIAL in turn.drawn else "The sea stirs"
            return f"{lead}: {event_tip(battle, event.name).title}."
        case e.FleetWithdrew():
            return f"{name(event.fleet)} has had enough, and withdraws."
        case e.BattleEnded():
            winners = battle.team_of[event.winner] if event.winner else ()
            return f"Victory to {listed(map(name, winners))}!" if winners else "The battle is drawn."
    return _of_the_bag(turn, event, name, colour) or _of_turns(turn, event, name)


def _of_the_bag(turn: Turn, event: e.Event, name: _Namer, colour: _Namer) -> str:
    match event:
        case t.BagFilled():
            shared = [
                f"{spelt(n)} {colour(cube)}" for cube in (HALF, SPECIAL) if (n := event.cubes.get(cube))
            ]
            more = f", then {listed(shared)}" if shared else ""
            return f"Into the bag goes a cube for every unit{more}."
        case t.UnitsNominated():
            count = len(event.units)
            picks, draws = spelt_out(count, "unit"), spelt_out(count, "cube")
            return f"{name(event.fleet)} picks {picks}, so draws {draws}, blind."
        case t.CubesDrawn(fleet=""):
            return f"Out of the bag comes {one_of(colour(event.cubes[0]))} cube."
        case t.CubesDrawn():
            hand = [f"{spelt(n)} {colour(cube)}" for cube, n in Counter(event.cubes).items()]
            return f"{name(event.fleet)} draws {listed(hand)}."
        case t.UnitActivated():
            cube = HALF if event.half else event.fleet
            earlier = min(turn.drawn.count(cube) - turn.hand.count(cube), len(_ORDINALS) - 1)
            lead = sentence(one_of(f"{_ORDINALS[earlier]}{colour(cube)} cube"))
            if event.half:
                return f"{lead}: this ship may move or fire, but not both."
            if not turn.fleet:
                return f"{lead}: {name(event.fleet)} acts, with any unit it likes."
            if event.drawer == event.fleet:
                return f"{lead}: {name(event.fleet)} acts in full."
            return f"{lead}! {name(event.fleet)} acts in {name(event.drawer)}’s turn."
        case t.CubeSetAside() if event.cube != SPECIAL:
            return f"No unit can take {one_of(colour(event.cube))} cube, so it is set aside."
        case t.HandResolved() if event.unserved:
            who = "it waits" if len(event.unserved) == 1 else "they wait"
            return (
                f"No cube for {spelt(len(event.unserved))} of {name(event.fleet)}’s picks: {who} for later."
            )
    return ""


def _of_turns(turn: Turn, event: e.Event, name: _Namer) -> str:
    match event:
        case t.InitiativeRolled():
            totals = ", ".join(f"{name(fleet)} {die + command}" for fleet, die, command in event.rolls)
            return f"{'A tie, so again' if event.again else 'Who goes first? A die plus Command'}: {totals}."
        case t.InitiativeHeld(why="handed") if turn.last_activator:
            return f"{name(turn.last_activator)} acted last, so the initiative passes to {name(event.fleet)}."
        case t.InitiativeHeld():
            return f"{name(event.fleet)} holds the initiative, and goes first."
        case t.ChallengeDeclined():
            return f"{name(event.fleet)} does not challenge for the initiative."
        case t.ChallengeRolled():
            ours, theirs = challenge_totals(event)
            lead = f"{name(event.challenger)} challenges, {ours} against {theirs}"
            if event.won:
                return f"{lead}, and goes first!"
            return f"{lead}: a tie goes to the holder." if ours == theirs else f"{lead}, and fails."
        case t.PlayerTurnStarted():
            units, lead = (
                spelt_out(event.allowance, "unit"),
                f"{name(event.fleet)} has Command {event.command}",
            )
            floor = event.allowance > event.command
            return f"{lead}, but always gets {units}." if floor else f"{lead}: up to {units} in a row."
        case t.FleetTurnStarted() if event.allowance > 1:
            return f"{name(event.fleet)} acts with every unit before anyone can answer."
        case t.PlayerTurnStopped():
            return f"{name(event.fleet)} stops early, keeping units for later."
    return ""
