import pygame
import pytest
from pygame import Rect, Surface

from game.ui.sea.camera import Camera
from game.ui.sea.render.wash import Wash


@pytest.mark.parametrize("zoom", [1, 1.37, 5])
@pytest.mark.parametrize("rough", [False, True])
def test_a_wash_lies_on_its_water_with_no_seam_or_overlap(zoom, rough):
    camera, surface, picture = Camera(60, 36), Surface((900, 600)), Surface((240, 144), pygame.SRCALPHA)
    camera.resize(surface.get_rect(), 1)
    camera.zoom_at(camera.to_screen((30, 18)), zoom)
    camera.arrive()
    picture.fill((255, 0, 0, 128), (0, 0, 120, 144))
    wash = Wash(picture, 4)
    if rough:
        wash.sketch(surface, camera, [Rect(0, 0, 900, 250), Rect(0, 250, 900, 350)])
    else:
        list(wash.painting(surface, camera))
    red, edge = pygame.surfarray.array_red(surface), round(camera.scale / 4)
    assert 120 < red[30 : 450 - edge, 50:550].min() <= red.max() < 132
    assert not red[450 + edge :].any()
