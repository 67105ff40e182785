"""What an activation looks like before its order is given: ghost, arcs, ledger and odds."""

import math
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain

from pygame import FRect, Surface

from game.engine.danger.risk import closing_on, threats_to
from game.engine.danger.threats import Threat
from game.engine.helm import after_passages
from game.geometry.pose import Point, Pose
from game.model.inputs import Ignite
from game.model.requests import AskOrders
from game.model.state import State
from game.rules.gunnery import Volley
from game.rules.movement import Passage
from game.ui.battle import plotting
from game.ui.battle.danger.spread import Spread
from game.ui.battle.lettering import with_lettering
from game.ui.battle.modes import chartwork, ledger, remarks
from game.ui.battle.modes.arcs import raking_water
from game.ui.battle.modes.forecast import Aim, Forecast, of_firing, of_sailing
from game.ui.battle.modes.guns import Guns
from game.ui.battle.modes.helm import Helm
from game.ui.battle.odds_card import OddsCard
from game.ui.battle.panels.cache import Cached
from game.ui.battle.placing import CardPlacer, around
from game.ui.sea.render.errands import AWAITED, PRESSING
from game.ui.sea.view import SeaView
from game.ui.widgets.ui import Ui

_STEPS_A_FRAME, _AT_ONCE = 10, 200
# The ledger is placed as if it were at least this tall, so that it stays put as its rows change.
_LEDGER_HEIGHT = 230


