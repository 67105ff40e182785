"""What the editor draws over the sea: the selection and its handles, mistakes, and the tool in hand."""

from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import FRect, Surface, Vector2

from game.editing.pieces import LAND, Piece, corners
from game.files.problems import MOST_SHOWN
from game.geometry.capsule import circle
from game.geometry.pose import Point, offset
from game.rules.deployment import formation
from game.ui.art.palette import BRASS, DANGER, INK, IVORY, MOVE, ON_INK
from game.ui.editor.bench import Bench
from game.ui.editor.hand import MapHand
from game.ui.editor.tools import DRAWN, tool_icon
from game.ui.sea.render.pen import outline_of
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui

WARNING = "#ffd24a"
_MOST_HANDLES = 400
_WASH = {"island": (120, 190, 100, 130), "reef": (110, 225, 205, 110), "carve": (23, 95, 137, 190)}


def alert(ui: Ui, at: Point, colour: str) -> None:
    """A mistake is a red disc and a warning a yellow triangle, so that they differ without their colours."""
    x, y = at
    if colour == WARNING:
        ui.polygon([(x, y - 15), (x + 15, y + 11), (x - 15, y + 11)], INK)
        ui.polygon([(x, y - 11), (x + 12, y + 9), (x - 12, y + 9)], colour)
    else:
        ui.box((x - 12, y - 12, 24, 24), colour, INK, radius=12, line=2)
    ui.text("!", (x, y + (colour == WARNING)), 16, INK, "bold", anchor="center")


