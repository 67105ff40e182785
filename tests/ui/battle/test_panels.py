import pygame
import pytest

from game.files.scenarios import load_battle
from game.match.match import Match
from game.ui.battle.panels.cache import Cached
from tests.ui.battle.players import seated, wish


@pytest.mark.parametrize("sequencer", ["bag", "command"])
def test_a_kept_panel_is_always_what_would_be_painted_afresh(sequencer, monkeypatch):
    draw, checked = Cached.draw, []

    def checking(cache, ui, rect, content, paint):
        painted = []
        draw(cache, ui, rect, content, lambda: painted.append(paint()))
        if not painted:
            view = ui.surface.subsurface(ui.pixels(rect).clip(ui.surface.get_rect()))
            kept = pygame.image.tobytes(view, "RGB")
            for id in cache._controls:
                del ui.controls.by_id[id]
            draw(Cached(), ui, rect, content, paint)
            checked.append(pygame.image.tobytes(view, "RGB") == kept)

    monkeypatch.setattr(Cached, "draw", checking)
    match = Match(load_battle("first-blood", sequencer=sequencer), ["human"] * 2, 1)
    with seated(match, (1024, 768)) as (driver, screen):
        while screen.shown.round < 3:
            if screen.mode:
                screen.submit(wish(screen))
            driver.frame(0.7)
    assert len(checked) > 100
    assert all(checked)
