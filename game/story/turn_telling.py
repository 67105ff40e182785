"""Rounds, initiative, cubes and player turns in words. Nothing here knows of ships."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping

from game.model import turn_events as t
from game.model.numbers import HouseRules
from game.model.own_code import is_own
from game.model.turn import HALF, SPECIAL, Turn
from game.story.words import (
    Telling,
    counted,
    cubes_of,
    faces,
    listed,
    needing,
    ordinal,
    sentence,
    spelt,
    spelt_out,
)

Namer = Callable[[str], str]

PHASES = {"start": "Start", "activations": "Move & Fire", "boarding": "Boarding", "end": "End"}
_SHARED_COLOURS = {HALF: "yellow", SPECIAL: "violet"}


def tell_turn(
    name_of: Namer,
    turn: Turn,
    event: t.TurnEvent,
    rules: HouseRules,
    ready: Mapping[str, int],
    colour_of: Namer | None = None,
    anchored: Collection[str] = (),
) -> Telling:
    """`turn` is as it was before the event. Without `colour_of`, a fleet's cubes go by its name.

    `ready` counts each fleet's ready units. `anchored` units are never told that they may move.
    """

    def colour(cube: str) -> str:
        return cube_colour(cube, colour_of or name_of)

    match event:
        case t.BagFilled() | t.CubesDrawn() | t.FleetTurnStarted() if is_own(turn.sequencer):
            return _plainly(name_of, colour, event)
        case t.RoundStarted():
            return Telling(f"Round {event.round}", f"Round {event.round}. Every unit will act once.")
        case t.PhaseStarted():
            return Telling(f"{PHASES[event.phase]} phase.", minor=True)
        case t.CubesDrawn(fleet=""):
            return lone_cube(name_of, colour, event.cubes[0])
        case t.InitiativeSet() if turn.sequencer == "draw":
            return Telling(
                f"The order for boarding is {', then '.join(map(name_of, event.order))}.", minor=True
            )
        case t.FleetTurnStarted() if turn.sequencer == "alternate":
            return Telling(f"{name_of(event.fleet)} may activate one unit.", minor=True, fleet=event.fleet)
        case t.BagFilled() | t.UnitsNominated() | t.CubesDrawn():
            return _bag(name_of, colour, event, [unit in anchored for unit in turn.nominees], ready)
        case t.CubeSetAside():
            return _set_aside(colour(event.cube), turn, event.cube)
        case t.CubesRemoved():
            cubes = spelt_out(event.count, f"{colour(event.fleet)} cube")
            line = f"{sentence(cubes)} left the bag, for units lost."
            return Telling(line, line, fleet=event.fleet)
        case t.HandResolved(unserved=()):
            return Telling(f"{name_of(event.fleet)} finished the draw.", minor=True, fleet=event.fleet)
        case t.HandResolved():
            line = f"No cube for {listed(map(name_of, event.unserved))}: still ready"
            return Telling(f"{line}.", f"{line}, to act later this round.", fleet=event.fleet)
        case t.UnitActivated():
            return _activated(name_of, colour, turn, event, event.unit in anchored)
        case t.PlayerTurnStarted() | t.FleetTurnStarted() | t.PlayerTurnStopped():
            return _player_turn(name_of, event, ready)
        case t.SpecialsRolled():
            outcome = spelt_out(event.triggers, "event")
            return Telling(
                f"Rolled {faces(event.dice)} for events, needing {needing(event.needs)}: {outcome}.",
                f"With no bag, dice stir the sea: each {needing(event.needs)} brings an event. "
                f"Rolled {faces(event.dice)}: {outcome}.",
            )
        case t.ChallengeRolled():
            return _challenge(name_of, event, rules)
        case t.ChallengeDeclined():
            line = f"{name_of(event.fleet)} chose not to challenge"
            return Telling(f"{line}.", f"{line} for the initiative.", fleet=event.fleet)
        case _:
            return _initiative(name_of, turn, event)


def _plainly(
    name_of: Namer, colour: Namer, event: t.BagFilled | t.CubesDrawn | t.FleetTurnStarted
) -> Telling:
    """Under a player's own sequencer: what happened, and nothing of why or of what must follow."""
    if isinstance(event, t.BagFilled):
        line = f"The bag holds {cube_counts(event.cubes, colour) or 'nothing'}."
        return Telling(line, line)
    if isinstance(event, t.CubesDrawn):
        kinds = (spelt_out(n, f"{colour(cube)} cube") for cube, n in Counter(event.cubes).items())
        line = f"{name_of(event.fleet)} drew" if event.fleet else "Out of the bag came"
        line += f" {listed(kinds)}."
    else:
        line = f"{name_of(event.fleet)} may activate {spelt_out(event.allowance, 'unit')}."
    return Telling(line, line, fleet=event.fleet)


def cube_colour(cube: str, colour_of: Namer) -> str:
    return _SHARED_COLOURS.get(cube) or colour_of(cube)


def cube_counts(cubes: Mapping[str, int], colour: Namer) -> str:
    return listed(f"{count} {colour(cube)}" for cube, count in cubes.items() if count)


