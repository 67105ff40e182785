"""A baseline: one cube at a time, with no nominating and no half cubes. No fleet is the drawer."""

from game.model.inputs import Activate, TurnDecision
from game.model.requests import AskActivate, TurnAsk
from game.model.turn import SPECIAL
from game.model.turn_events import BagFilled, CubesDrawn, CubeSetAside, InitiativeSet, UnitActivated
from game.sequencers.bag import fill_bag
from game.sequencers.protocol import Cue, TurnDraft


class SingleDraw:
    """A cube leaves the bag only for a ready unit of its colour, or when there is none, so a round ends."""

    def advance(self, draft: TurnDraft) -> Cue | TurnAsk:
        turn = draft.turn
        if not turn.stage:
            return _open(draft)
        if turn.hand:
            (cube,) = turn.hand
            if cube != SPECIAL and (ready := draft.ready(cube)):
                return AskActivate(cube, tuple(Activate(unit) for unit in ready), "enemy_draw")
            draft.emit(CubeSetAside(cube))
            return Cue.TRIGGER if cube == SPECIAL else Cue.CONTINUE
        if draft.next_ready() is None:
            return Cue.DONE
        draft.emit(CubesDrawn("", draft.chance.draw(1, "", turn.bag), turn.bag))
        return Cue.CONTINUE

    def decide(self, draft: TurnDraft, ask: TurnAsk, decision: TurnDecision) -> Cue:
        assert isinstance(decision, Activate)
        draft.emit(UnitActivated(ask.fleet, decision.unit, half=False, drawer=ask.fleet))
        return Cue.ACT


def _open(draft: TurnDraft) -> Cue:
    # The order counts only for boarding, so it goes round rather than being rolled for.
    fleets = tuple(draft.sides)
    order = draft.rotation(fleets[(draft.round - 1) % len(fleets)])
    draft.emit(InitiativeSet(order))
    units = {fleet: len(draft.sides[fleet].units) for fleet in draft.in_play()}
    draft.emit(BagFilled(fill_bag(units, draft.rules, "draw")))
    draft.note(stage="draw")
    return Cue.OPEN
