"""Choosing units: whom to nominate, and who takes a cube or the next activation."""

import pygame
from pygame import Surface

from game.engine.advance import may_advance
from game.geometry.pose import Point
from game.model.inputs import Activate, Nominate, Pass
from game.model.requests import AskActivate, AskNominate
from game.model.state import State
from game.model.turn import HALF, SPECIAL
from game.rules.units import ready_units, to_come
from game.story.company import arrival_round
from game.story.initiative import initiative_advice
from game.story.words import capitalised, counted, cubes_of, listed, spelt
from game.ui.battle.danger.words import stakes_of
from game.ui.battle.modes.advancing import Advancing
from game.ui.battle.modes.chartwork import draw_passages
from game.ui.battle.modes.mode import Mode, Scope, step_of, stepped
from game.ui.battle.modes.stakes import on_offer
from game.ui.battle.panels.choice import ShipChoice, Stakes
from game.ui.battle.panels.prompt import BarAction
from game.ui.sea.highlights import Highlights
from game.ui.widgets.controls import pressed
from game.ui.widgets.player_keys import KEY

_MOST_NAMED = 6
_GRAVE = 0.5


class _Choosing(Mode):
    def __init__(self, scope: Scope, fleet: str) -> None:
        super().__init__(scope)
        self.fleet, self.units = fleet, on_offer(scope.state)
        self.hovered = self.units[0] if self.by_keys else ""
        #: The cube to be given is a half.
        self.half = False
        self._prospects = scope.prospects
        self._may_advance = not scope.strict and may_advance(self.battle, self.state, fleet)

    def prepare(self) -> None:
        self._prospects.work(self.state, self.hovered, asked=True)

    def remark(self, unit: str) -> str:
        found = self._prospects.of(unit)
        if found and self.half:
            sails = not self.battle.units[unit].ship.anchored
            idle = f"{'only sail' if sails else 'do nothing'}: no target bears"
            shot = f"fire for {found.from_here:.1f} hull{', or sail' * sails}" if found.from_here else idle
            return f"On a half cube {self.name(unit)} can {shot}."
        return (
            stakes_of(self.battle, unit, found.best, found.deals, found.risk, found.capture) if found else ""
        )

    def threatening(self, unit: str) -> frozenset[str]:
        found = self._prospects.of(unit)
        return frozenset(each.unit for each in found.risk.threats) if found else frozenset()

    def choice(self) -> ShipChoice:
        stakes = {
            each.unit: Stakes(
                each.from_here if self.half else each.deals,
                each.risk.expected,
                max(each.risk.sink, each.capture) >= _GRAVE,
            )
            for each in self._prospects.found
        }
        return ShipChoice(self.fleet, 0, stakes if any(map(any, stakes.values())) else {})

    def overlay(self, surface: Surface, scale: float) -> None:
        """Where the ship that is pointed at would have its best attack."""
        if not self.half and (found := self._prospects.of(self.hovered)):
            draw_passages(surface, self.sea, found.passages, scale)

    def _named(self) -> frozenset[str]:
        """So that the roster's figures can be matched to ships; but a great fleet's names would bury it."""
        return frozenset(self.units if len(self.units) <= _MOST_NAMED else ())

    def _advance(self) -> list[BarAction]:
        tip = "One order for every ready ship, while the fleets are out of each other’s reach."
        action = BarAction(
            "act.advance",
            KEY["advance"],
            "Advance all",
            lambda: self.scope.switch(Advancing(self.scope, self.fleet)),
            tip,
        )
        return [action] * self._may_advance

    def subjects(self) -> list[Point]:
        return [vessel.pose.point for vessel in self.state.afloat()]

    def key(self, event: pygame.Event) -> bool:
        if step := step_of(event):
            self.hovered = self.units[stepped(self.units, self.hovered, step)]
            self.sea.camera.keep_in_view(self._places([self.hovered]), force=True)
        elif not pressed(event, "Enter"):
            return False
        elif self.hovered in self.units:
            self.choose(self.hovered)
        else:
            self.hovered = self.units[0]
        self.by_keys = True
        return True

    def _reminders(self, verb: str) -> list[BarAction]:
        return [BarAction("", "Tab", "Next ship"), *[BarAction("", "Enter", verb)] * self.by_keys]

    def _why_not(self, unit: str) -> str:
        name, fleet = self.name(unit), self.battle.units[unit].fleet
        if to_come(self.state, self.battle.units[unit]):
            return f"{name} will arrive in round {arrival_round(self.state, self.battle.units[unit])}."
        if not self._places([unit]):
            return f"{name} left the battle."
        if fleet != self.fleet:
            return f"{name} cannot act for {self.name(self.fleet)}, only for {self.name(fleet)}."
        if unit in self.state.turn.marks:
            return f"{name} already acted this round."
        if not self.state.turn.nominees:  # a player's own sequencer may offer only some
            return f"Only {listed(map(self.name, self.units), 'or')} may act now."
        return f"You did not nominate {name}. The cube goes to {listed(map(self.name, self.units), 'or')}."


