"""The pause menu and the help overlay."""

from pygame import FRect

from game.files.problems import FileError
from game.files.save.naming import name_save
from game.match.controller import Controller
from game.match.saver import BattleSaver
from game.ui.art.palette import SEPIA
from game.ui.battle.giving_up import ask_to_concede, ask_to_restart, may_concede, may_restart
from game.ui.battle.sheets import Sheet
from game.ui.shell.app import App
from game.ui.shell.dialog import TextDialog, card
from game.ui.shell.scene import Scene
from game.ui.widgets.canvas import columns
from game.ui.widgets.controls import Action
from game.ui.widgets.player_keys import with_keys
from game.ui.widgets.ui import Ui

_HELP: dict[str, tuple[tuple[str, str], ...]] = {
    "With the mouse": (
        ("Any ship", "Point to see its reach"),
        ("Your ship", "Nominate it, or activate it"),
        ("Enemy", "Click to fire every gun that bears"),
        ("Water", "Sail there"),
        ("Drag", "Sail, and face the way you drag"),
        ("Wheel", "Zoom"),
        ("Right drag", "Pan the chart"),
        ("Key caps", "Click any in the bottom line"),
        ("Log line", "The rule behind it"),
        ("Bag", "The odds of every hand"),
        ("Anything", "Rest the pointer to learn more"),
    ),
    "With the keyboard": (
        ("Tab", "Next ship or target"),
        ("Enter", "Choose it, sail, or fire"),
        ("Arrows", "Steer; {key[left]} and {key[right]} swing the heading"),
        ("{key[draw]}", "Draw cubes"),
        ("{key[advance]}", "Advance the whole fleet"),
        ("{key[fire]}", "Fire all; {key[shot]} changes the shot"),
        ("{key[warp]}", "Warp, when blocked ahead"),
        ("{key[adjust]}", "Steer a squadron one by one"),
        ("{key[done]}", "Done with this ship; {key[end_turn]} ends the turn"),
        ("{key[board]}", "Board; {key[hold_back]} holds back"),
        ("{key[challenge]}", "Challenge; {key[let_be]} lets it be"),
    ),
    "At any time": (
        ("{key[danger]}", "Shade the sea by danger"),
        ("N", "Hold to show names"),
        ("Space", "Skip the animation"),
        ("{key[hint]}", "Hint; Y says why that happened"),
        ("Ctrl+Z", "Undo; Ctrl+Y redoes"),
        ("I", "Briefing, and what is on the sea"),
        ("B", "Odds of the bag; L is the log"),
        ("+ -", "Zoom; 0 shows all, Shift+arrows pan"),
        ("F6", "Into the panels; Esc leaves them"),
        ("Ctrl+S", "Save; F12 takes a screenshot"),
        ("Esc", "Take back, or open the menu"),
    ),
}


class HelpSheet(Sheet):
    def draw(self, ui: Ui) -> None:
        inside = card(ui, "How to play", min(1300, ui.rect.w - 80), 500)
        aim = "Guns fire to the sides. Get close, and strike first: a ship yet to act is easier to hit."
        ui.text(aim, (inside.x, inside.y + 6), 20, width=inside.w)
        for (title, rows), column in zip(_HELP.items(), columns(inside, 3, 24), strict=True):
            y = ui.heading(title, (column.x, column.y + 34), column.w) + 14
            own = [(with_keys(key), with_keys(words)) for key, words in rows]
            indent = max(ui.cap_width(key) for key, _ in own) + 10
            for key, words in own:
                if title == "With the mouse":
                    ui.text(key, (column.x, y), 16, role="bold")
                else:
                    ui.key_cap(key, (column.x, y))
                ui.text(words, (column.x + indent, y), 16, width=column.w - indent + 12)
                y += 33
        foot = FRect(inside.x, inside.bottom - 44, inside.w, 44)
        ui.text(
            "The rulebook is in the menu, and so are Settings, where keys can be changed.",
            foot.midleft,
            16,
            SEPIA,
        )
        self.closer(ui, foot)


def save_by_hand(app: App, saver: BattleSaver, title: str = "") -> None:
    try:
        path = saver.save()
        app.toast(f"Saved as {(name_save(path, title) if title else path).name}")
    except FileError as error:
        app.warn(str(error))


class PauseMenu(Scene):
    overlay = True

    def __init__(self, app: App, controller: Controller, open_referee: Action) -> None:
        super().__init__(app)
        self._controller, self._open_referee = controller, open_referee

    def draw(self, ui: Ui) -> None:
        app, match, saver = self.app, self._controller.match, self._controller.saver
        items: list[tuple[str, str, Action]] = [("resume", "Back to the battle", app.pop)]
        if saver:
            items.append(("save", "Save", lambda: save_by_hand(app, saver)))
            items.append(("save_as", "Save as…", lambda: self._ask_for_name(saver)))
        items += [
            ("help", "How to play", lambda: app.push(HelpSheet(app))),
            ("rules", "Rulebook", lambda: app.navigator.rulebook(match.battle)),
            ("settings", "Settings", app.navigator.settings),
            ("referee", "Referee tools" if match.referee else "Switch on referee tools", self._open_referee),
        ]
        if may_restart(self._controller):
            items.append(("restart", "Restart…", lambda: ask_to_restart(app, self._controller)))
        if may_concede(self._controller):
            items.append(("concede", "Concede…", lambda: ask_to_concede(app, self._controller, app.pop)))
        items += [("leave", "Leave the battle", self._leave), ("quit", "Quit the game", app.quit)]
        inside = card(ui, "Paused", 380, 50 * len(items) + 24 * bool(saver) - 6)
        for index, (name, label, action) in enumerate(items):
            rect = (inside.x, inside.y + 50 * index, inside.w, 44)
            ui.button(
                f"menu.{name}",
                rect,
                label,
                action,
                key="" if index else "Esc",
                style="plain" if index else "primary",
            )
        if saver:
            ui.text(
                "Leaving keeps the battle: choose Continue.", inside.midbottom, 16, SEPIA, anchor="center"
            )

    def _ask_for_name(self, saver: BattleSaver) -> None:
        app, line = self.app, "Give this save a name. No other save is replaced."
        app.push(TextDialog(app, "Save as", line, "", "Save", lambda title: save_by_hand(app, saver, title)))

    def _leave(self) -> None:
        """The battle is the screen under this one."""
        self.app.unwind(self.app.scenes.index(self) - 1)
