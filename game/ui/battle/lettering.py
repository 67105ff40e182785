"""The words on the water during an order, which a note should leave to be read."""

from collections.abc import Iterator, Sequence

from pygame import FRect, Rect, Surface

from game.geometry.pose import Point
from game.ui.art import text
from game.ui.sea.camera import Camera
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui

#: Words, their colour, and their middle in inches.
ArcLabel = tuple[str, str, Point]
_WEIGHT = 8  # half a word is worse than half a hull


def whole_labels(camera: Camera, labels: Sequence[ArcLabel], scale: float) -> Iterator[tuple[Surface, Rect]]:
    """Those that the edge of the view would not cut."""
    for words, colour, at in labels:
        image = text.render(words, round(16 * scale), colour, "bold", True)
        if camera.rect.contains(place := image.get_rect(center=camera.to_screen(at))):
            yield image, place


def with_lettering(ui: Ui, sea: SeaView, hulls: Sequence[FRect], labels: Sequence[ArcLabel]) -> list[FRect]:
    """What a note had rather not hide."""
    written = [*sea.name_rects, *(place for _, place in whole_labels(sea.camera, labels, ui.scale))]
    return [*hulls, *[ui.units(place) for place in written] * _WEIGHT]
