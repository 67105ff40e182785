"""The rules behind an event under the baselines that have none of the bag's or Command's."""

from game.model import turn_events as t
from game.model.turn import SPECIAL


def baseline_rules(sequencer: str, event: object) -> tuple[str, ...]:
    """Empty for any other sequencer, and for an event that is no matter of who acts next."""
    if sequencer == "alternate":
        if isinstance(event, t.SpecialsRolled):
            return ("alternate_events",)
        turns = t.InitiativeRolled | t.InitiativeSet | t.FleetTurnStarted | t.UnitActivated
        return ("alternate",) * isinstance(event, turns)
    match event if sequencer == "draw" else None:
        case t.InitiativeSet():
            return ("draw_order",)
        case t.BagFilled():
            return "draw_filling", "draw_events"
        case t.CubesDrawn(cubes=(cube,)) | t.CubeSetAside(cube=cube) if cube == SPECIAL:
            return ("draw_events",)
        case t.CubeSetAside():
            return ("draw_losses",)
        case t.CubesDrawn() | t.UnitActivated():
            return ("draw",)
    return ()
