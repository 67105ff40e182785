"""A voyage's battle: the ordinary screen, kept in the logbook, with no way to a second try."""

from collections.abc import Callable
from functools import partial

from game.campaign.logbook import Logbook
from game.campaign.words import break_off_price
from game.files.campaign.schema import PLAYER
from game.match.controller import Controller
from game.match.match import Match
from game.model.inputs import Concede
from game.ui.art.palette import SEPIA
from game.ui.battle.decision_input import DecisionInput
from game.ui.battle.giving_up import Confirmation
from game.ui.battle.hooks import BattleHooks, Options
from game.ui.battle.menus import HelpSheet
from game.ui.battle.playback import Playback
from game.ui.battle.screen import BattleScreen
from game.ui.sea.view import SeaView
from game.ui.shell.app import App
from game.ui.shell.dialog import card
from game.ui.shell.scene import Scene
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Style, Ui

OPTIONS = Options(saving=False, menu=False)


def battle_screen(app: App, book: Logbook, match: Match, finish: Callable[[Match], object]) -> BattleScreen:
    return BattleScreen(app, match, OPTIONS, _Purser(app, book, finish))


class _Purser(BattleHooks):
    def __init__(self, app: App, book: Logbook, finish: Callable[[Match], object]) -> None:
        self._app, self._book, self._finish = app, book, finish

    def attach(
        self, controller: Controller, playback: Playback, decisions: DecisionInput, sea: SeaView
    ) -> None:
        super().attach(controller, playback, decisions, sea)
        controller.watchers.append(lambda: self._book.keep(controller.match))

    def update(self, dt: float) -> None:
        for warning in self._book.warnings():
            self._app.warn(warning)

    def ended(self) -> bool:
        self._app.pop()
        self._finish(self.controller.match)
        return True

    def menu(self) -> None:
        self._app.push(VoyageMenu(self._app, self.controller, break_off_price(self._book.voyage)))


class VoyageMenu(Scene):
    overlay = True

    def __init__(self, app: App, controller: Controller, price: str) -> None:
        super().__init__(app)
        self._controller, self._price = controller, price

    def draw(self, ui: Ui) -> None:
        app, match = self.app, self._controller.match
        items: dict[str, tuple[str, Action]] = {
            "resume": ("Back to the battle", app.pop),
            "help": ("How to play", lambda: app.push(HelpSheet(app))),
            "rules": ("Rulebook", partial(app.navigator.rulebook, match.battle)),
            "settings": ("Settings", app.navigator.settings),
            "leave": ("Leave for now: the battle is kept", lambda: app.unwind(app.scenes.index(self) - 1)),
        }
        price = 0.0
        if not match.over and PLAYER in match.state.in_play:
            items["break_off"] = "Break off…", self._ask
            price = ui.height(self._price, 420, 16)
        inside = card(ui, "Paused", 420, 50 * len(items) + price)
        y = inside.y
        for name, (label, action) in items.items():
            key = "Esc" if name == "resume" else ""
            style: Style = "primary" if key else "plain"
            ui.button(f"menu.{name}", (inside.x, y, inside.w, 44), label, action, key=key, style=style)
            y += 50
        if price:
            ui.paragraph(self._price, (inside.x, y), inside.w, 16, SEPIA, align="centre")

    def _ask(self) -> None:
        deeds = {"break_off": ("Break off", self._break_off)}
        self.app.push(Confirmation(self.app, "Break off the battle?", self._price, deeds))

    def _break_off(self) -> None:
        controller = self._controller
        if self.app.attempt(controller.change, partial(controller.match.submit, Concede(PLAYER))):
            self.app.pop()
