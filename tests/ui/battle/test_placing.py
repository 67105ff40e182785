from random import Random

import pytest
from pygame import FRect

from game.geometry.pose import Pose, offset
from game.model.inputs import Nominate, PlaceVessel
from game.ui.battle.hooks import BattleHooks, Pointer
from game.ui.battle.placing import CardPlacer, around
from tests.ui.battle.players import black_draws, seated, ship


def test_a_card_never_covers_the_ships_concerned_wherever_they_lie():
    rng, room, placer = Random(1), FRect(0, 0, 960, 600), CardPlacer()
    for _ in range(300):
        goal = FRect(rng.uniform(0, 820), rng.uniform(0, 460), rng.uniform(40, 140), rng.uniform(40, 140))
        others = [goal.move(rng.uniform(-170, 170), rng.uniform(-170, 170)) for _ in range(24)]
        never = [goal, *others[:4]]
        places = around(FRect(0, 0, 284, 220), goal, room, (30, 150))
        place = placer.choose(places, goal, room, never=never, rather_not=others)
        assert place.collidelist(never) < 0
        assert room.inflate(1, 1).contains(place)


@pytest.mark.parametrize("at", [(30, 18), (16, 31), (44, 3)])
def test_the_odds_card_keeps_off_firer_target_and_a_lesson_s_arrow(at, monkeypatch):
    class Lesson(BattleHooks):
        def pointing(self):
            return Pointer(unit="cinder")

    match = black_draws("black")
    match.submit(PlaceVessel("widow", Pose(*at, 90)))
    match.submit(PlaceVessel("cinder", Pose(*offset(at, 180, 2.5), 90)))
    match.submit(Nominate(("widow",)))
    with seated(match, hooks=Lesson()) as (driver, screen):
        drawn, draw_cards = [], screen._draw_cards
        monkeypatch.setattr(
            screen, "_draw_cards", lambda ui, *given: drawn.extend(map(ui.pixels, draw_cards(ui, *given)))
        )
        driver.move(ship(screen, "cinder"))
        arrow, card = drawn[-2:]
        for subject in ("widow", "cinder"):
            assert not card.colliderect(screen.sea.rect_of(subject).inflate(-4, -4))
        assert not card.colliderect(arrow)
