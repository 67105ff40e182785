"""The prompt line while there is nothing for a person to decide."""

from collections.abc import Callable
from functools import partial

from game.match.controller import Controller
from game.match.seats import HUMAN
from game.match.winding_up import nothing_to_fight
from game.model.events import UnitArrived
from game.model.own_code import inner_name, is_own
from game.model.turn_events import CubesDrawn, TurnEvent, UnitActivated, UnitsNominated
from game.ui.battle.panels.prompt import BarAction, Prompt
from game.ui.battle.playback import Playback

_PHASES = {
    "start": ("Initiative", "The fleets settle who goes first."),
    "activations": ("The sea", "The sea has its say."),
    "boarding": ("Boarding", "Ships alongside an enemy may board it."),
    "end": ("End of the round", "Fires burn, crews make repairs, and objectives score."),
}


def waiting_prompt(
    controller: Controller,
    playback: Playback,
    on_skip: Callable[[], None] | None,
    open_referee: Callable[[], None] | None,
) -> Prompt:
    """It goes by what is on show, so as to give nothing away. What is None is not offered."""
    battle, state, beat, ask = playback.battle, playback.state, playback.beat, controller.match.state.awaiting
    event = beat.entry.event if beat else None
    skip: tuple[BarAction, ...] = (BarAction("act.skip", "Space", "Skip", on_skip),) if on_skip else ()
    if controller.guide.holding():
        return Prompt("", "Play waits", "Read the card above, then go on.")
    if controller.paused and playback.idle and ask is not None:
        tools = (
            BarAction("act.referee", "R", "Referee tools", open_referee),
            BarAction("act.step", ".", "Step", partial(controller.pause, True, 1)),
            BarAction("act.pause", "P", "Resume", partial(controller.pause, False), primary=True),
        )
        return Prompt("", "Paused", f"The next decision is for {battle.name_of(ask.fleet)}.", tools)
    if open_referee:
        label = "Resume" if controller.paused else "Pause"
        skip = (BarAction("act.pause", "P", label, partial(controller.pause, not controller.paused)), *skip)
    if state.over:
        return Prompt("", "The end", "The battle is over.", skip)
    if nothing_to_fight(battle, state):
        return Prompt("", "No enemy left", "The battle ends with this round.", skip)
    if isinstance(event, UnitArrived):
        return Prompt("", "Reinforcements", "New ships come on before the round starts.", skip)
    if not any(state.afloat()):
        return Prompt("", "An empty sea", "There is nobody to act.", skip)
    if isinstance(event, CubesDrawn) and not event.fleet:
        return Prompt("", "The draw", "The cube decides who acts.", skip)
    if isinstance(event, UnitsNominated | CubesDrawn):
        fleet, verb, words = event.fleet, "drawing", "The cubes decide who acts."
    elif isinstance(event, UnitActivated) or state.activation:
        unit = (
            event.unit
            if isinstance(event, UnitActivated)
            else state.activation.unit
            if state.activation
            else ""
        )
        fleet, verb, words = battle.units[unit].fleet, "acting", f"In action: {battle.name_of(unit)}."
    elif playback.idle and ask is not None:
        seat = controller.match.seat_to_act or ""
        seat = f"bot {inner_name(seat)}" if is_own(seat) else seat
        fleet, verb, words = ask.fleet, "to act", "" if seat == HUMAN else f"The {seat} is thinking…"
    elif state.phase == "activations" and state.turn.fleet and isinstance(event, TurnEvent | None):
        fleet, verb, words = state.turn.fleet, "playing", "Play moves on."
    elif state.phase == "activations" and isinstance(event, TurnEvent | None) and state.turn.filled:
        return Prompt("", "The draw", "Play moves on.", skip)
    else:
        return Prompt("", *_PHASES[state.phase], skip)
    return Prompt(battle.fleet(fleet).colour, f"{battle.name_of(fleet)} {verb}", words, skip)
