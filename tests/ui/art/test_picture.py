import io

import numpy as np
import pytest
from pygame import SRCALPHA, Surface, image, surfarray

from game.ui.art.picture import halfway
from game.ui.art.png import png


def test_halfway_averages_each_channel_by_itself():
    one, other = Surface((3, 2), SRCALPHA), Surface((3, 2), SRCALPHA)
    one.fill((255, 0, 101, 255))
    other.fill((255, 201, 1, 55))
    assert tuple(halfway(one, other).get_at((2, 1))) == (255, 100, 51, 155)


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (320, 192)])
def test_a_png_is_read_back_as_it_was(size):
    pixels = np.random.default_rng(1).integers(0, 256, (*size, 3))
    read = image.load(io.BytesIO(png(surfarray.make_surface(pixels))), "png")
    assert (surfarray.array3d(read) == pixels).all()
