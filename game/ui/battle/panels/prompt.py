"""The prompt line: whose decision it is, what to do, and the keys that do it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pygame import FRect

from game.ui.art import icons
from game.ui.art.palette import BRASS, CUBE, INK, IVORY, MIST, ON_CUBE, SLATE
from game.ui.widgets.ui import Ui


@dataclass(frozen=True, slots=True)
class BarAction:
    """A key cap that can be clicked too. With nothing to `run`, it only names keys."""

    id: str
    key: str
    label: str
    run: Callable[[], object] | None = field(default=None, compare=False)
    tip: str = ""
    refusal: str = ""
    primary: bool = False
    on: bool = False


@dataclass(frozen=True, slots=True)
class Prompt:
    """`colour` is that of the fleet concerned, if any."""

    colour: str
    who: str
    words: str
    actions: tuple[BarAction, ...] = ()


def draw_flag(ui: Ui, bar: FRect, colour: str, who: str) -> float:
    """The pennant at the left of the bar. Returns the x after it."""
    cloth = CUBE.get(colour, SLATE)
    ink, left = ON_CUBE.get(colour, IVORY), 52 if colour else 20
    end = left + min(ui.measure(who, 24, "bold"), 280) + 14
    # Black cloth would be lost on the bar without a hem.
    for paint, inset in ((IVORY, 0), (cloth, 5)) if colour == "black" else ((cloth, 0),):
        flag = bar.inflate(-2 * inset, -2 * inset)
        ui.box((flag.x, flag.y, end + 1 - flag.x + bar.x - inset / 2, flag.h), paint)
        ui.polygon(
            [
                (end - inset / 2, flag.top),
                (end + 20 - inset * 1.3, bar.centery),
                (end - inset / 2, flag.bottom),
            ],
            paint,
        )
    if colour:
        ui.image(icons.emblem(colour, ui.px(24), ink), (bar.x + 30, bar.centery))
    ui.text(who, (left, bar.centery), 24, ink, "bold", width=280, least=18)
    return end + 36


def draw_prompt(ui: Ui, bar: FRect, prompt: Prompt) -> None:
    ui.panel(bar)
    left = draw_flag(ui, bar, prompt.colour, prompt.who)
    actions = list(prompt.actions)
    widths = {action: width_of(ui, action) for action in actions}
    wanted = min(ui.measure(prompt.words, 20) + 20, 520)
    # Reminders of keys give way to the words; things to click never do.
    while bar.right - sum(widths.values()) - left < wanted and any(not a.run for a in actions):
        reminder = next(action for action in reversed(actions) if not action.run)
        actions.remove(reminder)
        del widths[reminder]
    x = bar.right - 8 - sum(widths.values())
    _words(ui, FRect(left, bar.y, x - left - 8, bar.h), prompt.words)
    for action in actions:
        draw_action(ui, FRect(x + 3, bar.y + 7, widths[action] - 6, bar.h - 14), action)
        x += widths[action]


def width_of(ui: Ui, action: BarAction) -> float:
    return ui.cap_width(action.key) + ui.measure(action.label, 18, "bold" if action.primary else "body") + 32


def _words(ui: Ui, area: FRect, words: str) -> None:
    for size in (24, 22, 20):
        if ui.measure(words, size) <= area.w:
            ui.text(words, area.midleft, size)
            return
    size = 18 if ui.height(words, area.w, 18) < 60 else 16
    tall = min(ui.height(words, area.w, size), 2.8 * size)
    ui.paragraph(words, (area.x, area.centery - tall / 2 + 1), area.w, size, lines=2)


def draw_action(ui: Ui, area: FRect, action: BarAction) -> None:
    colour = IVORY if action.run and not action.refusal else MIST
    if action.run:
        hot = ui.hotspot(
            action.id,
            area,
            action.run,
            label=action.label,
            key=action.key,
            tip=action.tip,
            refusal=action.refusal,
        )
        if action.refusal:
            colour = "#7d909c"
        elif action.primary:
            ui.box(area, "#efcb80" if hot else BRASS, radius=6)
            colour = INK
        elif hot or action.on:
            ui.box(area, SLATE, BRASS, radius=6)
    cap = ui.key_cap(action.key, (area.x + 7, area.centery))
    if action.refusal:
        ui.box(cap, INK, radius=5, alpha=0.5)
    ui.text(action.label, (cap.right + 8, area.centery), 18, colour, "bold" if action.primary else "body")
