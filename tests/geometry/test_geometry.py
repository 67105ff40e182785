import math
from random import Random

import pytest
import shapely

from game.files.scenario.loading import load_battle
from game.geometry.capsule import Capsule, gap, hull_at, ray_distance
from game.geometry.legs import Leg, arc, legs_to_point, legs_to_pose, length_of, pose_along
from game.geometry.pose import Pose, offset, to_local, to_world, turn_between


def spine(capsule):
    return shapely.LineString([capsule[:2], capsule[2:4]])


def any_hull(rng, width=12, height=12):
    length = rng.choice((1, 2.5, 6))
    return hull_at(
        Pose(rng.uniform(0, width), rng.uniform(0, height), rng.choice((0, 90, rng.uniform(0, 360)))),
        length,
        1,
    )


def test_gaps_agree_with_shapely():
    rng = Random(1)
    for _ in range(1000):
        one, other = any_hull(rng), any_hull(rng)
        assert gap(one, other) == pytest.approx(spine(one).distance(spine(other)) - 1, abs=1e-6)


def test_a_ray_stops_on_the_rim_or_misses():
    rng, hits = Random(2), 0
    for _ in range(1000):
        hull, heading = any_hull(rng), rng.uniform(90, 180)
        distance = ray_distance(hull, (-4, -4), heading)
        ray = Capsule(-4, -4, *offset((-4, -4), heading, min(distance, 50)), 0)
        hits += distance < 50
        assert gap(ray, hull) == pytest.approx(0, abs=1e-6) if distance < 50 else gap(ray, hull) > 0
    assert hits > 50


def test_land_agrees_with_shapely_on_a_real_coast():
    battle, rng, touching = load_battle("real-coast"), Random(3), 0
    land = shapely.MultiPolygon([shapely.Polygon(outline) for outline in battle.sea.islands])
    for _ in range(1500):
        hull = any_hull(rng, 72, 48)
        touching += (touches := battle.land.touches(hull))
        assert touches == (land.distance(spine(hull)) <= hull.radius)
    assert touching > 100


def test_a_quarter_turn():
    assert pose_along(Pose(0, 0, 0), [arc(90, 4)]) == pytest.approx((4, -4, 90))
    assert pose_along(Pose(0, 0, 90), [arc(-90, 4), Leg(1)]) == pytest.approx((4, -5, 0))


def test_local_and_world_frames_are_inverses():
    pose = Pose(3, 4, 90)
    assert to_local(pose, (5, 5)) == pytest.approx((2, 1))
    assert to_world(pose, 2, 1) == pytest.approx((5, 5))


@pytest.mark.parametrize("seed", range(40))
def test_the_legs_to_a_reachable_point_or_pose_are_found(seed):
    rng = Random(seed)
    start = Pose(10, 10, rng.uniform(0, 360))
    first, run, last = arc(rng.uniform(-50, 50), 3), Leg(rng.uniform(0.5, 4)), arc(rng.uniform(-50, 50), 3)
    point = pose_along(start, (first, run)).point
    assert pose_along(start, legs_to_point(start, point, 3, 10)).point == pytest.approx(point)
    goal = pose_along(start, (first, run, last))
    end = pose_along(start, legs_to_pose(start, goal, 3, 10))
    assert math.dist(end.point, goal.point) < 0.05
    assert turn_between(end.heading, goal.heading) == pytest.approx(0, abs=1e-3)


def test_the_legs_to_anywhere_are_legal():
    rng = Random(4)
    for _ in range(300):
        start, goal = (
            Pose(0, 0, rng.uniform(0, 360)),
            Pose(rng.uniform(-15, 15), rng.uniform(-15, 15), rng.uniform(0, 360)),
        )
        radius, limit = rng.uniform(0.5, 10), rng.uniform(0, 13)
        for legs in (
            legs_to_point(start, goal.point, radius, limit),
            legs_to_pose(start, goal, radius, limit),
        ):
            assert len(legs) <= 3
            assert length_of(legs) <= limit + 1e-9
            assert all(leg.radius >= radius - 1e-6 for leg in legs)