class Preview:
    """`prepare` does the planning, and the rest paints what it found."""

    def __init__(
        self, sea: SeaView, ask: AskOrders, helm: Helm, guns: Guns, ignitions: Sequence[Ignite]
    ) -> None:
        self._sea, self._ask, self._helm, self._ignitions = sea, ask, helm, ignitions
        self.forecast = Forecast(helm, guns)
        #: The threats to the unit where it would end.
        self.threats: list[Threat] = []
        self.ledger: list[ledger.Item] = []
        self.raking: list[list[Point]] = []
        self._water: list[list[Point]] = []
        self._drift = remarks.on_drift(helm)
        self._drift_harms = any(warning for _, warning in self._drift)
        #: Whether the place that the sea would carry the unit to is outlined, and what is said beside it.
        self.drifting = False
        self.drift_remarks: list[remarks.Remark] = []
        self._by_keys = Spread[Forecast](_AT_ONCE)
        self._by_mouse = Spread[Forecast](_AT_ONCE, sea.errands, PRESSING)
        self._danger = Spread[Threat](_STEPS_A_FRAME, sea.errands, 3 * AWAITED)
        self._rakes = Spread[list[Point]](_AT_ONCE, sea.errands, 3 * AWAITED)
        self._risked: tuple[object, list[ledger.Item]] = None, []
        self._ends: list[Pose] = []
        self._aimed: object = None
        self._raked: object = None
        self._engaged = False
        self._card, self._picture = OddsCard(), Cached(sea.errands)
        self._note, self._drift_note, self._ledger_place = CardPlacer(), CardPlacer(), CardPlacer()

    def prepare(self, aim: Aim, advice: str, *, by_keys: bool, finishing: bool) -> None:
        """`advice` ends the ghost's note.

        While the player is `finishing`, the course that is plotted is not the one that will be taken.
        """
        helm, may_move, guns = self._helm, self._ask.may_move, aim.guns
        steering = may_move and bool(helm.wish) and not (aim.target or finishing)
        if steering:
            # A key is one change, and is answered at once. A pointer makes one in every frame.
            work, other = (self._by_keys, self._by_mouse) if by_keys else (self._by_mouse, self._by_keys)
            other.forget()
            work.work(
                (helm.wish, guns.shot, advice), lambda: self._sail(copy(helm), guns, advice), eager=True
            )
            self._aimed, self.forecast = None, next(iter(work.found), self.forecast)
        elif self._aimed != (aimed := (aim, helm.vessel.id)):
            self._by_keys.forget()
            self._by_mouse.forget()
            self._aimed, self.forecast = aimed, of_firing(helm, aim, may_fire=self._ask.may_fire)
        plan = self.forecast.plan
        self._prepare_drift(steering=steering, by_keys=by_keys)
        if self._raked != (raked := (helm.vessel.id, guns.shot, helm.warp)):
            self._raked, self._water = raked, self._open_water() if may_move else []
            self._rakes.forget()
        if may_move and self._ask.may_fire and not self._ask.half:
            self._rakes.work(
                raked, lambda: raking_water(helm.battle, helm.state, helm.vessel, guns.shot, self._water)
            )
        self.raking = self._rakes.found
        self._prepare_ledger(plan.passages if plan else helm.drift if finishing else ())

    def _sail(self, helm: Helm, guns: Guns, advice: str) -> Iterator[Forecast | None]:
        for forecast in of_sailing(helm, guns, advice):
            for passage in forecast.plan.passages if forecast and forecast.plan else ():
                yield None
                self._sea.ghost(passage.vessel, passage.end)  # so that it is ready to draw
            yield forecast

    def _open_water(self) -> list[list[Point]]:
        """What the steered vessel can reach, less its friends' sea room."""
        battle, vessel = self._helm.battle, self._helm.vessel
        room = battle.numbers.sea_room + battle.ships[vessel.id].beam / 2
        near = self._helm.allowance + room
        friends = [
            battle.hull(each.id, each.pose)
            for each in self._helm.state.afloat()
            if each.unit != vessel.unit
            and not battle.hostile(vessel.fleet, each.fleet)
            and math.dist(each.pose.point, vessel.pose.point) < near + battle.ships[each.id].length
        ]
        kept = friends if battle.numbers.sea_room and not self._helm.warp else []
        return plotting.less(self._helm.water(), [hull._replace(radius=hull.radius + room) for hull in kept])

    def _prepare_ledger(self, passages: Sequence[Passage]) -> None:
        battle = self._helm.battle
        if not passages:
            self._danger.forget()
            self.threats, self.ledger = [], self.forecast.dealt
            return
        ends = [passage.end for passage in passages]
        if ends == self._ends:  # the pointer has come to rest, and earlier places no longer matter
            self._danger.hurry(ends)
        # A frame with no new move to plan has time for more of the search.
        for _ in range(2 if ends == self._ends else 1):
            current = self._danger.work(
                ends, lambda: threats_to(battle, self._after(passages), self._ask.unit)
            )
        self._ends = ends
        self.threats = self._danger.found
        if self._risked[0] is not self.threats:
            closing = closing_on(battle, self._after(passages), self._ask.unit)
            self._risked = (
                self.threats,
                ledger.risked(battle, self._helm.vessels, self.threats, closing) if self._danger.key else [],
            )
            self._engaged |= bool(closing)
        # Far from the enemy a note is enough. Once there is more to say, the ledger stays.
        self._engaged |= bool(self.threats or self.forecast.volleys) or len(self.forecast.dealt) > 1
        risked = self._risked[1] if current else ledger.pending(self._risked[1])
        self.ledger = [*self.forecast.dealt, *risked] if self._engaged else []

    def _after(self, passages: Sequence[Passage]) -> State:
        return self.forecast.plan.after if self.forecast.plan else after_passages(self._helm.state, passages)

    def _prepare_drift(self, *, steering: bool, by_keys: bool) -> None:
        """The keys always have a course plotted, and can finish at a stroke, so they always see the drift."""
        plan, drift = self.forecast.plan, self._helm.drift
        same = (
            plan is not None
            and len(plan.passages) == len(drift)
            and all(
                math.dist(one.end.point, other.end.point) < 0.1
                for one, other in zip(plan.passages, drift, strict=True)
            )
        )
        self.drifting = bool(drift) and (not steering or (by_keys and not same))
        # On a full activation, a volley still leaves the move to make.
        elsewhere = plan is not None or (bool(self.forecast.target) and not self._ask.half)
        self.drift_remarks = self._drift if self.drifting and (self._drift_harms or not elsewhere) else []

    def underlay(self, surface: Surface, scale: float) -> None:
        helm, camera = self._helm, self._sea.camera
        for outline in self._water:
            plotting.water(surface, camera, outline, scale)
        for outline in self.raking:
            plotting.raking_water(surface, camera, outline)
        self.forecast.arcs.draw(surface, camera, scale, steering=self.forecast.plan is not None)
        for ignition in self._ignitions:
            chartwork.draw_blast(surface, self._sea, helm.battle, helm.state.vessels[ignition.vessel], scale)

    def overlay(self, surface: Surface, scale: float, *, dragging: bool) -> None:
        forecast, sea = self.forecast, self._sea
        if self.drifting:
            chartwork.draw_drift(surface, sea, self._helm.drift, scale, harmful=self._drift_harms)
        if forecast.plan:
            chartwork.draw_plan(surface, sea, forecast.helm, forecast.plan, scale, dragging=dragging)
        lines = {(each.fire.vessel, each.fire.target): each for each in reversed(forecast.volleys)}
        for volley in lines.values():
            firer = forecast.guns.state.vessels[volley.fire.vessel]
            plotting.sight_line(surface, sea.camera, firer.pose.point, volley.at, scale)

    def draw(self, ui: Ui, sea: FRect, taken: Sequence[FRect], hulls: Sequence[FRect]) -> list[FRect]:
        view, forecast, cards = self._sea, self.forecast, []
        plan, notes, volleys = forecast.plan, forecast.notes, forecast.volleys
        concerned = [vessel.id for vessel in self._helm.vessels] + [each.fire.target for each in volleys]
        threatening = {each.unit for each in self.threats if each.ready}
        concerned += [vessel.id for vessel in self._helm.state.afloat() if vessel.unit in threatening]
        never = [*taken, *(ui.units(view.rect_of(subject)) for subject in concerned)]
        drift = self._helm.drift if self.drifting else ()
        ends = chartwork.ghost_rects(ui, view, self._helm, [passage.end for passage in drift])
        never += ends
        if plan:
            poses = [plan.end, *(passage.end for passage in plan.passages)]
            cards = chartwork.ghost_rects(ui, view, self._helm, poses)
        if self.ledger or (plan and self._engaged):
            cards.append(self._draw_ledger(ui, sea, [*never, *cards], hulls))
        elif plan:
            cards.append(chartwork.draw_note(ui, sea, self._note, cards[0], notes, [*cards, *never], hulls))
        elif notes:
            place = ui.units(view.rect_of(forecast.target))
            cards = [chartwork.draw_note(ui, sea, self._note, place, notes, never, hulls)]
        if notes := self.drift_remarks:
            clear, hulls = [*never, *cards], with_lettering(ui, view, hulls, forecast.arcs.labels)
            cards += [*ends, chartwork.draw_note(ui, sea, self._drift_note, ends[0], notes, clear, hulls)]
        if forecast.odds is not None:
            hulls, target = [*hulls, *self._line_of_fire(ui, volleys[0])], volleys[0].fire.target
            cards.append(self._card.draw(ui, sea, view, forecast.odds, target, [*never, *cards], hulls))
        return cards

    def _draw_ledger(self, ui: Ui, sea: FRect, never: list[FRect], hulls: Sequence[FRect]) -> FRect:
        """Beside the water that the unit can reach, and not beside the ghost, so that it need not move."""
        points = [
            self._sea.camera.to_screen(point) / ui.scale
            for point in (self._helm.vessel.pose.point, *chain(*self._water))
        ]
        water = FRect(points[0], (1, 1)).unionall([FRect(point, (1, 1)) for point in points]).inflate(50, 50)
        hidden = [*hulls, *map(ui.units, self._sea.name_rects)]
        items, notes = self.ledger, self.forecast.gist
        tall, room = ledger.height(ui, items, notes), sea.inflate(-16, -16)
        places = around(FRect(0, 0, ledger.WIDTH, max(tall, _LEDGER_HEIGHT)), water, room, (4, 90, 200))
        place = self._ledger_place.choose(places, water, room, never=[water, *never], rather_not=hidden * 3)
        area = FRect(place.x, place.bottom - tall if place.bottom < water.centery else place.y, place.w, tall)
        self._picture.draw(ui, area, (items, notes), lambda: ledger.paint(ui, area, items, notes))
        return area

    def _line_of_fire(self, ui: Ui, volley: Volley) -> list[FRect]:
        firer = self.forecast.guns.state.vessels[volley.fire.vessel].pose.point
        start, end = (self._sea.camera.to_screen(point) / ui.scale for point in (firer, volley.at))
        return [FRect(0, 0, 70, 70).move_to(center=start.lerp(end, part / 5)) for part in range(1, 5)]
