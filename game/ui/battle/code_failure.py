"""Telling the player that a bot or a sequencer of their own has failed."""

from functools import partial

from game.match.controller import Controller
from game.match.seats import HUMAN
from game.model.own_code import BotError, CodeError
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.widgets.controls import Action


def failure_dialog(app: App, controller: Controller, error: CodeError, leave: Action) -> Dialog:
    match, ask = controller.match, controller.match.state.awaiting
    kept = "The battle stands at its last decision" + ", and is autosaved" * bool(controller.saver)
    flag = "--seats" if isinstance(error, BotError) else "--sequencer"
    mend = f"Once the file is mended, resume the save with blindtide play and the same {flag}."
    words = f"{error}.\n\n{kept}. {mend}"
    if not (isinstance(error, BotError) and ask):
        return Dialog(app, "Your sequencer has failed", words, {"Leave the battle": leave, "Stay": None})

    def seat(who: str) -> None:
        controller.change(partial(match.set_seat, ask.fleet, who))
        controller.pause(False)

    answers = {"Let the captain play": partial(seat, "captain"), "Play it myself": partial(seat, HUMAN)}
    return Dialog(app, "Your bot has failed", words, {**answers, "Stay paused": None})
