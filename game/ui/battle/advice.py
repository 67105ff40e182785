"""A hint: what the admiral would do, shown on the sea."""

from pygame import Surface

from game.engine.helm import preview_move
from game.match.thinker import HintWanted, Thinker
from game.model.battle import Battle
from game.model.inputs import Activate, Board, Decision, Fire, Ignite, Move, Nominate
from game.model.own_code import CodeError
from game.model.state import State
from game.rules.movement import Passage
from game.ui.battle.hooks import Pointer
from game.ui.battle.modes.chartwork import draw_passages
from game.ui.sea.view import SeaView


class Advice:
    """It belongs to one state, and is thrown away with it."""

    def __init__(self, battle: Battle, state: State, thinker: Thinker) -> None:
        self.decision: Decision | None = None
        self.words = "The admiral is thinking…"
        self._battle, self._state = battle, state
        self._passages: tuple[Passage, ...] = ()
        self._thought = thinker.think(HintWanted(battle, state))

    def update(self) -> None:
        if self.decision is None and self._thought.ready:
            try:
                self.decision, self.words = self._thought.result()
            except CodeError as error:  # in a future that the admiral imagined
                self.words = f"No hint. {error}."
            if isinstance(self.decision, Move):
                self._passages = preview_move(self._battle, self._state, self.decision)[0]

    def pointers(self) -> list[Pointer]:
        match decision := self.decision:
            case Nominate():
                return [Pointer(unit=unit) for unit in decision.units]
            case Activate():
                return [Pointer(unit=decision.unit)]
            case Move():
                return [Pointer(spot=self._passages[0].end.point)]
            case Fire() | Board():
                return [Pointer(unit=decision.target)]
            case Ignite():
                return [Pointer(unit=decision.vessel)]
        return []

    def overlay(self, surface: Surface, sea: SeaView, scale: float) -> None:
        draw_passages(surface, sea, self._passages, scale)
