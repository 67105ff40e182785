"""Telling the player that a bot or a sequencer of their own has failed."""

from functools import partial

from game.files.problems import FileError
from game.match.controller import Controller
from game.match.seats import HUMAN
from game.model.own_code import BotError, CodeError, flag_value, is_own
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.widgets.controls import Action


def failure_dialog(app: App, controller: Controller, error: CodeError, leave: Action) -> Dialog:
    match, ask = controller.match, controller.match.state.awaiting
    words = f"{error}.\n\n{_way_back(controller)}"
    if not (isinstance(error, BotError) and ask):
        return Dialog(app, "Your sequencer has failed", words, {"Leave the battle": leave, "Stay": None})

    def seat(who: str) -> None:
        controller.change(partial(match.set_seat, ask.fleet, who))
        controller.pause(False)

    answers = {"Captain plays": partial(seat, "captain"), "I’ll play": partial(seat, HUMAN)}
    return Dialog(app, "Your bot has failed", words, {**answers, "Stay paused": None})


def _way_back(controller: Controller) -> str:
    """Autosaves make way for newer ones, so it gets a save of its own."""
    match, stands = controller.match, "The battle stands at its last decision."
    if controller.saver is None:
        return stands
    try:
        command = f"blindtide play {flag_value(controller.saver.save().name)}"
    except FileError as error:
        return f"{stands} {error}"
    if any(map(is_own, match.seats)):
        command += f" --seats {flag_value(','.join(match.seats))}"
    if is_own(match.battle.sequencer):
        command += f" --sequencer {flag_value(match.battle.sequencer)}"
    return f"The battle is saved. Once the file is mended, play on with:\n{command}"
