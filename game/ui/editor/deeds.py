"""What can be done to the selected piece. Each is a button in the panel, and a key."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.editing import operations
from game.editing.pieces import LAND, Piece
from game.ui.editor.bench import Bench
from game.ui.widgets.controls import Action

TURN = 15
_GROWTH = 1.1


class PieceAction(NamedTuple):
    id: str
    label: str
    key: str
    action: Action
    tip: str = ""


def actions_for(bench: Bench) -> Iterator[PieceAction]:
    """In pairs, as the panel lays them out."""
    if (piece := bench.selected) is None:
        return

    def made(name: str, change: Callable[[Piece], Piece]) -> Action:
        return lambda: bench.do(operations.reshape, piece, change(piece), run=(name, piece.place))

    if piece.turnable:
        yield PieceAction("left", "Turn left", "Q", made("turn", lambda each: each.turned(-TURN)))
        yield PieceAction("right", "Turn right", "E", made("turn", lambda each: each.turned(TURN)))
    if piece.handles:
        yield PieceAction("smaller", "Smaller", "[", made("size", lambda each: each.scaled(1 / _GROWTH)))
        yield PieceAction("larger", "Larger", "]", made("size", lambda each: each.scaled(_GROWTH)))
    if piece.kind in LAND:
        yield PieceAction(
            "point", "Add point", "A", partial(_add_point, bench, piece), "After the one in hand."
        )
        yield PieceAction("smooth", "Smooth", "H", made("smooth", Piece.smoothed), "Cut off every corner.")
    if piece.kind not in ("escort", "sink", "slay"):
        copy, opposite = operations.duplicate, partial(operations.duplicate, opposite=True)
        tip = "A copy half a turn round the table's middle, for a map that is fair to both sides."
        yield PieceAction("copy", "Copy", "D", partial(bench.do, copy, piece))
        yield PieceAction("opposite", "Opposite", "X", partial(bench.do, opposite, piece), tip)
    sea = bench.sketch.battle.sea
    if piece.movable and (back := piece.brought_onto(sea.width, sea.height)) != piece:
        yield PieceAction("back", "Onto the table", "", partial(bench.do, operations.reshape, piece, back))
    point = bench.point is not None and piece.kind in LAND
    yield PieceAction("delete", "Delete point" if point else "Delete", "Del", partial(_delete, bench, piece))


def _add_point(bench: Bench, piece: Piece) -> None:
    after = bench.point or 0
    if bench.do(operations.reshape, piece, piece.with_point_after(after)):
        bench.handle = after + 1


def _delete(bench: Bench, piece: Piece) -> None:
    if (point := bench.point) is None or piece.kind not in LAND:
        bench.do(operations.remove, piece)
    elif len(piece.points) <= 3:
        bench.app.refuse("An outline needs three points.")
    elif bench.do(operations.reshape, piece, piece.without_point(point)):
        bench.handle = (point - 1) % (len(piece.points) - 1)
