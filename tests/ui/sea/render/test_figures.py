from itertools import combinations
from random import Random

from pygame import Rect, Surface

from game.ui.sea.camera import Camera
from game.ui.sea.render.figures import RisingFigures
from game.ui.sea.render.pen import Pen
from game.ui.sea.render.sprite_cache import SpriteCache


def test_figures_stay_by_their_ship_and_off_each_other_however_the_tags_lie():
    rng, pen = Random(1), Pen(Camera(60, 36), SpriteCache())
    pen.begin(Surface(pen.camera.rect.size))
    ship = pen.camera.to_screen((30, 18))
    for _ in range(100):
        tags = [Rect(ship, (150, 44)).move(rng.uniform(-200, 60), rng.uniform(-200, 60)) for _ in range(8)]
        figures = RisingFigures()
        for words, size in (("-2", 36), ("Shaken", 24)):
            figures.add(words, "white", (30, 18), size)
        figures.draw(pen, False, tags)
        assert all(ship.distance_to(rect.center) < 42 for rect in figures.rects)
        for _ in range(4):
            figures.add("Fire!", "white", (30, 18))
        figures.draw(pen, False, tags)
        assert not any(one.colliderect(other) for one, other in combinations(figures.rects, 2))
