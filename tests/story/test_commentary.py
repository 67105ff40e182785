import pytest

from game import Match, load_battle
from game.model.apply import apply
from game.model.turn_events import CubesDrawn, UnitActivated
from game.story.commentary import comment


@pytest.mark.parametrize("sequencer", ["bag", "command", "classic", "alternate", "draw"])
@pytest.mark.parametrize("scenario", ["narrows", "three-crowns"])
def test_comments_are_short_and_each_activation_has_a_fresh_one(scenario, sequencer):
    match = Match(battle := load_battle(scenario, sequencer=sequencer), ["random"] * len(battle.fleets), 3)
    match.play_out()
    state, last = match.record().opening, ""
    for event in match.events:
        words, state = comment(battle, state, event), apply(state, event)
        assert len(words) <= 72
        if isinstance(event, UnitActivated | CubesDrawn):
            assert words and words != last
        last = words or last
