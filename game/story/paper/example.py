"""A worked round. The real sequencer plays it, with chosen dice and cubes, so it cannot be wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle

from game.engine.round import sides_of
from game.engine.step import opening
from game.model import turn_events as e
from game.model.battle import Battle
from game.model.chance import ChanceNeeded, Outcomes
from game.model.inputs import Challenge, Drawn, Nominate, Outcome, Rolled, TurnDecision
from game.model.numbers import HouseRules
from game.model.requests import AskActivate, AskNominate, Chance, Draw, TurnAsk
from game.model.turn import HALF, SPECIAL, Turn
from game.sequencers import proceed
from game.sequencers.forecast import heir_of
from game.sequencers.protocol import Cue, Side, TurnDraft
from game.story.words import listed, spelt_out

# Enough to show everything, and few enough for a take-away to keep to its page.
_TURNS_SHOWN, _NOMINEES = 2, 3
_EVENTS = "Events"
_ANY_GAME = {
    "red": (4, ("General", "Knights", "Archers", "Pikes", "Scouts")),
    "blue": (3, ("Chief", "Riders", "Slingers", "Spears", "Hounds")),
}


@dataclass(slots=True)
class ExampleRow:
    """One row of an example: what is seen, which is dice or cubes, and what it comes to."""

    title: str
    lines: list[str] = field(default_factory=list)
    #: (colour, face).
    dice: list[tuple[str, int]] = field(default_factory=list)
    #: Colours, "half" and "special".
    cubes: list[str] = field(default_factory=list)
    #: The colour of each unit that acts, where there is no bag.
    acted: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Cast:
    """Sides go by their colours, so that a sentence reads well whatever a fleet is called."""

    sides: Sequence[Side]
    colours: Mapping[str, str]
    names: Mapping[str, str]

    def colour(self, cube: str) -> str:
        return self.colours.get(cube, cube)

    def side(self, fleet: str) -> str:
        return self.colours[fleet].title()


def any_game() -> Cast:
    sides = [Side(key, command, units, key == "red") for key, (command, units) in _ANY_GAME.items()]
    names = {unit: f"the {unit}" for side in sides for unit in side.units}
    return Cast(sides, {key: key for key in _ANY_GAME}, names)


def cast_of(battle: Battle) -> Cast:
    """The fleets of round 1, unless fewer than two have arrived."""
    sides = sides_of(battle, opening(battle))
    if sum(bool(side.units) for side in sides) < 2:
        return any_game()
    colours = {fleet.id: fleet.colour for fleet in battle.fleets}
    return Cast(sides, colours, {unit: battle.name_of(unit) for unit in battle.units})


def worked(cast: Cast, sequencer: str, rules: HouseRules) -> list[ExampleRow]:
    """The start of round 1 and its first player turns; under Command, its end too."""
    events = list(_played(cast, sequencer, rules))
    rows: list[ExampleRow] = []
    turns = 0
    for event in events:
        turns += isinstance(event, e.UnitsNominated | e.PlayerTurnStarted | e.FleetTurnStarted)
        turns += isinstance(event, e.CubesDrawn) and not event.fleet
        if turns > _TURNS_SHOWN + (sequencer in ("alternate", "draw")):
            break
        if row := _opened(cast, sequencer, event):
            rows.append(row)
        elif isinstance(event, e.InitiativeSet) and rows:
            settled = next(row for row in reversed(rows) if row.title != _EVENTS)
            settled.lines.append(f"The order is {', then '.join(map(cast.side, event.order))}.")
        elif rows:
            _add(cast, rules, event, rows[-1])
    if sequencer == "command":
        last = [event.fleet for event in events if isinstance(event, e.UnitActivated)][-1]
        line = f"Say that {cast.side(last)} activates the last unit."
        heir = f"{cast.side(heir_of([*cast.sides], last))} then holds the initiative for round 2."
        rows.append(ExampleRow("The round ends", [line, heir], acted=[cast.colour(last)]))
    return rows


def _played(cast: Cast, sequencer: str, rules: HouseRules) -> Iterator[e.TurnEvent]:
    # An odd number of faces, so that no tie comes round for ever.
    faces = cycle((5, 3, 2, 4, 6, 1, 4))
    turn, cue = Turn(sequencer), None
    given: tuple[Outcome, ...] = ()
    decision = None
    while cue is not Cue.DONE:
        draft = TurnDraft(cast.sides, rules, 1, turn, Outcomes(given))
        try:
            cue = proceed(draft, decision)
        except ChanceNeeded as needed:
            given += (_outcome(needed.request, turn, faces),)
            continue
        if isinstance(cue, Cue):
            yield from draft.events
            turn, given, decision = draft.turn, (), None
        else:
            decision = _decision(cue)


def _decision(ask: TurnAsk) -> TurnDecision:
    if isinstance(ask, AskNominate):
        return Nominate(ask.ready[: min(ask.most, _NOMINEES)])
    return ask.options[0] if isinstance(ask, AskActivate) else Challenge()


def _outcome(request: Chance, turn: Turn, faces: Iterator[int]) -> Outcome:
    """Between them the first two hands show every kind of cube."""
    if not isinstance(request, Draw):
        dice = cycle((4, 1)) if request.purpose == "specials" else faces
        return Rolled(tuple(next(dice) for _ in range(request.count)))
    left, own = Counter(dict(request.bag)), request.fleet
    if not own:  # one colour twice, to show that there are no turns, and then an event
        wanted = (turn.order[-1],) if len(turn.marks) < 2 else (SPECIAL, *turn.order)
        return Drawn((next(cube for cube in (*wanted, *left) if left[cube]),))
    others = [fleet for fleet in turn.order if fleet != own]
    first = (own, others[0], HALF) if request.count > 1 else (others[0],)
    second = (own,) if left[SPECIAL] < turn.bag[SPECIAL] else (SPECIAL, own, own)
    hand: list[str] = []
    for cube in (*(second if turn.marks else first), *left.elements()):
        if left[cube] and len(hand) < request.count:
            left[cube] -= 1
            hand.append(cube)
    return Drawn(tuple(hand))


def _opened(cast: Cast, sequencer: str, event: e.TurnEvent) -> ExampleRow | None:
    side = cast.side
    match event:
        case e.InitiativeRolled():
            sums = [
                f"{side(f)} {die} + Command {command} = {die + command}" for f, die, command in event.rolls
            ]
            dice = [(cast.colour(fleet), die) for fleet, die, _ in event.rolls]
            return ExampleRow(
                "The tie, again" if event.again else "Initiative", ["; ".join(sums) + "."], dice
            )
        case e.InitiativeHeld(why="zone"):
            line = f"{side(event.fleet)} deployed in the initiative zone, and so holds it."
            return ExampleRow("Initiative", [line], acted=[cast.colour(event.fleet)])
        case e.SpecialsRolled():
            line = f"Each {event.needs}+ brings an event: {spelt_out(event.triggers, 'event')} now."
            return ExampleRow(_EVENTS, [line], [(SPECIAL, die) for die in event.dice])
        case e.ChallengeRolled():
            return _challenge(cast, event)
        case e.UnitsNominated():
            units = listed(cast.names[unit] for unit in event.units)
            return ExampleRow(f"{side(event.fleet)} draws", [f"{side(event.fleet)} nominates {units}."])
        case e.PlayerTurnStarted():
            less = ", after the penalty," * any(
                each.id == event.fleet and each.command > event.command for each in cast.sides
            )
            line = f"Command {event.command}{less} allows {spelt_out(event.allowance, 'unit')}."
            return ExampleRow(f"{side(event.fleet)} acts", [line])
        case e.FleetTurnStarted():
            line = (
                "Any one ready unit acts." if sequencer == "alternate" else "Every unit acts, one at a time."
            )
            return ExampleRow(f"{side(event.fleet)} acts", [line])
        case e.CubesDrawn(fleet=""):
            return ExampleRow("A cube is drawn", cubes=[*map(cast.colour, event.cubes)])
    return None


def _challenge(cast: Cast, event: e.ChallengeRolled) -> ExampleRow:
    one, other = cast.side(event.challenger), cast.side(event.holder)
    ours, theirs = event.challenger_die + event.challenger_command, event.holder_die + event.holder_command
    theirs += event.bonus
    lost = "A tie is the holder's, so the challenge fails." if ours == theirs else "The challenge fails."
    lines = [
        f"{one} {event.challenger_die} + Command {event.challenger_command} = {ours}.",
        f"{other} {event.holder_die} + Command {event.holder_command} + bonus {event.bonus} = {theirs}.",
        f"{one} takes the initiative." if event.won else lost,
    ]
    dice = [
        (cast.colour(event.challenger), event.challenger_die),
        (cast.colour(event.holder), event.holder_die),
    ]
    return ExampleRow(f"{one} challenges", lines, dice)


def _add(cast: Cast, rules: HouseRules, event: e.TurnEvent, row: ExampleRow) -> None:
    side, say = cast.side, row.lines.append
    match event:
        case e.CubesDrawn():
            row.cubes += map(cast.colour, event.cubes)
            if rules.redraw_specials and SPECIAL in event.cubes:
                say("One more cube is drawn, in place of the violet.")
        case e.CubeSetAside() if event.cube == SPECIAL:
            say("The violet cube brings an event, and is set aside.")
        case e.CubeSetAside():
            say("No unit can take one of the cubes, so it is set aside.")
        case e.UnitActivated(drawer=""):
            row.acted.append(cast.colour(event.fleet))
        case e.UnitActivated(half=True):
            say(f"The yellow cube goes to {cast.names[event.unit]}: move or fire.")
        case e.UnitActivated() if event.fleet == event.drawer:
            say(f"{side(event.fleet)} gives its own cube to {cast.names[event.unit]}: move and fire.")
        case e.UnitActivated():
            unit = cast.names[event.unit]
            say(f"{side(event.fleet)} gives its cube to any ready unit, here {unit}: move and fire.")
        case e.HandResolved() if event.unserved:
            say(f"Ready again, with no cube: {listed(cast.names[unit] for unit in event.unserved)}.")
