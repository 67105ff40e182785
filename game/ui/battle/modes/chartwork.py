"""Showing an order before it is given."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import FRect, Surface

from game.geometry.pose import Pose, offset, turn_between
from game.model.battle import Battle
from game.model.numbers import BATTERIES
from game.model.state import State, Vessel
from game.rules.gunnery import Volley, guns_of, is_mortar, reach_of
from game.rules.movement import Passage
from game.story.words import needing
from game.ui.art import text
from game.ui.art.fields import stamp
from game.ui.art.palette import DANGER, FIRE, INK, IVORY, MIST, MOVE
from game.ui.battle import plotting
from game.ui.battle.modes.guns import TRAINED, Guns
from game.ui.battle.modes.helm import Helm, MovePlan
from game.ui.battle.placing import CardPlacer, around
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui

_SLIVER, _ROOM_TO_WRITE = 3, 22  # degrees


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


def draw_arcs(
    surface: Surface, sea: SeaView, guns: Guns, vessel_id: str, volley: Volley | None, scale: float
) -> None:
    """Outline a vessel's loaded batteries, and hatch the arc of a volley out to its range band."""
    battle, state = guns.battle, guns.state
    vessel, spent = state.vessels[vessel_id], state.activation.fired if state.activation else ()
    bands = [limit for limit, _ in battle.numbers.range_bands]
    if volley is not None:
        pose = state.vessels[volley.fire.vessel].pose
        band = next((limit for limit in bands if volley.range <= limit), volley.range)
        edge = plotting.rim(pose.point, band, pose.heading + TRAINED[volley.fire.battery] - 45, 90)
        plotting.hatched(surface, sea.camera, [pose.point, *edge], scale)
    for battery in BATTERIES:
        mortar = is_mortar(battle, vessel.id, battery)
        # Beside two broadsides, the bow's arc is simply the gap between them.
        plain = (
            battery == "bow"
            and not mortar
            and guns_of(battle, vessel, "port") >= guns_of(battle, vessel, "bow")
        )
        if guns_of(battle, vessel, battery) and (vessel.id, battery) not in spent and not plain:
            reach = reach_of(battle, vessel.id, battery, guns.shot)
            ranges = (
                battle.numbers.lob_range if mortar else [*(band for band in bands if band < reach), reach]
            )
            heading = vessel.pose.heading + TRAINED[battery]
            plotting.arc_outline(surface, sea.camera, vessel.pose.point, heading, ranges, scale)
            if volley is None and not mortar:
                edge = plotting.rim(vessel.pose.point, ranges[0], heading - 45, 90)
                plotting.hatched(surface, sea.camera, [vessel.pose.point, *edge], scale, faint=True)
            if not mortar:
                _draw_needs(surface, sea, state, vessel.pose._replace(heading=heading), reach, scale)


def sectors(battle: Battle, state: State, heading: float) -> list[tuple[float, float, bool]]:
    """A battery's arc cut where the weather gauge begins and ends: (from, to, whether it has the gauge)."""
    downwind, angle = turn_between(heading, state.wind_from + 180), battle.numbers.gauge_angle
    cuts = [cut for cut in (downwind - angle, downwind + angle) if angle and abs(cut) < 45 - _SLIVER]
    return [
        (heading + first, heading + last, abs((first + last) / 2 - downwind) < angle)
        for first, last in pairwise([-45, *cuts, 45])
    ]


def _draw_needs(surface: Surface, sea: SeaView, state: State, guns: Pose, reach: float, scale: float) -> None:
    """The number needed in each range band: one better, and paler, where the shot goes down the wind."""
    camera, numbers = sea.camera, sea.battle.numbers
    cut_up, whole = sectors(sea.battle, state, guns.heading), [(guns.heading - 45, guns.heading + 45, False)]
    for first, _, _ in cut_up[1:]:
        edge = [guns.point, offset(guns.point, first, min(reach, numbers.gauge_range))]
        plotting.dashed(surface, camera, edge, scale / 2, MOVE)
    for limit, needs in numbers.range_bands:
        for first, last, gauge in cut_up if limit <= numbers.gauge_range else whole:
            if limit <= reach and last - first >= _ROOM_TO_WRITE:
                at = camera.to_screen(offset(guns.point, (first + last) / 2, limit - 0.8))
                words, colour = (
                    (f"{needing(max(2, needs - 1))} downwind", MOVE) if gauge else (needing(needs), FIRE)
                )
                stamp(surface, text.render(words, round(16 * scale), colour, "bold", True), at)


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