class EditingMarks:
    """One frame's marks."""

    def __init__(self, ui: Ui, sea: SeaView, bench: Bench, hand: MapHand) -> None:
        self.ui, self.sea, self.bench, self.hand = ui, sea, bench, hand

    def draw(self, wet: float) -> None:
        bench, hand = self.bench, self.hand
        selected = bench.selected
        if wet and selected and selected.kind in LAND:
            self._wash(selected.points, selected.kind, wet)
        for zone in bench.sketch.of_kind("zone"):
            self._facing(zone)
        for sign in bench.sketch.of_kind("escort", "sink", "slay"):
            self._sign(sign)
        pointing = hand.tool == "select" and hand.on_map and not (hand.dragging or hand.by_key)
        if pointing and (under := hand.under()) and under != selected:
            self._outline(under, IVORY, 1)
        if selected and hand.tool == "select":
            self._selection(hand.preview or selected, selected)
        elif selected:
            self._outline(selected, MOVE, 2)
        self._problems(selected)
        if hand.tool != "select" and hand.on_map:
            self._tool()
        self._stroke()

    def _spot(self, point: Point) -> Vector2:
        """In design units."""
        return self.sea.camera.to_screen(point) / self.ui.scale

    def _line(self, points: Sequence[Point], colour: str, width: float, *, closed: bool = True) -> None:
        ui, pixels = self.ui, [self.sea.camera.to_screen(point) for point in points]
        pixels += pixels[:1] * closed
        view = self.sea.rect.inflate(20, 20)
        seen = [part for a, b in pairwise(pixels) if (part := view.clipline(a, b))]
        for paint, wide in ((INK, width + 2), (colour, width)):
            for start, end in seen:
                pygame.draw.aaline(ui.surface, paint, start, end, max(1, ui.px(wide)))

    def _outline(self, piece: Piece, colour: str, width: float) -> None:
        shapes = [hull._replace(radius=hull.radius + 0.15) for hull in piece.hulls]
        shapes += [circle(piece.centre, piece.radius)] * bool(piece.radius)
        for ring in [outline_of(shape)[::2].tolist() for shape in shapes] or [piece.points]:
            self._line(ring, colour, width)

    def _dot(self, point: Point, radius: float, colour: str) -> None:
        at = self.sea.camera.to_screen(point)
        if self.sea.rect.collidepoint(at):
            pygame.draw.aacircle(self.ui.surface, INK, at, self.ui.px(radius + 1.5))
            pygame.draw.aacircle(self.ui.surface, colour, at, self.ui.px(radius))

    def _facing(self, zone: Piece) -> None:
        """An arrowhead just inside the zone's rim."""
        (left, top), _, (right, bottom), _ = zone.points
        way = Vector2(0, -1).rotate(zone.heading)
        reach = min(
            side / 2 / max(abs(part), 1e-6)
            for side, part in zip((right - left, bottom - top), way, strict=True)
        )
        tip = self._spot(offset(zone.centre, zone.heading, reach)) - way * 15
        fleet = next((each for each in self.bench.sketch.battle.fleets if each.zone == zone.subject), None)
        points = [tip + way * 13, tip + way.rotate(90) * 10, tip - way.rotate(90) * 10]
        self.ui.polygon(points, ON_INK[fleet.colour] if fleet else IVORY)

    def _sign(self, piece: Piece) -> None:
        ui, at = self.ui, self._spot(piece.centre)
        ui.box(FRect(0, 0, 26, 26).move_to(center=at), INK, BRASS, radius=13)
        ui.image(tool_icon("objective", ui.px(18)), at + Vector2(1, 0))

    def _selection(self, piece: Piece, was: Piece) -> None:
        ui, hand, bench = self.ui, self.hand, self.bench
        if piece != was and piece.kind in LAND:
            self._wash(piece.points, piece.kind)
        if piece != was and piece.ship:
            berths = bench.sketch.battle.units[piece.subject].berths
            for berth, pose in zip(berths, formation(piece.ship, piece.pose), strict=True):
                self.sea.draw_ghost(ui.surface, berth.id, pose)
        self._outline(piece, MOVE, 2)
        if piece.ship:
            x, y = self._spot((piece.centre[0], max(max(h.ay, h.by) + h.radius for h in piece.hulls)))
            if bench.sketch.battle.units[piece.subject].arrives == 1:
                ui.text(piece.title, (x, y + 18), 18, IVORY, "bold", anchor="center", halo=True, width=240)
        if hand.dragging and piece.kind != "ship":
            return
        if knob := hand.knob(piece):
            stem = offset(knob, piece.heading + 180, hand.inches(22))
            self._line([stem, knob], BRASS, 1, closed=False)
            self._dot(knob, 7, BRASS)
        seen = [
            point for point in piece.handles if self.sea.rect.collidepoint(self.sea.camera.to_screen(point))
        ]
        for point in hand.midways(piece).values():
            self._dot(point, 2.5, MOVE)
        for point in seen if len(seen) <= _MOST_HANDLES else ():
            self._dot(point, 4.5 if len(seen) < 40 else 3, IVORY)
        if bench.point is not None:
            self._dot(piece.handles[bench.point], 7.5, MOVE)

    def _problems(self, selected: Piece | None) -> None:
        sketch, marked = self.bench.sketch, dict[object, tuple[Piece, str]]()
        for problems, colour in ((self.bench.warnings, WARNING), (sketch.mistakes, DANGER)):
            for problem in problems[:MOST_SHOWN]:
                marked |= {piece.place: (piece, colour) for piece in sketch.blamed(problem)}
        room = self.ui.units(self.sea.rect).inflate(-8, -8)
        for piece, colour in marked.values():
            if piece != selected or self.hand.preview is None:
                self._outline(piece, colour, 2)
                corner = self._spot(min(piece.points, key=sum)) - Vector2(20)
                alert(self.ui, FRect(0, 0, 30, 30).move_to(center=corner).clamp(room).center, colour)

    def _wash(self, points: Sequence[Point], kind: str, strength: float = 1) -> None:
        pixels, view = [self.sea.camera.to_screen(point) for point in points], self.sea.rect
        box = pygame.Rect(pixels[0], (1, 1)).unionall([(each, (1, 1)) for each in pixels]).clip(view)
        if len(points) > 2 and box:
            sheet = Surface(box.size, pygame.SRCALPHA)
            pygame.draw.polygon(sheet, _WASH[kind], [each - box.topleft for each in pixels])
            sheet.set_alpha(round(255 * strength))
            self.ui.surface.blit(sheet, box)

    def _tool(self) -> None:
        """What a click would place, and the keyboard's cross."""
        hand, events = self.hand, self.bench.sketch.battle.numbers.events
        if hand.tool in ("ship", "fort"):
            ship = hand.preview or hand.stock.ship_at(hand.tool, hand.at)
            if ship and ship.ship and (fleet := hand.stock.fleet_at(ship.centre)):
                self._outline(ship, ON_INK[fleet.colour], 2)
                self._dot(offset(ship.centre, ship.heading, ship.ship.length / 2), 3, ON_INK[fleet.colour])
        elif hand.tool in ("monster", "fog"):
            radius = events["fog" if hand.tool == "fog" else hand.stock.monster].radius
            self._outline(Piece((), "fog", "", (hand.at,), radius=radius), IVORY, 1)
        if hand.by_key:
            (x, y), arm = hand.at, hand.inches(14)
            for ends in ([(x - arm, y), (x + arm, y)], [(x, y - arm), (x, y + arm)]):
                self._line(ends, IVORY, 2, closed=False)

    def _stroke(self) -> None:
        hand = self.hand
        if hand.stroke and hand.tool in DRAWN:
            points = [*hand.stroke, *[hand.at] * hand.on_map]
            self._wash(points, hand.tool)
            self._line(points, IVORY, 2, closed=False)
            for point in () if hand.dragging else hand.stroke:
                self._dot(point, 3, IVORY)
            self._dot(hand.stroke[0], 6, BRASS)
        elif hand.stroke:
            self._line(corners(hand.stroke[0], hand.at), IVORY, 2)
