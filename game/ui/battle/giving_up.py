"""Conceding and restarting, each of which asks first."""

from collections.abc import Callable, Mapping
from functools import partial

from game.files.problems import FileError
from game.match.controller import Controller
from game.model.inputs import Concede, Decision
from game.story.company import allies_of
from game.story.telling import team_name
from game.ui.battle.sheets import Sheet
from game.ui.shell.app import App
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Ui


class Confirmation(Sheet):
    """Enter and Esc both decline, so that no second press can do it. `deeds` are labels and acts, by id."""

    def __init__(
        self,
        app: App,
        title: str,
        words: str,
        deeds: Mapping[str, tuple[str, Action]],
        decline: str = "Fight on",
    ) -> None:
        super().__init__(app)
        self.title, self.words, self._deeds, self._decline = title, words, deeds, decline

    def draw(self, ui: Ui) -> None:
        widths = [ui.button_width(label, "") + 8 for label, _ in self._deeds.values()]
        foot = self.sections(ui, self.title, [("", "", self.words)], max(680, sum(widths) + 240))
        x = foot.x
        for (name, (label, act)), width in zip(self._deeds.items(), widths, strict=True):
            ui.button(f"confirm.{name}", (x, foot.y, width, 44), label, partial(self._do, act))
            x += width + 10
        self.closer(ui, foot, self._decline)

    def _do(self, act: Action) -> None:
        if not self.controls.double_click:  # its first half opened this sheet
            self.app.pop()
            act()


def may_concede(controller: Controller) -> list[str]:
    """The fleets in play that people command."""
    state = controller.match.state
    return [] if state.over else [fleet for fleet in state.in_play if fleet not in controller.computers]


def may_restart(controller: Controller) -> bool:
    match = controller.match
    return not match.over and len(controller.computers) < len(match.battle.fleets)


def ask_to_concede(app: App, controller: Controller, then: Callable[[], object]) -> None:
    match, fleets = controller.match, may_concede(controller)
    battle = match.battle

    def concede(fleet: str) -> None:
        if app.attempt(controller.change, partial(match.submit, Concede(fleet))):
            then()

    def called(fleet: str) -> str:
        name, colour = battle.name_of(fleet), battle.fleet(fleet).colour
        return name if colour in name.lower().split() else f"{name} ({colour})"

    def outcome(fleet: str) -> str:
        rest = tuple(each for each in match.state.in_play if each != fleet)
        if allies := tuple(each for each in allies_of(battle, fleet) if each in rest):
            return f"withdraw at once, and leave {team_name(battle, allies)} to fight on for the team."
        goes_on = len({battle.team_of[each] for each in rest}) > 1
        return "withdraw at once and lose, whatever the score." + " The others fight on." * goes_on

    if len(fleets) == 1:
        title, words = "Concede the battle?", f"{battle.name_of(fleets[0])} will {outcome(fleets[0])}"
    else:
        title = "Which fleet concedes?"
        words = "\n".join(f"{called(fleet)} would {outcome(fleet)}" for fleet in fleets)
    labels = {f: f"{battle.fleet(f).colour.title()} concedes" if fleets[1:] else "Concede" for f in fleets}
    app.push(Confirmation(app, title, words, {f: (labels[f], partial(concede, f)) for f in fleets}))


def ask_to_restart(app: App, controller: Controller) -> None:
    record = controller.match.record()
    # Autosaves make way for newer ones, so what has been played gets a save of its own.
    saver = controller.saver if any(isinstance(given, Decision) for given in record.inputs) else None

    def restart() -> None:
        try:
            saved = saver.save() if saver else None
        except FileError as error:
            app.warn(f"{error} The battle was not restarted.")
            return
        app.navigator.restart(record)
        if saved:
            app.toast(f"The last attempt is saved as {saved.name}")

    words = "The same fleets and seats start again from round 1, with new cubes and dice."
    kept = " This attempt is saved first, so you can load it again." if saver else ""
    app.push(Confirmation(app, "Restart the battle?", words + kept, {"restart": ("Restart", restart)}))
