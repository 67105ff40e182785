"""What an activation looks like before its order is given: ghost, arcs, note and odds."""

import math
from collections.abc import Sequence

from pygame import FRect, Surface

from game.geometry.pose import Point
from game.model.inputs import Ignite
from game.model.requests import AskOrders
from game.rules.gunnery import Volley
from game.ui.battle import plotting
from game.ui.battle.modes import chartwork, remarks
from game.ui.battle.modes.guns import Guns
from game.ui.battle.modes.helm import Helm, MovePlan
from game.ui.battle.odds_card import Card, OddsCard, volley_card
from game.ui.battle.placing import CardPlacer
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui


class Preview:
    """`prepare` does the planning, and the rest paints what it found."""

    def __init__(
        self, sea: SeaView, ask: AskOrders, helm: Helm, guns: Guns, ignitions: Sequence[Ignite]
    ) -> None:
        self._sea, self._ask, self._helm, self._ignitions = sea, ask, helm, ignitions
        #: The guns from the ghost's place while steering, else from here; and the volley for the card.
        self.guns = self._ahead = guns
        self.volley: Volley | None = None
        self._plan: MovePlan | None = None
        self._target = ""
        self._water: list[Point] = []
        self._remarks: list[remarks.Remark] = []
        self._drift = remarks.on_drift(helm)
        self._drift_harms = any(warning for _, warning in self._drift)
        #: Whether the place that the sea would carry the unit to is outlined, and what is said beside it.
        self.drifting = False
        self.drift_remarks: list[remarks.Remark] = []
        self._odds: Card | None = None
        self._card, self._note, self._drift_note = OddsCard(), CardPlacer(), CardPlacer()

    def prepare(
        self, guns: Guns, target: str, volley: Volley | None, advice: str, *, by_keys: bool, finishing: bool
    ) -> None:
        """`target` and `volley` are what is aimed at from here. `advice` ends the ghost's note.

        While the player is `finishing`, the course that is plotted is not the one that will be taken.
        """
        helm, may_move = self._helm, self._ask.may_move
        self._target, self._water = target, helm.water() if may_move else []
        self._plan = plan = helm.plan if may_move and not (target or finishing) else None
        self._prepare_drift(by_keys=by_keys)
        if plan is not None:
            if self._ahead.state is not plan.after or self._ahead.shot != guns.shot:
                self._ahead = Guns(helm.battle, plan.after, guns.shot)
            guns, volley = self._ahead, next(iter(self._ahead.volleys), None) if plan.move else None
            self._remarks = remarks.on_plan(helm) + [(advice, False)] * bool(advice)
        else:
            self._remarks = [(guns.why_not(target), True)] if target and volley is None else []
        self.guns, self.volley, self._odds = guns, volley, None
        if volley is not None:
            others, ahead = len(guns.at(volley.fire.target)) - 1, plan is not None
            self._odds = self._card.of(
                (volley, ahead), lambda: volley_card(helm.battle, guns.state, volley, others, ahead=ahead)
            )

    def _prepare_drift(self, *, by_keys: bool) -> None:
        """The keys always have a course plotted, and can finish at a stroke, so they always see the drift."""
        plan, drift = self._plan, self._helm.drift
        same = (
            plan is not None
            and len(plan.passages) == len(drift)
            and all(
                math.dist(one.end.point, other.end.point) < 0.1
                for one, other in zip(plan.passages, drift, strict=True)
            )
        )
        self.drifting = bool(drift) and (plan is None or (by_keys and not same))
        # On a full activation, a volley still leaves the move to make.
        elsewhere = plan is not None or (bool(self._target) and not self._ask.half)
        self.drift_remarks = self._drift if self.drifting and (self._drift_harms or not elsewhere) else []

    def underlay(self, surface: Surface, scale: float) -> None:
        helm, ask, guns, volley = self._helm, self._ask, self.guns, self.volley
        if ask.may_move:
            plotting.water(surface, self._sea.camera, self._water, scale)
        if ask.may_fire and not (ask.half and self._plan):
            vessel = volley.fire.vessel if volley and not self._plan else helm.vessel.id
            chartwork.draw_arcs(surface, self._sea, guns, guns.firer or vessel, volley, scale)
        for ignition in self._ignitions:
            chartwork.draw_blast(surface, self._sea, helm.battle, helm.state.vessels[ignition.vessel], scale)

    def overlay(self, surface: Surface, scale: float, *, dragging: bool) -> None:
        if self.drifting:
            chartwork.draw_drift(surface, self._sea, self._helm.drift, scale, harmful=self._drift_harms)
        if self._plan:
            chartwork.draw_plan(surface, self._sea, self._helm, self._plan, scale, dragging=dragging)
        if self.volley is not None:
            firer = self.guns.state.vessels[self.volley.fire.vessel]
            plotting.sight_line(surface, self._sea.camera, firer.pose.point, self.volley.at, scale)

    def draw(self, ui: Ui, sea: FRect, taken: Sequence[FRect], hulls: Sequence[FRect]) -> list[FRect]:
        view, volley, notes, cards = self._sea, self.volley, self._remarks, []
        concerned = [vessel.id for vessel in self._helm.vessels] + ([volley.fire.target] if volley else [])
        never = [*taken, *(ui.units(view.rect_of(subject)) for subject in concerned)]
        drift = self._helm.drift if self.drifting else ()
        ends = chartwork.ghost_rects(ui, view, self._helm, [passage.end for passage in drift])
        never += ends
        if self._plan:
            poses = [self._plan.end, *(passage.end for passage in self._plan.passages)]
            ghosts = chartwork.ghost_rects(ui, view, self._helm, poses)
            note = chartwork.draw_note(ui, sea, self._note, ghosts[0], notes, [*ghosts, *never], hulls)
            cards = [*ghosts, note]
        elif notes:
            place = ui.units(view.rect_of(self._target))
            cards = [chartwork.draw_note(ui, sea, self._note, place, notes, never, hulls)]
        if notes := self.drift_remarks:
            clear = [*never, *cards]
            cards += [*ends, chartwork.draw_note(ui, sea, self._drift_note, ends[0], notes, clear, hulls)]
        if volley is not None and self._odds is not None:
            hulls = [*hulls, *self._line_of_fire(ui, volley)]
            cards.append(
                self._card.draw(ui, sea, view, self._odds, volley.fire.target, [*never, *cards], hulls)
            )
        return cards

    def _line_of_fire(self, ui: Ui, volley: Volley) -> list[FRect]:
        firer = self.guns.state.vessels[volley.fire.vessel].pose.point
        start, end = (self._sea.camera.to_screen(point) / ui.scale for point in (firer, volley.at))
        return [FRect(0, 0, 70, 70).move_to(center=start.lerp(end, part / 5)) for part in range(1, 5)]
