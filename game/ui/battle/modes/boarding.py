"""Choosing a boarding fight."""

from collections.abc import Sequence

import pygame
from pygame import FRect, Surface

from game.ai.worth import boarding_value
from game.engine.odds import boarding_odds
from game.geometry.pose import Point
from game.model.inputs import Board, Pass
from game.model.requests import AskBoard
from game.ui.battle import plotting
from game.ui.battle.modes.mode import Mode, Scope, Spot, step_of, stepped
from game.ui.battle.odds_card import OddsCard, boarding_card
from game.ui.battle.panels.prompt import BarAction
from game.ui.sea.highlights import Highlights
from game.ui.widgets.controls import pressed
from game.ui.widgets.player_keys import KEY
from game.ui.widgets.ui import Ui


class Boarding(Mode):
    verb = "to board"

    def __init__(self, scope: Scope, ask: AskBoard) -> None:
        super().__init__(scope)
        self.options = sorted(ask.options, key=lambda option: (not self._pays(option), -self._value(option)))
        self.chosen = self.options[0]
        self._card, self._odds = (
            OddsCard(),
            {each: boarding_card(self.battle, self.state, each) for each in ask.options},
        )

    def _value(self, fight: Board) -> float:
        return boarding_value(
            self.battle, self.state, *(self.state.vessels[id] for id in (fight.vessel, fight.target))
        )

    def _pays(self, fight: Board) -> bool:
        odds = boarding_odds(self.battle, self.state, fight)
        gains = odds.target_falls > odds.boarder_falls or odds.target_losses > odds.boarder_losses
        return self._value(fight) > 0 and gains and odds.boarder_falls <= odds.target_falls

    def words(self) -> str:
        verdict = (
            "It should cost them more than you." if self._pays(self.chosen) else "It is unlikely to pay."
        )
        return f"{self.name(self.chosen.vessel)} may board {self.name(self.chosen.target)}. {verdict}"

    def actions(self) -> list[BarAction]:
        others = [BarAction("act.next", "Tab", "Another fight", lambda: self._step(1))]
        pays, tip = self._pays(self.chosen), "Board no more this round."
        return [
            *others * (len(self.options) > 1),
            BarAction(
                "act.decline", KEY["hold_back"], "Hold back", self._submits(Pass()), tip, primary=not pays
            ),
            BarAction(
                "act.board", KEY["board"], "Board", lambda: self.scope.submit(self.chosen), primary=pays
            ),
        ]

    def highlights(self) -> Highlights:
        return Highlights(
            selected=self.state.vessels[self.chosen.vessel].unit,
            targetable=frozenset(option.target for option in self.options),
            targeted=self.chosen.target,
        )

    def subjects(self) -> list[Point]:
        return [self.state.vessels[id].pose.point for id in (self.chosen.vessel, self.chosen.target)]

    def _step(self, step: int) -> None:
        self.chosen = self.options[stepped(self.options, self.chosen, step)]
        self.sea.camera.keep_in_view(self.subjects(), force=True)

    def _involving(self, vessel: str) -> Board | None:
        return next(
            (each for each in (self.chosen, *self.options) if vessel in (each.vessel, each.target)), None
        )

    def point(self, spot: Spot | None) -> None:
        super().point(spot)
        self.chosen = self._involving(spot.vessel if spot else "") or self.chosen

    def click(self, spot: Spot) -> None:
        fight = self._involving(spot.vessel)
        if fight is not None and fight.target == spot.vessel:
            self.scope.submit(fight)
        elif fight is None and spot.vessel:
            self.scope.refuse(f"{self.name(spot.vessel)} is not alongside a ship that can still board.")

    def key(self, event: pygame.Event) -> bool:
        if step := step_of(event):
            self._step(step)
        elif pressed(event, "Enter"):
            self.scope.submit(self.chosen if self._pays(self.chosen) else Pass())
        else:
            return False
        return True

    def overlay(self, surface: Surface, scale: float) -> None:
        boarder, target = self.subjects()
        plotting.sight_line(surface, self.sea.camera, boarder, target, scale)

    def draw(self, ui: Ui, sea: FRect, taken: Sequence[FRect]) -> list[FRect]:
        fight = self.chosen
        concerned = [*taken, ui.units(self.sea.rect_of(fight.vessel))]
        return [
            self._card.draw(ui, sea, self.sea, self._odds[fight], fight.target, concerned, self.hulls(ui))
        ]
