"""A question or a message over the present screen."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.ui.art.palette import BRASS
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import SCROLL_MARGIN, Style, Ui


def card(ui: Ui, title: str, width: float, height: float) -> FRect:
    """Dim the screen and lay a titled sheet in its middle. Returns the sheet's inside, of the size given."""
    sheet = FRect(0, 0, width + 56, height + 108)
    sheet.center = ui.rect.center
    ui.dim()
    ui.paper(sheet, framed=True)
    ui.panel((sheet.x, sheet.y, sheet.w, 60))
    ui.text(title, (sheet.x + 28, sheet.y + 30), 32, BRASS, "title", width=width, least=24)
    ui.dark = False
    return FRect(sheet.x + 28, sheet.y + 82, width, height)


class Dialog(Scene):
    """`app.push(Dialog(app, "Leave?", "The battle is saved.", {"Leave": leave, "Stay": None}))`.

    Any answer closes it and then runs. Enter gives the first answer and Escape the last. The buttons' ids
    are "dialog.0", "dialog.1" and so on.
    """

    overlay = True

    def __init__(
        self, app: App, title: str, message: str, answers: Mapping[str, Action | None] | None = None
    ) -> None:
        super().__init__(app)
        self.title = title
        self.message = message
        self.answers = answers or {"Close": None}
        self.controls.set_focus("dialog.0")

    def draw(self, ui: Ui) -> None:
        width = 820 if len(self.message) > 400 else 600
        tall = ui.height(self.message, width - SCROLL_MARGIN)
        shown = min(tall + 10, ui.rect.h - 280)
        inside = card(ui, self.title, width, shown + 64)
        with ui.scroll("dialog.text", (inside.x - 4, inside.y, inside.w, shown), tall) as area:
            ui.paragraph(self.message, area.topleft, area.w)
        self._buttons(ui, inside)

    def _buttons(self, ui: Ui, inside: FRect) -> None:
        last = len(self.answers) - 1
        keys = ["Esc" if index == last else "Enter" if index == 0 else "" for index in range(last + 1)]
        widths = [ui.button_width(label, key) + 8 for label, key in zip(self.answers, keys, strict=True)]
        x = inside.right - sum(widths) - 12 * last
        for index, (label, action) in enumerate(self.answers.items()):
            rect = (x, inside.bottom - 44, widths[index], 44)
            answer = partial(self._answer, action)
            style: Style = "plain" if index else "primary"
            ui.button(f"dialog.{index}", rect, label, answer, key=keys[index], style=style)
            x += widths[index] + 12

    def _answer(self, action: Action | None) -> None:
        self.app.pop()
        if action is not None:
            action()


class TextDialog(Dialog):
    """Asks for a line of text, in the field "dialog.field"."""

    def __init__(
        self, app: App, title: str, message: str, value: str, verb: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(app, title, message, {verb: lambda: accept(self.value.strip()), "Cancel": None})
        self.value = value
        self.controls.set_focus("dialog.field")

    def draw(self, ui: Ui) -> None:
        inside = card(ui, self.title, 600, ui.height(self.message, 600) + 126)
        y = ui.paragraph(self.message, inside.topleft, inside.w)
        accept = partial(self._answer, next(iter(self.answers.values())))
        rect = (inside.x, y + 12, inside.w, 44)
        ui.field("dialog.field", rect, self.value, partial(setattr, self, "value"), accept=accept)
        self._buttons(ui, inside)


class Picker(Dialog):
    """Asks for one of a list of options, in rows with the ids "pick.OPTION".

    A label may have a second line, which explains it.
    """

    def __init__(
        self, app: App, title: str, options: Mapping[str, str], accept: Callable[[str], object]
    ) -> None:
        super().__init__(app, title, "", {"Cancel": None})
        self.options = options
        self.accept = accept
        self.controls.set_focus(None)

    def draw(self, ui: Ui) -> None:
        step = 64 if any("\n" in label for label in self.options.values()) else 44
        tall = step * len(self.options)
        inside = card(ui, self.title, 680, min(tall + 10, ui.rect.h - 280) + 64)
        with ui.scroll("dialog.options", (inside.topleft, (inside.w, inside.h - 64)), tall) as area:
            for index, (option, label) in enumerate(self.options.items()):
                row = FRect(area.x, area.y + step * index, area.w, step - 2)
                ui.row(f"pick.{option}", row, partial(self._answer, partial(self.accept, option)))
                name, _, line = label.partition("\n")
                ui.text(name, (row.x + 12, row.centery - 11 * bool(line)), role="bold", width=row.w - 24)
                ui.text(line, (row.x + 12, row.centery + 13), 16, ui.faint, width=row.w - 24)
        self._buttons(ui, inside)
