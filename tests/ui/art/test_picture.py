from pygame import SRCALPHA, Surface

from game.ui.art.picture import halfway


def test_halfway_averages_each_channel_by_itself():
    one, other = Surface((3, 2), SRCALPHA), Surface((3, 2), SRCALPHA)
    one.fill((255, 0, 101, 255))
    other.fill((255, 201, 1, 55))
    assert tuple(halfway(one, other).get_at((2, 1))) == (255, 100, 51, 155)