def _bag(
    name_of: Namer,
    colour: Namer,
    event: t.BagFilled | t.UnitsNominated | t.CubesDrawn,
    fixed: list[bool],
    ready: Mapping[str, int],
) -> Telling:
    """`fixed` says of each nominee whether it is anchored."""
    match event:
        case t.BagFilled():
            cubes = cube_counts(event.cubes, colour)
            return Telling(
                f"The bag holds {counted(sum(event.cubes.values()), 'cube')}: {cubes}.",
                f"A cube for every unit goes into the bag. It now holds {cubes}.",
            )
        case t.UnitsNominated():
            line = f"{name_of(event.fleet)} nominated {listed(map(name_of, event.units))}"
            caption = f"{line}, and must draw {spelt_out(len(event.units), 'cube')}, blind."
            return Telling(f"{line}.", caption, fleet=event.fleet)
        case t.CubesDrawn():
            hand = Counter(event.cubes)
            alike = len(hand) < len(event.cubes)
            kinds = (f"{spelt(n)} {colour(cube)}" if alike else colour(cube) for cube, n in hand.items())
            drew = f"{name_of(event.fleet)} drew {listed(kinds)}"
            meaning = _meaning(name_of, colour, event, fixed, ready)
            return Telling(f"{drew}.", f"{drew}: {meaning}.", fleet=event.fleet)


def lone_cube(name_of: Namer, colour: Namer, cube: str) -> Telling:
    """Under `draw`. Whether its fleet has a unit to take it is told next."""
    came = f"{sentence(cubes_of(1, colour(cube)))} came out"
    if cube == SPECIAL:
        return Telling(f"{came}.", f"{came}, and brings an event.")
    return Telling(f"{came}.", f"{came}, for {name_of(cube)}.", fleet=cube)


def _place(turn: Turn, cube: str) -> tuple[int, int]:
    """Which of the hand's cubes of a colour is the next to be used, and of how many."""
    drawn = max(turn.drawn.count(cube), 1)
    return min(drawn - turn.hand.count(cube) + 1, drawn), drawn


def _which(colour: str, turn: Turn, cube: str) -> str:
    place, drawn = _place(turn, cube)
    return cubes_of(1, colour) if drawn == 1 else f"the {ordinal(place)} of {cubes_of(drawn, colour)}"


def _set_aside(colour: str, turn: Turn, cube: str) -> Telling:
    place, drawn = _place(turn, cube)
    which = f"the {colour} cube" if drawn == 1 else _which(colour, turn, cube)
    if cube == SPECIAL:
        return Telling(f"{sentence(which)} is spent for this round.", minor=True)
    line, left = f"No unit can take {which}, so it is set aside.", drawn - place + 1
    # Once one cube goes begging so do the rest of its colour, and one caption does for them all.
    spent = sum(each != SPECIAL for each in turn.drawn) - sum(each != SPECIAL for each in turn.hand)
    if place > 1 and spent > turn.used:
        return Telling(line)
    rest = f"the {'other ' * (place > 1)}{cubes_of(left, colour)}"
    return Telling(line, line if left == 1 else f"No unit can take {rest}, so they are set aside.")


def gift(name: str, colour: str, cubes: int, ready: int) -> str:
    """What a fleet gets from its cubes in another's hand. A lost unit leaves a cube that nobody can take."""
    if not ready:
        return f"no {colour} unit is ready"
    if ready < cubes:
        return f"{name} may act with the last {'unit' if ready == 1 else spelt_out(ready, 'unit')}"
    return f"{name} may act with {spelt_out(cubes, 'unit')}"


def only_ready(allowance: int, ready: int) -> str:
    """To follow a sentence that allows more units than there are to act."""
    return f" Only {spelt(ready)} {'is' if ready == 1 else 'are'} ready." * (0 < ready < allowance)


def _meaning(
    name_of: Namer, colour: Namer, event: t.CubesDrawn, fixed: list[bool], ready: Mapping[str, int]
) -> str:
    """What a hand gives, the drawer's part first."""
    hand = Counter(event.cubes)
    own, halves, specials = hand.pop(event.fleet, 0), hand.pop(HALF, 0), hand.pop(SPECIAL, 0)
    parts = []
    if fixed and all(fixed) and own + halves:  # to a fort, half a cube is as good as a whole
        parts.append(f"{spelt_out(own + halves, 'nominee')} may fire")
        own = halves = 0
    if own:
        parts.append(f"{spelt_out(own, 'nominee')} may {'act in full' if any(fixed) else 'move and fire'}")
    if halves:
        who = spelt(halves) if own else spelt_out(halves, "nominee")
        parts.append(f"{who} may only move or fire")
    parts += [
        gift(name_of(fleet), colour(fleet), count, ready.get(fleet, 0)) for fleet, count in hand.items()
    ]
    if specials:
        parts.append("the sea stirs" if specials == 1 else f"the sea stirs {spelt(specials)} times")
    return "; ".join(parts)


