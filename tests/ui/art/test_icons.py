import pygame

from game.rules.sea_events import SEA_EVENTS
from game.ui.art.icons import weather_icon


def test_no_event_is_shown_as_fair_weather():
    def pixels(name):
        return pygame.image.tobytes(weather_icon(name, 32), "RGBA")

    assert pixels("fair") not in map(pixels, (*SEA_EVENTS, "yet_to_be_written"))
