import time

import pygame
import pytest

from game.ui.art.coast import Coast
from game.ui.sea.camera import Lens
from game.ui.sea.render.baker import Baker
from game.ui.sea.render.chart import Chart

LENS = Lens((400, 300), (0, 0), 22, 1, 300)


def coast(x):
    return Coast(16, 12, [[(x, 3), (x + 4, 3), (x + 2, 8)]], [])


def pixels(chart):
    return [pygame.image.tobytes(image, "RGBA") for image, _ in chart.sketch(LENS, 22, [(0, 0, 400, 300)])]


@pytest.mark.cold_charts
def test_a_redrawn_chart_keeps_its_picture_until_it_has_become_the_latest_coast():
    baker = Baker()
    chart, wanted = Chart(coast(2), baker), Chart(coast(9), baker)
    for each in (chart, wanted):
        each.finished(LENS)
    before = pixels(chart)
    for x in (5, 9):  # the second comes while the first is being painted
        chart.redraw(coast(x), (x, 3))
        list(chart.fitting(LENS))
    assert pixels(chart) == before != pixels(wanted)
    while baker.busy:
        time.sleep(0.01)
        baker.collect()
        chart.fetch()
    assert pixels(chart) == pixels(wanted)
