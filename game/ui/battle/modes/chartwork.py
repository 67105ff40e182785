"""Showing an order before it is given."""

from collections.abc import Sequence

from pygame import FRect, Surface

from game.geometry.pose import Pose, offset
from game.model.battle import Battle
from game.model.state import Vessel
from game.rules.movement import Passage
from game.ui.art.palette import DANGER, FIRE, INK, IVORY, MIST
from game.ui.battle import plotting
from game.ui.battle.modes.helm import Helm, MovePlan
from game.ui.battle.placing import CardPlacer, around
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui


def draw_passages(surface: Surface, sea: SeaView, passages: Sequence[Passage], scale: float) -> None:
    for passage in passages:
        if passage.end != passage.start:
            plotting.path(surface, sea.camera, passage.start, passage.legs, scale)
            sea.draw_ghost(surface, passage.vessel, passage.end)
            plotting.carried(surface, sea.camera, passage.end, passage.carried, scale, IVORY)


def draw_drift(
    surface: Surface, sea: SeaView, passages: Sequence[Passage], scale: float, *, harmful: bool
) -> None:
    colour = FIRE if harmful else IVORY
    for passage in passages:
        plotting.carried(surface, sea.camera, passage.end, passage.carried, scale, colour)
        plotting.berth(surface, sea.camera, sea.battle.hull(passage.vessel, passage.end), scale, colour)


def draw_plan(
    surface: Surface, sea: SeaView, helm: Helm, plan: MovePlan, scale: float, *, dragging: bool
) -> None:
    camera = sea.camera
    draw_passages(surface, sea, plan.passages, scale)
    if plan.problem:
        plotting.path(surface, camera, helm.vessel.pose, plan.course.legs, scale, DANGER)
    elif helm.goal is not None and plan.falls_short:
        plotting.dashed(surface, camera, [plan.end.point, helm.goal], scale, MIST)
    if helm.heading is not None or dragging:
        bow = helm.battle.ships[helm.vessel.id].length / 2
        tip = offset(plan.end.point, plan.end.heading, bow + 2.2)
        barbs = [offset(tip, plan.end.heading + side, 0.7) for side in (150, -150)]
        plotting.solid(
            surface, camera, [offset(plan.end.point, plan.end.heading, bow + 0.3), tip], scale, IVORY
        )
        plotting.solid(surface, camera, [barbs[0], tip, barbs[1]], scale, IVORY)


def draw_blast(surface: Surface, sea: SeaView, battle: Battle, fireship: Vessel, scale: float) -> None:
    plotting.dashed(
        surface, sea.camera, plotting.rim(fireship.pose.point, battle.numbers.blast_range), scale, DANGER
    )


def ghost_rects(ui: Ui, sea: SeaView, helm: Helm, poses: Sequence[Pose]) -> list[FRect]:
    """The space that a ghost takes at each pose."""
    ship = helm.battle.ships[helm.vessel.id]

    def space(pose: Pose) -> FRect:
        ends = [
            sea.camera.to_screen(offset(pose.point, pose.heading, side * ship.length / 2)) for side in (-1, 1)
        ]
        rect = FRect(ends[0], ends[1] - ends[0])
        rect.normalize()
        return ui.units(rect.inflate([ship.beam * 1.6 * sea.camera.scale] * 2))

    return [space(pose) for pose in poses]


def draw_note(
    ui: Ui,
    sea: FRect,
    placer: CardPlacer,
    beside: FRect,
    remarks: Sequence[tuple[str, bool]],
    never: Sequence[FRect],
    hulls: Sequence[FRect],
) -> FRect:
    """A few lines beside something, where they cover least. Warnings are in orange."""
    width = min(360, max((ui.measure(words, 16, "bold") + 2 for words, _ in remarks), default=0))
    note = FRect(0, 0, width + 20, sum(ui.height(words, width, 16, "bold") for words, _ in remarks) + 8)
    places = around(note, beside, sea, (4, 60))
    note = placer.choose(places, beside, sea, never=[beside, *never], rather_not=hulls)
    if remarks:
        ui.box(note, INK, FIRE if any(warning for _, warning in remarks) else None, radius=6)
    y = note.y + 5
    for words, warning in remarks:
        y = ui.paragraph(
            words, (note.x + 10, y), width, 16, FIRE if warning else IVORY, "bold", align="centre"
        )
    return note
