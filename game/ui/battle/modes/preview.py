"""What an activation looks like before its order is given: ghost, arcs, ledger and odds."""

import math
from collections.abc import Sequence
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
from game.ui.battle.modes.arcs import Arcs, arcs_of, raking_water
from game.ui.battle.modes.guns import Guns, Salvo
from game.ui.battle.modes.helm import Helm, MovePlan
from game.ui.battle.odds_card import Card, OddsCard, salvo_card
from game.ui.battle.panels.cache import Cached
from game.ui.battle.placing import CardPlacer, around
from game.ui.sea.render.errands import AWAITED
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
        #: The guns from the ghost's place while steering, else from here; and what they would fire.
        self.guns = self._ahead = guns
        self.volleys: list[Volley] = []
        #: The threats to the unit where it would end.
        self.threats: list[Threat] = []
        self.ledger: list[ledger.Item] = []
        self.arcs = Arcs()
        self.raking: list[list[Point]] = []
        self._plan: MovePlan | None = None
        self._target = ""
        self._water: list[list[Point]] = []
        self._remarks: list[remarks.Remark] = []
        self._gist: list[remarks.Remark] = []
        self._drift = remarks.on_drift(helm)
        self._drift_harms = any(warning for _, warning in self._drift)
        #: Whether the place that the sea would carry the unit to is outlined, and what is said beside it.
        self.drifting = False
        self.drift_remarks: list[remarks.Remark] = []
        self.odds: Card | None = None
        self._danger = Spread[Threat](_STEPS_A_FRAME, sea.errands, 3 * AWAITED)
        self._rakes = Spread[list[Point]](_AT_ONCE, sea.errands, 3 * AWAITED)
        self._risked: tuple[object, list[ledger.Item]] = None, []
        self._dealt: list[ledger.Item] = []
        self._ends: list[Pose] = []
        self._shown: object = None
        self._raked: object = None
        self._engaged = False
        self._card, self._picture = OddsCard(), Cached(sea.errands)
        self._note, self._drift_note, self._ledger_place = CardPlacer(), CardPlacer(), CardPlacer()

    def prepare(
        self, guns: Guns, target: str, salvo: Salvo, advice: str, *, by_keys: bool, finishing: bool
    ) -> None:
        """`target` and `salvo` are what is aimed at from here: with Fire all, perhaps several ships.

        `advice` ends the ghost's note.

        While the player is `finishing`, the course that is plotted is not the one that will be taken.
        """
        helm, may_move = self._helm, self._ask.may_move
        self._target = target
        self._plan = plan = helm.plan if may_move and not (target or finishing) else None
        self._prepare_drift(by_keys=by_keys)
        if plan is not None and (self._ahead.state is not plan.after or self._ahead.shot != guns.shot):
            self._ahead = Guns(helm.battle, plan.after, guns.shot)
        self.guns = self._ahead if plan else guns
        if self._shown != (shown := (self.guns, plan, target, salvo, advice, helm.vessel.id)):
            self._shown = shown
            self._prepare_guns(salvo, advice)
        if self._raked != (raked := (helm.vessel.id, guns.shot, helm.warp)):
            self._raked, self._water = raked, self._open_water() if may_move else []
            self._rakes.forget()
        if may_move and self._ask.may_fire and not self._ask.half:
            self._rakes.work(
                raked, lambda: raking_water(helm.battle, helm.state, helm.vessel, guns.shot, self._water)
            )
        self.raking = self._rakes.found
        self._prepare_ledger(plan.passages if plan else helm.drift if finishing else ())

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

    def _prepare_guns(self, salvo: Salvo, advice: str) -> None:
        helm, guns, plan, battle = self._helm, self.guns, self._plan, self._helm.battle
        self.odds, self._dealt = None, []
        if plan is None and len({volley.fire.target for volley in salvo}) > 1:
            self.volleys, self._remarks, self._dealt = list(salvo), [], ledger.dealt(guns, ())
        elif plan is None:
            self.volleys = list(salvo)
            self._remarks = [(guns.why_not(self._target), True)] if self._target and not salvo else []
            self.odds = salvo_card(battle, guns.state, salvo) if salvo else None
        else:
            self.volleys = [volley for each in guns.spread for volley in each] if plan.move else []
            self._remarks = remarks.on_plan(helm) + [(advice, False)] * bool(advice)
            self._gist = remarks.on_plan(helm, brief=True) + [(advice, False)] * bool(advice)
            self._dealt = ledger.dealt(guns, plan.passages) if plan.move else []
        vessel = guns.firer or helm.vessel.id
        self.arcs = (
            arcs_of(battle, guns.state, vessel, guns.shot, self.volleys)
            if plan or self._ask.may_fire
            else Arcs()
        )

    def _prepare_ledger(self, passages: Sequence[Passage]) -> None:
        battle = self._helm.battle
        if not passages:
            self._danger.forget()
            self.threats, self.ledger = [], self._dealt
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
        self._engaged |= bool(self.threats or self.volleys) or len(self._dealt) > 1
        risked = self._risked[1] if current else ledger.pending(self._risked[1])
        self.ledger = [*self._dealt, *risked] if self._engaged else []

    def _after(self, passages: Sequence[Passage]) -> State:
        return self._plan.after if self._plan else after_passages(self._helm.state, passages)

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
        helm, camera = self._helm, self._sea.camera
        for outline in self._water:
            plotting.water(surface, camera, outline, scale)
        for outline in self.raking:
            plotting.raking_water(surface, camera, outline)
        self.arcs.draw(surface, camera, scale, steering=self._plan is not None)
        for ignition in self._ignitions:
            chartwork.draw_blast(surface, self._sea, helm.battle, helm.state.vessels[ignition.vessel], scale)

    def overlay(self, surface: Surface, scale: float, *, dragging: bool) -> None:
        if self.drifting:
            chartwork.draw_drift(surface, self._sea, self._helm.drift, scale, harmful=self._drift_harms)
        if self._plan:
            chartwork.draw_plan(surface, self._sea, self._helm, self._plan, scale, dragging=dragging)
        for volley in {
            (each.fire.vessel, each.fire.target): each for each in reversed(self.volleys)
        }.values():
            firer = self.guns.state.vessels[volley.fire.vessel]
            plotting.sight_line(surface, self._sea.camera, firer.pose.point, volley.at, scale)

    def draw(self, ui: Ui, sea: FRect, taken: Sequence[FRect], hulls: Sequence[FRect]) -> list[FRect]:
        view, notes, cards = self._sea, self._remarks, []
        concerned = [vessel.id for vessel in self._helm.vessels] + [each.fire.target for each in self.volleys]
        threatening = {each.unit for each in self.threats if each.ready}
        concerned += [vessel.id for vessel in self._helm.state.afloat() if vessel.unit in threatening]
        never = [*taken, *(ui.units(view.rect_of(subject)) for subject in concerned)]
        drift = self._helm.drift if self.drifting else ()
        ends = chartwork.ghost_rects(ui, view, self._helm, [passage.end for passage in drift])
        never += ends
        if self._plan:
            poses = [self._plan.end, *(passage.end for passage in self._plan.passages)]
            cards = chartwork.ghost_rects(ui, view, self._helm, poses)
        if self.ledger or (self._plan and self._engaged):
            cards.append(self._draw_ledger(ui, sea, [*never, *cards], hulls))
        elif self._plan:
            cards.append(chartwork.draw_note(ui, sea, self._note, cards[0], notes, [*cards, *never], hulls))
        elif notes:
            place = ui.units(view.rect_of(self._target))
            cards = [chartwork.draw_note(ui, sea, self._note, place, notes, never, hulls)]
        if notes := self.drift_remarks:
            clear, hulls = [*never, *cards], with_lettering(ui, view, hulls, self.arcs.labels)
            cards += [*ends, chartwork.draw_note(ui, sea, self._drift_note, ends[0], notes, clear, hulls)]
        if self.odds is not None:
            volley = self.volleys[0]
            hulls = [*hulls, *self._line_of_fire(ui, volley)]
            cards.append(
                self._card.draw(ui, sea, view, self.odds, volley.fire.target, [*never, *cards], hulls)
            )
        return cards

    def _draw_ledger(self, ui: Ui, sea: FRect, never: list[FRect], hulls: Sequence[FRect]) -> FRect:
        """Beside the water that the unit can reach, and not beside the ghost, so that it need not move."""
        points = [
            self._sea.camera.to_screen(point) / ui.scale
            for point in (self._helm.vessel.pose.point, *chain(*self._water))
        ]
        water = FRect(points[0], (1, 1)).unionall([FRect(point, (1, 1)) for point in points]).inflate(50, 50)
        hidden = [*hulls, *map(ui.units, self._sea.name_rects)]
        items, notes = self.ledger, self._gist if self._plan else []
        tall, room = ledger.height(ui, items, notes), sea.inflate(-16, -16)
        places = around(FRect(0, 0, ledger.WIDTH, max(tall, _LEDGER_HEIGHT)), water, room, (4, 90, 200))
        place = self._ledger_place.choose(places, water, room, never=[water, *never], rather_not=hidden * 3)
        area = FRect(place.x, place.bottom - tall if place.bottom < water.centery else place.y, place.w, tall)
        self._picture.draw(ui, area, (items, notes), lambda: ledger.paint(ui, area, items, notes))
        return area

    def _line_of_fire(self, ui: Ui, volley: Volley) -> list[FRect]:
        firer = self.guns.state.vessels[volley.fire.vessel].pose.point
        start, end = (self._sea.camera.to_screen(point) / ui.scale for point in (firer, volley.at))
        return [FRect(0, 0, 70, 70).move_to(center=start.lerp(end, part / 5)) for part in range(1, 5)]