def _activated(name_of: Namer, colour: Namer, turn: Turn, event: t.UnitActivated, anchored: bool) -> Telling:
    unit, fleet = name_of(event.unit), event.fleet
    may = "may fire" if anchored else "may move and fire"
    if event.half:
        took = f"{unit} took {_which('half', turn, HALF)}"
        if anchored:
            return Telling(f"{took}.", f"{took}, and {may}.", fleet=fleet)
        cube = sentence(_which(f"{colour(HALF)} half", turn, HALF))
        return Telling(
            f"{took}: move or fire.", f"{cube}: {unit} may move or fire, but not both.", fleet=fleet
        )
    if not event.drawer:
        return Telling(f"{name_of(fleet)} activated {unit}.", f"{unit} {may}.", fleet=fleet)
    took = f"{unit} took {_which(colour(fleet), turn, fleet)}"
    if event.drawer == fleet:
        return Telling(f"{took}.", f"{took}, and {may}.", fleet=fleet)
    drawer, (place, drawn) = name_of(event.drawer), _place(turn, fleet)
    drew = f"{drawer} drew {cubes_of(drawn, colour(fleet))}"
    if drawn == 1:
        took, caption = f"{unit} took the {colour(fleet)} cube", f"{drew}, so {unit} {may} out of turn."
    elif place == 1:
        caption = f"{drew}. {unit} took the first, and {may} out of turn."
    else:
        caption = f"{took}, and {may} out of turn."
    return Telling(f"{took} that {drawer} drew.", caption, fleet=fleet)


def _player_turn(
    name_of: Namer,
    event: t.PlayerTurnStarted | t.FleetTurnStarted | t.PlayerTurnStopped,
    ready: Mapping[str, int],
) -> Telling:
    fleet = name_of(event.fleet)
    match event:
        case t.PlayerTurnStarted():
            units = spelt_out(event.allowance, "unit")
            floor = ", the least that any fleet gets" if event.allowance > event.command else " in a row"
            line = f"{fleet} may activate up to {units} (Command {event.command})."
            caption = f"With Command {event.command}, {fleet} may activate up to {units}{floor}."
            caption += only_ready(event.allowance, ready.get(event.fleet, 0))
        case t.FleetTurnStarted(allowance=1):
            return Telling(f"{fleet} may activate the only unit left.", minor=True, fleet=event.fleet)
        case t.FleetTurnStarted():
            line = f"{fleet} may activate every unit."
            caption = f"The classic way: {fleet} may activate every unit before anyone can answer."
        case _:
            line = f"{fleet} stopped after {spelt_out(event.used, 'unit')}."
            caption = f"{fleet} stopped after {spelt_out(event.used, 'unit')}, keeping the rest for later."
    return Telling(line, caption, fleet=event.fleet)


def challenge_totals(event: t.ChallengeRolled) -> tuple[int, int]:
    """The challenger's and the holder's."""
    return (
        event.challenger_die + event.challenger_command,
        event.holder_die + event.holder_command + event.bonus,
    )


def _challenge(name_of: Namer, event: t.ChallengeRolled, rules: HouseRules) -> Telling:
    challenger, holder = name_of(event.challenger), name_of(event.holder)
    ours, theirs = challenge_totals(event)
    if event.won:
        outcome = "That seized the initiative"
    elif ours > theirs:
        outcome = "Good enough, but another challenger came first"
    elif ours == theirs:
        outcome = f"A tie goes to the holder, {holder}"
    else:
        outcome = f"It failed against {holder}"
    if not event.won and rules.failed_challenge_penalty:
        outcome += f", at a cost of {rules.failed_challenge_penalty} Command this round"
    return Telling(
        f"{challenger} challenged, {ours} against {theirs}. {outcome}.",
        f"{challenger} challenged to go first: {event.challenger_die} + Command {event.challenger_command}"
        f" = {ours}, against {event.holder_die} + {event.holder_command} + bonus {event.bonus}"
        f" = {theirs}. {outcome}.",
        fleet=event.challenger,
    )


def _initiative(
    name_of: Namer, turn: Turn, event: t.InitiativeRolled | t.InitiativeHeld | t.InitiativeSet
) -> Telling:
    match event:
        case t.InitiativeRolled():
            sums = ", ".join(f"{name_of(who)} {die} + {add} = {die + add}" for who, die, add in event.rolls)
            if event.again:
                line = f"A tie, so they rolled again: {sums}."
                return Telling(line, line)
            return Telling(f"Initiative: {sums}.", f"Who goes first? A die plus Command: {sums}.")
        case t.InitiativeHeld():
            last = name_of(turn.last_activator) if turn.last_activator else "the other fleet"
            reason = {
                "zone": "thanks to the deployment zone",
                "roll": "by the best roll",
                "handed": f"because {last} acted last",
                "kept": "as before",
                "conceded": "because its holder conceded",
            }[event.why]
            line = f"The initiative is with {name_of(event.fleet)}, {reason}."
            # Where it never changes hands, the order of play that follows says as much.
            return Telling(line, "" if event.why == "kept" else line, fleet=event.fleet)
        case _:
            first, *rest = map(name_of, event.order)
            line = ", then ".join([f"{first} will go first", *rest]) + "."
            return Telling(line, line, fleet=event.order[0])
