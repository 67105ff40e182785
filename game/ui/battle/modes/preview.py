"""What an activation looks like before its order is given: ghost, arcs, note and odds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect, Surface

from game.rules.gunnery import Volley
from game.ui.battle import plotting
from game.ui.battle.modes import chartwork
from game.ui.battle.modes.guns import Guns
from game.ui.battle.odds_card import OddsCard, volley_card
from game.ui.battle.placing import Berth
from game.ui.widgets.ui import Ui

if TYPE_CHECKING:
    from game.ui.battle.modes.orders import Ordering


class Preview:
    def __init__(self, mode: "Ordering") -> None:
        self._mode, self._sea, self._helm = mode, mode.sea, mode.helm
        self._ahead = mode.guns
        self._card, self._note = OddsCard(), Berth()

    @property
    def _steering(self) -> bool:
        return self._mode.ask.may_move and not self._mode.target and self._helm.plan is not None

    def guns(self) -> tuple[Guns, Volley | None]:
        """The guns from the ghost's place while steering, else from here; and the volley for the card."""
        mode, plan = self._mode, self._helm.plan if self._steering else None
        if plan is None:
            return mode.guns, mode.volley
        if self._ahead.state is not plan.after or self._ahead.shot != mode.guns.shot:
            self._ahead = Guns(mode.battle, plan.after, mode.guns.shot)
        return self._ahead, next(iter(self._ahead.volleys), None) if plan.move else None

    def underlay(self, surface: Surface, scale: float) -> None:
        mode, ask, (guns, volley) = self._mode, self._mode.ask, self.guns()
        if ask.may_move:
            plotting.water(surface, self._sea.camera, self._helm.water(), scale)
        if ask.may_fire and not (ask.half and self._steering):
            vessel = volley.fire.vessel if volley and not self._steering else self._helm.vessel.id
            chartwork.draw_arcs(surface, self._sea, guns, guns.firer or vessel, volley, scale)
        for ignition in mode.ignitions:
            chartwork.draw_blast(surface, self._sea, mode.battle, mode.state.vessels[ignition.vessel], scale)

    def overlay(self, surface: Surface, scale: float, *, dragging: bool) -> None:
        if self._steering:
            chartwork.draw_plan(surface, self._sea, self._helm, scale, dragging=dragging)
        guns, volley = self.guns()
        if volley is not None:
            firer = guns.state.vessels[volley.fire.vessel]
            plotting.sight_line(surface, self._sea.camera, firer.pose.point, volley.at, scale)

    def draw(self, ui: Ui, sea: FRect, taken: Sequence[FRect]) -> list[FRect]:
        mode, view, (guns, volley) = self._mode, self._sea, self.guns()
        cards, hulls = [], mode.hulls(ui)
        concerned = [vessel.id for vessel in self._helm.vessels] + ([volley.fire.target] if volley else [])
        never = [*taken, *(ui.units(view.rect_of(subject)) for subject in concerned)]
        if self._steering:
            ghosts, remarks = chartwork.ghost_rects(ui, view, self._helm), self._remarks()
            note = chartwork.draw_note(ui, sea, self._note, ghosts[0], remarks, [*ghosts, *never], hulls)
            cards = [*ghosts, note]
        elif mode.target and volley is None:
            place, why = ui.units(view.rect_of(mode.target)), guns.why_not(mode.target)
            cards = [chartwork.draw_note(ui, sea, self._note, place, [(why, True)], never, hulls)]
        if volley is not None:
            target, ahead = volley.fire.target, self._steering
            others = len(guns.at(target)) - 1
            card = self._card.of(
                (volley, ahead), lambda: volley_card(mode.battle, guns.state, volley, others, ahead=ahead)
            )
            hulls = [*hulls, *self._line_of_fire(ui, guns, volley)]
            cards.append(self._card.draw(ui, sea, view, card, target, [*never, *cards], hulls))
        return cards

    def _line_of_fire(self, ui: Ui, guns: Guns, volley: Volley) -> list[FRect]:
        firer = guns.state.vessels[volley.fire.vessel].pose.point
        start, end = (self._sea.camera.to_screen(point) / ui.scale for point in (firer, volley.at))
        return [FRect(0, 0, 70, 70).move_to(center=start.lerp(end, part / 5)) for part in range(1, 5)]

    def _remarks(self) -> list[tuple[str, bool]]:
        mode, remarks = self._mode, self._helm.remarks()
        if mode.by_keys:
            remarks.append((f"Arrows steer, Enter {'sets' if mode.adjusting else 'sails'}", False))
        elif mode.state.round == 1 and self._helm.heading is None:
            remarks.append(("Click, or drag to set the heading", False))
        return remarks
