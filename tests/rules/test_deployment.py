from dataclasses import replace

import pytest

from game.geometry.pose import Pose
from game.model.inputs import IllegalInput
from game.rules.deployment import DeploymentError, deploy, rearrange
from tests.kept import kept


def with_west(area):
    battle = kept("narrows")
    return deploy(replace(battle, zones=(replace(battle.zones[0], area=area), battle.zones[1])), {})


def test_units_are_spread_in_listed_order_along_the_centre_line():
    poses = [unit.berths[0].pose for unit in kept("narrows").fleets[0].units]
    assert [pose.y for pose in poses] == sorted(pose.y for pose in poses)
    assert poses[2] == pytest.approx((8.5, 18, 90))


def test_a_short_zone_gets_more_lines():
    assert len({round(unit.berths[0].pose.x) for unit in with_west((3, 10, 20, 19)).fleets[0].units[1:4]}) > 1


def test_a_zone_too_small_is_named():
    with pytest.raises(DeploymentError, match="zone 'west' is too small"):
        with_west((3, 10, 9, 14))


@pytest.mark.parametrize(
    ("pose", "reason"),
    [(Pose(20, 18, 90), "inside the fleet's zone"), (Pose(8, 18, 0), "would overlap Night Regent")],
)
def test_rearranging_stays_in_the_zone_and_clear(pose, reason):
    battle = kept("narrows")
    with pytest.raises(IllegalInput, match=reason):
        rearrange(battle, "widow", pose)
    assert rearrange(battle, "widow", Pose(11, 14.5, 80)).units["widow"].berths[0].pose == (11, 14.5, 80)
