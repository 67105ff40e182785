"""The sums behind an event, for "Why?"."""

import math
from collections import Counter

from game.geometry.legs import length_of
from game.geometry.pose import turn_between
from game.model import events as e
from game.model import turn_events as t
from game.model.battle import Battle
from game.model.own_code import is_own
from game.model.state import State
from game.sequencers.odds import challenge_odds
from game.story.statistics import hit_chance
from game.story.turn_telling import challenge_totals, cube_colour, cube_counts
from game.story.words import counted, dice, faces, inches, needing, number, percent

_MODIFIERS = {
    "guns": "dismounted guns",
    "crippled": "being at half hull",
    "rigging": "the target's damaged rigging",
    "first_strike": "striking a ship that is still ready",
    "weather_gauge": "firing down the wind",
    "blessed": "St Elmo's fire",
    "shaken": "being shaken",
    "gale": "the gale",
    "straggler": "straying from the command ship",
}


def working(battle: Battle, state: State, event: e.Event) -> tuple[str, ...]:
    """Empty for an event with nothing to add up."""
    match event:
        case t.BagFilled() if not is_own(state.turn.sequencer) and state.turn.sequencer != "draw":
            units = sum(event.cubes.get(fleet.id, 0) for fleet in battle.fleets)
            halves = counted(event.cubes.get("half", 0), "half cube")
            return (f"{counted(units, 'unit')} on the table: a cube each, and {halves}.",)
        case t.CubesDrawn():
            return _draw(battle, event)
        case t.ChallengeRolled():
            return _challenge(battle, event)
        case t.PlayerTurnStarted():
            least = battle.rules.least_allowance
            return (f"The higher of {least} and Command {event.command} is {event.allowance}.",)
        case e.VesselMoved() if event.legs:
            off = abs(turn_between(state.wind_from, event.start.heading))
            return (
                f"Speed {number(state.vessels[event.vessel].speed)}, with the bow {off:.0f}° off the wind, "
                f"allowed {inches(event.allowance)}. She used {inches(length_of(event.legs))}.",
            )
        case e.VolleyFired():
            return _volley(battle, event)
        case e.VesselStruck():
            return (_rolled(event.dice, event.needs, event.hits),)
        case e.BoardingFought():
            crews = (
                (event.vessel, event.dice, event.hits),
                (event.target, event.target_dice, event.target_hits),
            )
            return tuple(f"{battle.name_of(who)}: {_rolled(d, event.needs, hits)}" for who, d, hits in crews)
        case e.CriticalRolled():
            return (f"The die showed {event.die}: {event.critical}.",)
        case e.FleetWithdrew(conceded=True):
            return (
                "A player may concede at any time. The fleet withdraws at once, whatever it has lost, "
                "and can then win only through an ally.",
            )
        case e.FleetWithdrew():
            return (
                f"{event.lost} of {event.points} points is {percent(event.lost / max(1, event.points))}.",
            )
    return ()


def _draw(battle: Battle, event: t.CubesDrawn) -> tuple[str, ...]:
    held = cube_counts(event.bag, lambda cube: cube_colour(cube, lambda fleet: battle.fleet(fleet).colour))
    if battle.rules.redraw_specials and event.bag.get("special"):
        return (f"The bag held {held}.",)  # replacements make the hand's size a matter of chance too
    ways = math.prod(math.comb(event.bag[cube], count) for cube, count in Counter(event.cubes).items())
    hands = math.comb(sum(event.bag.values()), len(event.cubes))
    return (
        f"The bag held {held}.",
        f"The chance of this hand was {ways} in {hands}, or {percent(ways / hands)}.",
    )


def _challenge(battle: Battle, event: t.ChallengeRolled) -> tuple[str, ...]:
    ours, theirs = challenge_totals(event)
    chance = challenge_odds(event.challenger_command, event.holder_command, event.bonus)
    return (
        f"{battle.name_of(event.challenger)}: die {event.challenger_die} + Command {event.challenger_command}"
        f" = {ours}.",
        f"{battle.name_of(event.holder)}: die {event.holder_die} + Command {event.holder_command}"
        f" + bonus {event.bonus} = {theirs}.",
        f"Such a challenge beats the holder {chance * 36} times in 36.",
    )


def _volley(battle: Battle, event: e.VolleyFired) -> tuple[str, ...]:
    more = "".join(f", {by:+} for {_MODIFIERS.get(name, name)}" for name, by in event.dice_modifiers)
    harder = "".join(
        f", {abs(by)} {'worse' if by > 0 else 'better'} for {_MODIFIERS.get(name, name)}"
        for name, by in event.needs_modifiers
    )
    side = "fort's" if "ashore" in battle.ships[event.vessel].traits else event.battery
    battery = f"The {side} battery has {dice(event.base_dice)}"
    needs = f"At {inches(event.range)} it needs {needing(event.base_needs)}"
    return (
        f"{battery}{more}: {dice(len(event.dice))}." if more else f"{battery}.",
        f"{needs}{harder}: {needing(event.needs)}." if harder else f"{needs}.",
        _rolled(event.dice, event.needs, event.hits),
    )


def _rolled(rolled: tuple[int, ...], needs: int, hits: int) -> str:
    average = number(len(rolled) * hit_chance(needs))
    return f"Rolled {faces(rolled)} for {counted(hits, 'hit')}; the average is {average}."