class Nominating(_Choosing):
    verb = "to draw"

    def __init__(self, scope: Scope, ask: AskNominate) -> None:
        super().__init__(scope, ask.fleet)
        self.most = min(ask.most, len(ask.ready))
        self.nominees: list[str] = []
        #: Any cube is the fleet's own, or else one that nobody can take.
        self.certain = not any(
            count
            and cube != ask.fleet
            and (cube in (HALF, SPECIAL) or ready_units(self.battle, self.state, cube))
            for cube, count in self.state.turn.bag.items()
        )

    def choice(self) -> ShipChoice:
        return super().choice()._replace(draws=0 if self.certain else max(1, len(self.nominees)))

    def words(self) -> str:
        if self.certain:
            return "Only your own cubes count now. Pick the ship to act."
        if not self.nominees:
            many = "the ship" if self.most == 1 else f"up to {self.most} ships"
            return f"Pick {many} that you hope will act. You draw a cube for each."
        more = ", or pick another" if len(self.nominees) < self.most else ""
        return f"Draw for {listed(map(self.name, self.nominees))}{more}."

    def actions(self) -> list[BarAction]:
        if self.certain:
            return [*self._reminders("Activate"), *self._advance()]
        count = len(self.nominees)
        draw = BarAction(
            "act.draw",
            KEY["draw"],
            f"Draw {counted(count, 'cube')}" if count else "Draw",
            lambda: self.scope.submit(Nominate(tuple(self.nominees))),
            refusal="" if count else "Nominate at least one ship first: click it, or press Tab and Enter.",
            primary=True,
        )
        return [
            *self._reminders("Drop" if self.hovered in self.nominees else "Nominate"),
            *self._advance(),
            draw,
        ]

    def highlights(self) -> Highlights:
        return Highlights(
            frozenset(self.units),
            nominated=frozenset(self.nominees),
            hovered=self.hovered,
            named=self._named(),
        )

    def choose(self, unit: str) -> None:
        if unit in self.nominees:
            self.nominees.remove(unit)
        elif unit not in self.units:
            self.scope.refuse(self._why_not(unit))
        elif self.certain:
            self._draw_until_it_acts(unit)
        elif len(self.nominees) == self.most:
            self.scope.refuse(f"You may nominate at most {self.most}. Click a nominee to drop it.")
        else:
            self.nominees.append(unit)

    def _draw_until_it_acts(self, unit: str) -> None:
        def again(state: State) -> Nominate | None:
            ask = state.awaiting
            waiting = isinstance(ask, AskNominate) and unit in ask.ready and state.round == self.state.round
            return Nominate((unit,)) if waiting else None

        self.scope.submit(Nominate((unit,)), then=again)

    def cancel(self) -> bool:
        had, self.nominees = bool(self.nominees), []
        return had


class Activating(_Choosing):
    def __init__(self, scope: Scope, ask: AskActivate) -> None:
        super().__init__(scope, ask.fleet)
        self.ask = ask
        self._kinds = sorted({option.half for option in ask.options})
        self.half = self._kinds[0]
        self._initiative = initiative_advice(self.battle, self.state, ask.fleet)

    def words(self) -> str:
        turn = self.state.turn
        fixed = [self.battle.units[unit].ship.anchored for unit in self.units]
        anchored = all(fixed)
        act = "fire" if anchored else "act in full" if any(fixed) else "move and fire"
        if turn.sequencer == "alternate":
            return f"Your turn: pick one ship to {act}."
        if self.ask.why == "turn" and (self.half or turn.used >= turn.allowance):  # a player's own sequencer
            return f"Pick a ship to {'move or fire' if self.half and not anchored else act}."
        if self.ask.why == "turn":
            count = f"activation {turn.used + 1} of up to {turn.allowance}"
            return f"Pick a ship to {act}: {count}. {self._initiative}".strip()
        if not turn.fleet:
            return f"Your cube came out. Pick any ready ship to {act}."
        if self.ask.why == "enemy_draw":
            drawn = turn.drawn.count(self.fleet)
            yours = "your cube" if drawn == 1 else f"{spelt(drawn)} of your cubes"
            return capitalised(f"{self.name(turn.fleet)} drew {yours}. Pick any ready ship to {act}.")
        if anchored:
            return f"Pick the nominee that takes {'the half' if self.half else 'your own'} cube, and fires."
        if self.half:
            return "Pick the nominee that takes the half cube: it moves or fires."
        does = "acts in full" if any(fixed) else "moves and fires"
        return f"Pick the nominee that takes your own cube: it {does}."

    def caption(self) -> str:
        if self.ask.why != "enemy_draw" or self.scope.recap or not self.state.turn.fleet:
            return ""
        turn = self.state.turn
        drawn, left = turn.drawn.count(self.fleet), turn.hand.count(self.fleet)
        cubes = cubes_of(drawn, self.battle.fleet(self.fleet).colour)
        act = "now" if left == drawn else "again"
        return capitalised(
            f"{self.name(turn.fleet)} drew {cubes}, so {self.name(self.fleet)} may act {act}, out of turn."
        )

    def actions(self) -> list[BarAction]:
        actions = [*self._reminders("Activate"), *self._advance()]
        if len(self._kinds) > 1:
            label = "Own cube first" if self.half else "Half cube first"
            actions.append(
                BarAction("act.cube", KEY["challenge"], label, self._swap, "Use your cubes in any order.")
            )
        if self.ask.may_stop:
            tip = "Keep your other ships for later in the round."
            actions.append(BarAction("act.stop", KEY["end_turn"], "End turn", self._submits(Pass()), tip))
        return actions

    def _swap(self) -> None:
        self.half = not self.half

    def highlights(self) -> Highlights:
        nominees = frozenset(self.state.turn.nominees if self.ask.why == "hand" else ())
        return Highlights(
            frozenset(self.units), nominated=nominees, hovered=self.hovered, named=self._named()
        )

    def choose(self, unit: str) -> None:
        if unit in self.units:
            self.scope.submit(Activate(unit, self.half))
        else:
            self.scope.refuse(self._why_not(unit))
