"""The prompt line while there is nothing for a person to decide."""

from functools import partial
from typing import TYPE_CHECKING

from game.match.seats import HUMAN
from game.model.turn_events import CubesDrawn, TurnEvent, UnitActivated, UnitsNominated
from game.ui.battle.panels.prompt import Action, Prompt

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_PHASES = {
    "start": ("Initiative", "The fleets settle who goes first."),
    "activations": ("The sea", "The sea has its say."),
    "boarding": ("Boarding", "Ships alongside an enemy may board it."),
    "end": ("End of the round", "Fires burn, crews make repairs, and objectives score."),
}


def waiting_prompt(screen: "BattleScreen") -> Prompt:
    """It goes by what is on show, so as to give nothing away."""
    battle, state, match, beat = screen.battle, screen.shown, screen.match, screen.reel.beat
    event = beat.entry.event if beat else None
    seats = dict(zip((fleet.id for fleet in battle.fleets), match.seats, strict=True))
    skip: tuple[Action, ...] = (Action("act.skip", "Space", "Skip", screen.desk.skip),)
    if screen.options.large and HUMAN not in match.seats:
        skip = ()  # on show to a room, where any key asks to play
    ask = match.state.awaiting
    if screen.director.holding():
        return Prompt("", "Play waits", "Read the card above, then go on.")
    if screen.paused and screen.idle and ask is not None:
        tools = (
            Action("act.referee", "R", "Referee tools", screen.open_referee),
            Action("act.step", "N", "Step", partial(screen.pause, True, 1)),
            Action("act.pause", "P", "Resume", partial(screen.pause, False), primary=True),
        )
        return Prompt("", "Paused", f"{battle.name_of(ask.fleet)} is next.", tools)
    if match.referee and screen.options.menu:
        label = "Resume" if screen.paused else "Pause"
        skip = (Action("act.pause", "P", label, partial(screen.pause, not screen.paused)), *skip)
    if state.result is not None:
        return Prompt("", "The end", "The battle is over.", skip)
    if isinstance(event, UnitsNominated | CubesDrawn):
        fleet, verb, words = event.fleet, "draws", "The cubes decide who acts."
    elif isinstance(event, UnitActivated) or state.activation:
        unit = (
            event.unit
            if isinstance(event, UnitActivated)
            else state.activation.unit
            if state.activation
            else ""
        )
        fleet, verb, words = battle.units[unit].fleet, "acts", f"In action: {battle.name_of(unit)}."
    elif screen.idle and ask is not None:
        seat = seats[ask.fleet]
        fleet, verb, words = ask.fleet, "to act", "" if seat == HUMAN else f"The {seat} is thinking…"
    elif state.phase == "activations" and state.turn.fleet and isinstance(event, TurnEvent | None):
        fleet, verb, words = state.turn.fleet, "plays", "Play moves on."
    else:
        return Prompt("", *_PHASES[state.phase], skip)
    return Prompt(battle.fleet(fleet).colour, f"{battle.name_of(fleet)} {verb}", words, skip)
