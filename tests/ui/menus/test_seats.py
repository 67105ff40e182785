from dataclasses import replace

import pytest

from game.match.plan import Plan
from game.model.inputs import IllegalInput
from game.ui.menus.setup.screen import SetupScreen
from tests.kept import kept
from tests.ui.driver import Driver


@pytest.mark.parametrize("device", ["click", "press"])
def test_a_seat_turns_to_a_player_and_back_at_a_stroke_and_hides_nothing(device):
    with Driver(SetupScreen) as driver:
        work, selection = getattr(driver, device), driver.scene.selection
        second = selection.plan.battle.fleets[1].id
        work(f"player.{second}")
        assert selection.seats[:2] == ["human", "human"]
        work(f"seat.{second}")
        assert selection.seats[:2] == ["human", "captain"]
        assert not any(
            each.tip for id, each in driver.controls.items() if id.startswith(("seat.", "player."))
        )
        assert not driver.layout_faults()


def test_a_zone_that_is_all_land_is_not_called_too_small():
    battle = kept("narrows")
    island = (20, 2), (44, 2), (44, 30), (20, 30)
    zone = replace(battle.zones[0], id="inland", area=(22, 4, 42, 28))
    plan = Plan(replace(battle, sea=replace(battle.sea, islands=(island,)), zones=(*battle.zones, zone)))
    with pytest.raises(IllegalInput, match="Land covers too much of zone 'inland'"):
        plan.set_zone(battle.fleets[0].id, "inland")
