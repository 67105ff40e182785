"""The strip of parchment under the sea: the one home of captions and dice."""

from pygame import FRect

from game.model.battle import Battle
from game.ui.art import text
from game.ui.art.palette import BRASS, INK, RULE
from game.ui.battle.panels.cache import Cached
from game.ui.battle.presenter import dice
from game.ui.sea.render.errands import Errands
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.ui import Ui

_MARGIN = 16
#: The ways to set a caption, best first: each a size, as a share of the strip's height, and its lines.
_SETTINGS = ((0.56, 1), (0.5, 1), (0.44, 1), (0.44, 2), (0.4, 2), (0.36, 2), (0.3, 3))


class Strip:
    """Dice stand at the left, and words take the rest. It is painted again only when they change."""

    def __init__(self, battle: Battle, errands: Errands | None) -> None:
        self._battle = battle
        self._cached = Cached(errands)

    def draw(
        self, ui: Ui, area: FRect, caption: str, throws: tuple[dice.Throw, ...], left: float, still: bool
    ) -> None:
        """The dice have `left` seconds to roll."""

        def paint() -> None:
            inside = _ground(ui, area)
            if throws:
                room = FRect(inside.topleft, (inside.w * (0.6 if caption else 1), inside.h))
                inside = _after(ui, inside, dice.draw_throws(ui, room, throws, left, still), bool(caption))
            _write(ui, inside, caption, centred=not throws)

        self._cached.draw(ui, area, (caption, throws, left > 0 if still else left), paint)

    def draw_contest(self, ui: Ui, area: FRect, contest: dice.Contest, time: float, still: bool) -> None:
        def paint() -> None:
            inside = _ground(ui, area)
            room = FRect(inside.topleft, (inside.w * 0.82, inside.h))
            inside = _after(ui, inside, dice.draw_bids(ui, room, self._battle, contest, time, still), True)
            _write(ui, inside, contest.verdict if contest.settled(time) else contest.title, centred=False)

        self._cached.draw(ui, area, (contest, time), paint)


def _ground(ui: Canvas, area: FRect) -> FRect:
    """Returns the part to write on."""
    ui.paper(area)
    ui.box((area.x, area.y, area.w, 2), BRASS)
    ui.box((area.right - 2, area.y, 2, area.h), INK)
    return FRect(area.x + _MARGIN, area.y + 1, area.w - 2 * _MARGIN, area.h - 1)


def _after(ui: Canvas, inside: FRect, x: float, ruled: bool) -> FRect:
    """What dice that end at `x` leave of the strip."""
    if ruled:
        ui.box((x + 6, inside.y + 8, 1, inside.h - 16), RULE)
    return FRect(x + 20, inside.y, inside.right - x - 20, inside.h)


def _write(ui: Canvas, area: FRect, words: str, *, centred: bool) -> None:
    """In the largest type that holds them all, and failing that cut short."""
    if not words:
        return
    for share, lines in _SETTINGS:
        size = round(area.h * share)
        if (share, lines) != _SETTINGS[-1] and ui.measure(words, size, "title") > (area.w + size) * lines:
            continue  # wrapping is slow
        rows = text.wrap(words, ui.px(size), ui.px(area.w), "title")
        if len(rows) <= lines:
            break
    else:
        rows = (*rows[: lines - 1], " ".join(rows[lines - 1 :]))
    rows = text.evened(words, rows, ui.px(size), ui.px(area.w), "title")
    x, anchor = (area.centerx, "center") if centred else (area.x, "midleft")
    for index, row in enumerate(rows):
        y = area.centery - size * 0.1 + (index - (len(rows) - 1) / 2) * size
        ui.text(row, (x, y), size, INK, "title", anchor=anchor, width=area.w)
