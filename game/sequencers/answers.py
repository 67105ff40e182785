"""Which answers a sequencer's question allows."""

from collections.abc import Callable

from game.model.inputs import Activate, Challenge, Decision, IllegalInput, Nominate, Pass, TurnDecision
from game.model.requests import AskActivate, AskNominate, TurnAsk
from game.sequencers.protocol import TurnDraft


def only_answer(ask: TurnAsk) -> TurnDecision | None:
    """The answer, if there is just one."""
    if isinstance(ask, AskNominate) and len(ask.ready) == 1:
        return Nominate(ask.ready)
    if isinstance(ask, AskActivate) and len(ask.options) == 1 and not ask.may_stop:
        return ask.options[0]
    return None


def checked(
    draft: TurnDraft, ask: TurnAsk, decision: Decision, name_of: Callable[[str], str]
) -> TurnDecision:
    """The decision, if it answers the question; otherwise the reason is raised."""
    if isinstance(ask, AskNominate):
        if not isinstance(decision, Nominate) or not decision.units:
            raise IllegalInput("Nominate at least one ready unit, then draw.")
        for unit in decision.units:
            _check_ready(draft, ask.fleet, unit, name_of)
        if len(set(decision.units)) < len(decision.units):
            raise IllegalInput("A unit can be nominated only once in a draw.")
        if len(decision.units) > ask.most:
            raise IllegalInput(f"No more than {ask.most} can be nominated.")
        return decision
    if isinstance(ask, AskActivate):
        return _checked_activation(draft, ask, decision, name_of)
    if not isinstance(decision, Challenge | Pass):
        raise IllegalInput("First choose whether to challenge for the initiative.")
    return decision


def _check_ready(draft: TurnDraft, fleet: str, unit: str, name_of: Callable[[str], str]) -> None:
    if unit not in draft.sides[fleet].units:
        raise IllegalInput(f"No unit afloat in {name_of(fleet)} is called {name_of(unit)}.")
    if unit in draft.turn.marks:
        raise IllegalInput(f"{name_of(unit)} already acted this round.")


def _checked_activation(
    draft: TurnDraft, ask: AskActivate, decision: Decision, name_of: Callable[[str], str]
) -> TurnDecision:
    if isinstance(decision, Pass):
        if ask.may_stop:
            return decision
        if ask.why != "turn":
            raise IllegalInput("A cube that can be taken must be. The unit may then do nothing.")
        raise IllegalInput("The turn cannot end yet: activate a unit. It may then do nothing.")
    if not isinstance(decision, Activate):
        raise IllegalInput("First choose a unit to activate.")
    if decision in ask.options:
        return decision
    _check_ready(draft, ask.fleet, decision.unit, name_of)
    if all(option.unit != decision.unit for option in ask.options):
        why = "cannot take the cube: not nominated" if ask.why == "hand" else "may not act now"
        raise IllegalInput(f"{name_of(decision.unit)} {why}.")
    raise IllegalInput("There is no half cube to give." if decision.half else "Only a half cube is left.")
