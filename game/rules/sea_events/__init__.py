"""The events that special cubes bring. A new one is a class, a line here and its numbers."""

from collections.abc import Mapping

from game.geometry.capsule import Capsule
from game.model import events as e
from game.model.battle import Battle
from game.model.state import Hazard, State
from game.rules.play import Play
from game.rules.sea_events.base import SeaEvent
from game.rules.sea_events.monsters import Kraken, Leviathan, Serpent
from game.rules.sea_events.phenomena import GhostShip, Maelstrom, StElmosFire
from game.rules.sea_events.weather import Calm, Fog, Gale, Squall, WindShift

SEA_EVENTS: Mapping[str, SeaEvent] = {
    event.name: event
    for event in (
        WindShift(), Calm(), Gale(), Fog(), Squall(),
        Kraken(), Serpent(), Leviathan(),
        Maelstrom(), GhostShip(), StElmosFire(),
    )
}  # fmt: skip


def marked_area(battle: Battle, state: State, hazard: Hazard) -> Capsule:
    """Where a hazard will strike; for fog and St Elmo's fire, where it is."""
    return SEA_EVENTS[hazard.kind].area(battle, state, hazard)


def trigger(play: Play, name: str) -> None:
    event = SEA_EVENTS[name]
    play.emit(e.SpecialTriggered(name, event.family))
    event.arrive(play)


def draw_event(play: Play) -> None:
    names = play.battle.sea.possible_events
    pick = play.chance.roll(1, "which_event", sides=len(names))[0] if len(names) > 1 else 1
    trigger(play, names[pick - 1])


def hazard_acts(play: Play, hazard_id: str) -> None:
    """A hazard acts, and then leaves or marks what it threatens next."""
    event = SEA_EVENTS[play.state.hazards[hazard_id].kind]
    event.act(play, play.state.hazards[hazard_id])
    hazard = play.state.hazards[hazard_id]
    if hazard.acts_left == 0:
        play.emit(e.HazardLeft(hazard_id, "spent"))
    elif (marked := event.mark_next(play.battle, play.state, hazard)) != hazard:
        play.emit(e.HazardMarked(marked))
