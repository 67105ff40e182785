"""The pointer and the keys on the map. A drag shows a `preview`, and is written when it is let go."""

import math
from collections.abc import Callable

import pygame
from pygame import Vector2

from game.editing import operations
from game.editing.pieces import LAND, Piece, piece_at, snapped, traced
from game.geometry.pose import Point, bearing, offset
from game.ui.editor.bench import Bench
from game.ui.editor.deeds import TURN, actions_for
from game.ui.editor.placing import Stock
from game.ui.editor.tools import DRAWN
from game.ui.sea.camera import Camera
from game.ui.widgets.controls import ARROWS, notches, pressed

# In design units.
_REACH, _SLOP, _KNOB_ARM, _PAN, _ROOM_FOR_A_POINT = 9, 5, 26, 70, 28
ZOOM = 1.25
_STEP, _FINE = 1.0, 0.1  # inches for an arrow key


class MapHand:
    def __init__(self, bench: Bench, camera: Callable[[], Camera]) -> None:
        self._bench, self._camera = bench, camera
        self.stock = Stock(bench)
        self.tool = "select"
        #: Where the pointer or the keyboard's cross is, in inches.
        self.at: Point = snapped(tuple(camera().table / 2))
        self.by_key = False
        #: The points of the outline or the zone being drawn.
        self.stroke: list[Point] = []
        self.preview: Piece | None = None
        self._press: Vector2 | None = None  # the pixel where a button went down
        self._from: Point = self.at
        self._moved = self._panning = self._freehand = False
        self._pull: Callable[[Point], Piece | None] | None = None

    @property
    def dragging(self) -> bool:
        return self._press is not None and self._moved

    @property
    def on_map(self) -> bool:
        return self.by_key or self.dragging or self._camera().rect.collidepoint(self._bench.app.pointer)

    def inches(self, units: float) -> float:
        return units * self._bench.app.scale / self._camera().scale

    def take(self, tool: str) -> None:
        self.let_go()
        self.tool, self.stroke, self._bench.tab = tool, [], "map"
        if tool != "select":
            self._bench.select(None)
        self._bench.controls.set_focus(None)

    def let_go(self) -> None:
        if self._freehand:
            self.stroke = []
        self._press = self._pull = self.preview = None
        self._moved = self._panning = self._freehand = False

    def knob(self, piece: Piece) -> Point | None:
        """The handle that turns it."""
        if not piece.turnable:
            return None
        if piece.kind in LAND:
            return piece.centre[0], min(y for _, y in piece.points) - self.inches(_KNOB_ARM)
        reach = piece.ship.length / 2 + self.inches(_KNOB_ARM) if piece.ship else self.inches(2 * _KNOB_ARM)
        return offset(piece.centre, piece.heading, reach)

    def midways(self, piece: Piece) -> dict[int, Point]:
        """Where there is room to pull out a new point."""
        points, room = piece.points if piece.kind in LAND else (), self.inches(_ROOM_FOR_A_POINT)
        long = (n for n, point in enumerate(points) if math.dist(point, points[(n + 1) % len(points)]) > room)
        return {index: piece.midway(index) for index in long}

    def under(self) -> Piece | None:
        return piece_at(self._bench.sketch.pieces, self.at, self.inches(_SLOP))

    def handle(self, event: pygame.Event) -> bool:
        camera, pointer = self._camera(), self._bench.app.pointer
        if event.type == pygame.KEYDOWN:
            return self._key(event)
        if event.type == pygame.MOUSEWHEEL and camera.rect.collidepoint(pointer):
            camera.zoom_at(pointer, ZOOM ** notches(event))
        elif event.type == pygame.MOUSEBUTTONDOWN and camera.rect.collidepoint(event.pos):
            self._down(event)
        elif event.type == pygame.MOUSEMOTION:
            self._move(event)
        elif event.type == pygame.MOUSEBUTTONUP and self._press is not None:
            self._up(event.button)
        else:
            return False
        return True

    # The mouse

    def _down(self, event: pygame.Event) -> None:
        self.let_go()
        self._bench.settle()
        self._press, self.by_key = Vector2(event.pos), False
        self.at = self._from = self._camera().to_world(event.pos)
        if event.button != pygame.BUTTON_LEFT:
            self._panning = True
        elif self.tool == "select":
            self._pull = self._grip()
            self._panning = self._pull is None
        elif self.tool in ("ship", "fort"):
            self._pull = lambda to: self.stock.ship_at(
                self.tool, self._from, _rounded(bearing(self._from, to))
            )

    def _grip(self) -> Callable[[Point], Piece] | None:
        """Take hold of a handle of the selected piece, or else of a whole piece."""
        bench, at, reach = self._bench, self.at, self.inches(_REACH)
        if held := bench.selected:
            if (knob := self.knob(held)) and math.dist(knob, at) <= reach * 1.3:
                was = 0 if held.kind in LAND else held.heading
                return lambda to: held.turned(_rounded(bearing(held.centre, to)) - was)
            if (point := _nearest(dict(enumerate(held.handles)), at, reach)) is not None:
                bench.select(held, point)
                return lambda to: held.pulled(point, to)
            if (side := _nearest(self.midways(held), at, reach)) is not None:
                bench.select(held)
                return lambda to: held.with_point_after(side).pulled(side + 1, to)
        bench.select(piece := self.under())
        return (lambda to: piece.moved(to[0] - at[0], to[1] - at[1])) if piece and piece.movable else None

    def _move(self, event: pygame.Event) -> None:
        camera = self._camera()
        self.at, self.by_key = camera.to_world(event.pos), False
        if self._press is None:
            return
        if not any(event.buttons):  # it was let go outside the window
            self._up(pygame.BUTTON_LEFT)
            return
        first = not self._moved
        self._moved |= self._press.distance_to(event.pos) > _SLOP * self._bench.app.scale
        if not self._moved:
            return
        if self._panning:
            camera.pan(*(event.pos - self._press))
            self._press = Vector2(event.pos)
        elif self._pull:
            self.preview = self._pull(self.at)
        elif self.tool in DRAWN:
            self._freehand |= not self.stroke
            self.stroke += [snapped(self._from)] * first
            if math.dist(self.stroke[-1], self.at) > self.inches(_SLOP):
                self.stroke.append(snapped(self.at))
        elif self.tool == "zone":
            self.stroke = [snapped(self._from)]

    def _up(self, button: int) -> None:
        bench, preview, moved, panned = self._bench, self.preview, self._moved, self._panning
        freehand, self._freehand = self._freehand, False
        self.let_go()
        if panned:
            if button == pygame.BUTTON_RIGHT and not moved:
                self.stroke = self.stroke[:-1]
        elif self.tool == "select":
            if preview and bench.selected:
                bench.do(operations.reshape, bench.selected, preview)
        elif preview:
            self.stock.place(self.tool, preview.centre, 0, preview.heading)
        elif freehand and self._encloses():
            self.finish()
        elif not (moved and self.tool in DRAWN):
            self._click()

    def _encloses(self) -> bool:
        """A click with a slip of the hand is a point, and not a tiny island."""
        if max(math.dist(self.stroke[0], point) for point in self.stroke) > self.inches(3 * _SLOP):
            return True
        self.stroke = self.stroke[:1]
        return False

    def _click(self) -> None:
        at, stroke = snapped(self.at), self.stroke
        reach = _FINE / 2 if self.by_key else self.inches(_REACH)
        if self.tool == "zone" and stroke:
            self.stroke = []
            self._bench.do(operations.add_zone, stroke[0], at)
        elif self.tool not in (*DRAWN, "zone"):
            self.stock.place(self.tool, at, reach)
        elif not stroke or min(math.dist(at, stroke[0]), math.dist(at, stroke[-1])) > reach:
            stroke.append(at)
        elif len(stroke) > 2:
            self.finish()

    def finish(self) -> None:
        outline, self.stroke = traced(self.stroke, min(self.inches(1.5), 0.3)), []
        if self.tool == "carve":
            self._bench.do(operations.carve, outline)
        else:
            self._bench.do(operations.add_outline, self.tool, outline)

    # The keyboard

    def _key(self, event: pygame.Event) -> bool:
        bench, piece = self._bench, self._bench.selected
        if pressed(event, "Esc"):
            return self._back_out()
        if self._press is not None:
            return True
        if event.key in ARROWS:
            self._arrow(ARROWS[event.key], event.mod)
        elif event.key == pygame.K_TAB:
            self._next_piece(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif pressed(event, "Enter") or pressed(event, "Space"):
            self.by_key = True
            if self.tool != "select":
                self._click()
        elif self.stroke and event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.stroke.pop()
        elif piece and piece.handles and (pressed(event, ",") or pressed(event, ".")):
            step, self.tool, self.by_key = 1 if pressed(event, ".") else -1, "select", True
            point = 0 if bench.point is None else (bench.point + step) % len(piece.handles)
            bench.select(piece, point)
            self.look_at(piece.handles[point])
        else:
            keys = {each.key: each.action for each in actions_for(bench) if each.key}
            keys |= {"Backspace": keys["Del"]} if keys else {}  # a Mac's delete key
            action = next((action for key, action in keys.items() if pressed(event, key)), None)
            if action is None:
                return False
            action()
        return True

    def _back_out(self) -> bool:
        """One step at a time. False when there is nothing left to put down."""
        bench = self._bench
        if self._press is not None or self.stroke:
            self.let_go()
            self.stroke = []
        elif self.tool != "select":
            self.tool = "select"
        elif bench.selected:
            bench.select(None if bench.point is None else bench.selected)
        else:
            return False
        return True

    def _next_piece(self, step: int) -> None:
        bench, pieces = self._bench, self._bench.sketch.pieces
        if pieces:
            index = pieces.index(bench.selected) + step if bench.selected else min(step, 0)
            self.tool, self.stroke, self.by_key = "select", [], True
            bench.select(piece := pieces[index % len(pieces)])
            self.look_at(piece.centre)

    def zoom(self, factor: float) -> None:
        """On what the keyboard is at, or else on the middle."""
        camera = self._camera()
        camera.zoom_at(camera.to_screen(self.at) if self.by_key else camera.rect.center, factor)

    def look_at(self, point: Point) -> None:
        self.at = point
        camera = self._camera()
        camera.keep_in_view([point], force=True, margin=min(4, self.inches(60)))

    def _arrow(self, way: tuple[int, int], modifiers: int) -> None:
        bench, piece, camera = self._bench, self._bench.selected, self._camera()
        step = _FINE if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_ALT) else _STEP
        dx, dy, self.by_key = way[0] * step, way[1] * step, True
        if modifiers & pygame.KMOD_SHIFT or (self.tool == "select" and not piece):
            camera.pan(*(Vector2(way) * -_PAN * bench.app.scale))
        elif self.tool != "select" or piece is None:
            x, y = (round(self.at[axis] / step) * step + (dx, dy)[axis] for axis in (0, 1))
            self.look_at(snapped((min(max(x, 0), camera.table.x), min(max(y, 0), camera.table.y))))
        elif piece.movable:
            point = bench.point
            if piece.kind == "escort":  # it goes to the edge that way
                dx, dy = way[0] * 2 * camera.table.x, way[1] * 2 * camera.table.y
            x, y = piece.centre if point is None else piece.handles[point]
            new = piece.moved(dx, dy) if point is None else piece.pulled(point, (x + dx, y + dy))
            bench.do(operations.reshape, piece, new, run=("nudge", piece.place, point))
            self.look_at((x + way[0] * step, y + way[1] * step))


def _rounded(heading: float) -> float:
    return round(heading / TURN) * TURN % 360


def _nearest(points: dict[int, Point], at: Point, reach: float) -> int | None:
    index = min(points, key=lambda each: math.dist(points[each], at), default=None)
    return index if index is not None and math.dist(points[index], at) <= reach else None
