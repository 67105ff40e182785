import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect

from game.ui.sea.camera import Camera

VIEW = Rect(0, 56, 1616, 972)


def zoomed(factor=3):
    camera = Camera(60, 36)
    camera.resize(VIEW, 1)
    camera.zoom_at(VIEW.center, factor)
    camera.arrive()
    return camera


def wait(camera, seconds):
    for _ in range(seconds * 30):
        camera.update(1 / 30)


def test_it_opens_on_the_whole_table():
    camera = zoomed(1)
    assert all(VIEW.collidepoint(camera.to_screen(corner)) for corner in ((0, 0), (60, 36)))
    assert camera.to_world(camera.to_screen((12.5, 7))) == pytest.approx((12.5, 7))


def test_zooming_holds_the_water_under_the_pointer_all_the_way():
    camera = zoomed(1.5)
    held = camera.to_world((500, 400))
    camera.zoom_at((500, 400), 1.5)
    while camera.moving:
        camera.update(1 / 60)
        assert camera.to_screen(held).distance_to((500, 400)) < 2
    assert camera.scale == pytest.approx(camera.whole_scale * 2.25)


def test_it_yields_to_the_player_and_then_follows_again():
    camera = zoomed()
    camera.pan(40, 0)
    assert not camera.keep_in_view([(2, 2)])
    wait(camera, 4)
    assert not VIEW.collidepoint(camera.to_screen((2, 2)))
    assert camera.keep_in_view([(2, 2)])
    wait(camera, 3)
    assert VIEW.collidepoint(camera.to_screen((2, 2)))
    assert not camera.moving


def test_it_would_miss_what_is_out_of_sight_once_the_player_lets_go():
    camera = zoomed()
    camera.pan(40, 0)
    assert not camera.would_miss([(2, 2)])
    camera.update(0.5)
    assert camera.would_miss([(2, 2)])
    assert not camera.would_miss([camera.to_world(VIEW.center)])


def test_a_move_waits_for_its_picture_but_only_for_a_moment():
    camera = zoomed()
    wait(camera, 4)
    start = camera.origin.copy()
    camera.keep_in_view([(2, 2)])
    camera.update(0.05, ready=False)
    assert camera.origin == start
    camera.update(0.1, ready=False)
    assert camera.origin != start


@given(st.lists(st.tuples(st.floats(0, 60), st.floats(0, 36)), min_size=1, max_size=4), st.floats(1, 4))
def test_any_points_on_the_table_can_be_brought_into_view(points, zoom):
    camera = zoomed(zoom)
    camera.keep_in_view(points, force=True)
    camera.arrive()
    assert all(VIEW.collidepoint(camera.to_screen(point)) for point in points)


def test_the_table_cannot_be_dragged_away():
    camera = zoomed()
    camera.pan(1e6, -1e6)
    x, y = camera.to_world(VIEW.center)
    assert 0 < x < 60 and 0 < y < 36


def test_a_backdrop_shows_no_edge():
    camera = zoomed(1)
    camera.cover((0, 0))
    camera.arrive()
    assert min(camera.to_world(VIEW.topleft)) > -0.05


def test_it_stays_still_for_what_is_already_in_view():
    camera = zoomed()
    wait(camera, 4)
    left, y = camera.to_world(VIEW.midleft)
    camera.keep_in_view([(left + 1.5, y)])
    assert not camera.moving
    camera.keep_in_view([(left + 0.5, y)])
    assert camera.moving
