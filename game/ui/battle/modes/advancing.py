"""Pointing a whole fleet's way, in one order."""

import math
from collections.abc import Iterator

import pygame
from pygame import Surface

from game.engine.advance import Leap, goals_for, leaps, middle_of, movers
from game.engine.danger.risk import closing_on, threats_to
from game.engine.helm import after_passages
from game.geometry.pose import bearing, offset
from game.match.standing_order import StandingOrder
from game.rules.units import vessels_of
from game.story.words import listed
from game.ui.art.palette import DANGER
from game.ui.battle import plotting
from game.ui.battle.danger.spread import Spread
from game.ui.battle.danger.words import some
from game.ui.battle.modes import chartwork
from game.ui.battle.modes.mode import Mode, Scope, Spot
from game.ui.battle.panels.prompt import BarAction
from game.ui.sea.highlights import Highlights
from game.ui.widgets.controls import ARROWS

_TURN, _RUN = 10, 1.0  # degrees and inches, for an arrow key
_STEPS_A_FRAME = 10

_REASONS = {"the enemy": "as the enemy could attack there", "no room": "for want of room"}


class Advancing(Mode):
    """`goal` is where the middle of the fleet makes for: at first, a full move straight ahead."""

    verb = "to advance"

    def __init__(self, scope: Scope, fleet: str) -> None:
        super().__init__(scope)
        self.fleet, self._middle = fleet, middle_of(self.battle, self.state, fleet)
        leads = [
            vessels_of(self.battle, self.state, unit)[0] for unit in movers(self.battle, self.state, fleet)
        ]
        self._furthest = max(lead.speed for lead in leads)
        self.goal = offset(self._middle, leads[0].pose.heading, self._furthest)
        self._work = Spread[Leap | str](_STEPS_A_FRAME)

    @property
    def leaps(self) -> list[Leap]:
        return [each for each in self._work.found if isinstance(each, Leap)]

    def words(self) -> str:
        return (
            "Arrows steer the fleet." if self.by_keys else "Click the water that the fleet should make for."
        )

    def actions(self) -> list[BarAction]:
        tip = "The cubes are drawn as ever, and each ship sails when its turn comes."
        return [
            BarAction("act.back", "Esc", "Back", self.cancel),
            BarAction("act.sail", "Enter", "Sail", self._give, tip, primary=True),
        ]

    def caption(self) -> str:
        held = [each for each in self.leaps if each.move is None]
        names = {
            why: [self.name(each.unit) for each in held if each.why == why] for why in (e.why for e in held)
        }
        left = [f"{listed(names[why])}, {_REASONS.get(why, f'because of {why}')}" for why in names]
        exposed = some([self.name(each) for each in self._work.found if isinstance(each, str)])
        words = (
            f"Left for you to sail: {'; '.join(left)}."
            if left
            else "No enemy can reach them there this round."
        )
        return words + f" Next round the enemy may be upon {exposed} before you act." * bool(exposed)

    def prepare(self) -> None:
        self._work.work(self.goal, self._planning)

    def _planning(self) -> Iterator[Leap | str | None]:
        """Each leap, and then the units that would be in danger next round."""
        battle, state, going = self.battle, self.state, []
        for leap in leaps(battle, state, goals_for(battle, state, self.fleet, self.goal)):
            if leap.move:
                state = after_passages(state, leap.passages)
                going.append(leap.unit)
            yield from (leap, None, None, None)  # it is worth several steps of a search
        for unit in going:
            for found in closing_on(battle, state, unit) or threats_to(battle, state, unit):
                yield unit if found else None
                if found:
                    break

    def highlights(self) -> Highlights:
        return Highlights(named=frozenset(each.unit for each in self.leaps if each.move is None))

    def point(self, spot: Spot | None) -> None:
        self.by_keys = False
        self.goal = spot.at if spot else self.goal

    def click(self, spot: Spot) -> None:
        self.goal = spot.at
        self._give()

    def key(self, event: pygame.Event) -> bool:
        if event.key not in ARROWS:
            return False
        across, along = ARROWS[event.key]
        run = max(_RUN, min(self._furthest, math.dist(self._middle, self.goal) - along * _RUN))
        self.goal = offset(self._middle, bearing(self._middle, self.goal) + across * _TURN, run)
        self.by_keys = True
        return True

    def cancel(self) -> bool:
        self.scope.switch(None)
        return True

    def _give(self) -> None:
        goals = goals_for(self.battle, self.state, self.fleet, self.goal)
        going = {each.unit: goals[each.unit] for each in leaps(self.battle, self.state, goals) if each.move}
        if going:
            self.scope.stand(StandingOrder(self.fleet, self.state.round, going))
        else:
            self.scope.refuse("No ship can sail that way in safety. Point elsewhere, or go back.")

    def overlay(self, surface: Surface, scale: float) -> None:
        for leap in self.leaps:
            if leap.move:
                chartwork.draw_passages(surface, self.sea, leap.passages, scale)
            for passage in () if leap.move else leap.passages:
                plotting.path(surface, self.sea.camera, passage.start, passage.path, scale, DANGER)
