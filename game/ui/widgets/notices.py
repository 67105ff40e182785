"""What floats over every scene: toasts and the tooltip."""

from dataclasses import dataclass

from pygame import FRect
from pygame.typing import Point

from game.ui.art import text
from game.ui.art.palette import BRASS, FIRE, INK, IVORY
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Control, Controls

_TIP_DELAY = 0.45
_MOST_TOASTS = 3


@dataclass(slots=True)
class Toast:
    words: str
    warning: bool
    seconds: float
    refusal: bool = False


class Notices:
    def __init__(self) -> None:
        self.toasts: list[Toast] = []
        self._subject: Control | None = None
        self._waited = 0.0

    @property
    def tip(self) -> str:
        """The tooltip that is showing, if any."""
        if self._subject is None or self._waited < _TIP_DELAY:
            return ""
        return self._subject.refusal or self._subject.tip

    def refuse(self, reason: str) -> None:
        """A refusal speaks of the latest attempt only."""
        self.drop_refusal()
        self.add(reason, warning=True)
        self.toasts[-1].refusal = True

    def drop_refusal(self) -> None:
        self.toasts = [toast for toast in self.toasts if not toast.refusal]

    def add(self, words: str, warning: bool) -> None:
        others = [toast for toast in self.toasts if toast.words != words]
        self.toasts = [*others, Toast(words, warning, min(12, 2.5 + len(words) / 20))][-_MOST_TOASTS:]

    def update(self, dt: float, controls: Controls, pointer: Point) -> None:
        for toast in self.toasts:
            toast.seconds -= dt
        self.toasts = [toast for toast in self.toasts if toast.seconds > 0]
        subject = controls.focused if controls.focus_visible and controls.focused else controls.at(pointer)
        same = subject and self._subject and subject.id == self._subject.id and controls.held is None
        self._waited = self._waited + dt if same else 0
        self._subject = subject

    def draw(self, canvas: Canvas) -> None:
        if self._subject is not None and self.tip:
            target, bubble = canvas.units(self._subject.rect), _bubble(canvas, self.tip, 400, 16, 12)
            bubble.midtop = target.centerx, target.bottom + 8
            if bubble.bottom > canvas.rect.bottom - 4:
                bubble.bottom = target.top - 8
            bubble.clamp_ip(canvas.rect.inflate(-8, -8))
            canvas.box(bubble, INK, BRASS, radius=5)
            canvas.paragraph(self.tip, (bubble.x + 12, bubble.y + 9), 400, 16, IVORY, lines=8)
        top = 76.0
        for toast in self.toasts:
            bubble = _bubble(canvas, toast.words, 720, 18, 18)
            bubble.w += 30 * toast.warning
            bubble.midtop = canvas.rect.centerx, top
            canvas.box(bubble, INK, FIRE if toast.warning else BRASS, radius=6, line=2)
            x, y = bubble.x + 18, bubble.y + 13
            if toast.warning:
                canvas.polygon([(x + 9, y + 1), (x + 21, y + 22), (x - 3, y + 22)], FIRE)
                canvas.text("!", (x + 9, y + 14), 16, INK, "bold", anchor="center")
            canvas.paragraph(toast.words, (x + 30 * toast.warning, y), 720, 18, IVORY, lines=8)
            top = bubble.bottom + 8


def _bubble(canvas: Canvas, words: str, width: float, size: float, margin: float) -> FRect:
    lines = text.wrap(words, canvas.px(size), canvas.px(width))[:8]
    widest = max((canvas.measure(line, size) for line in lines), default=0)
    return FRect(0, 0, widest + 2 * margin, len(lines) * size * 1.4 + 1.4 * margin)
