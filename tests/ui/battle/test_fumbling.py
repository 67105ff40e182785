"""Whatever is clicked or pressed, the screen neither fails nor loses step with the match."""

from random import Random

import pygame
import pytest

from game.match.match import Match
from tests.kept import kept
from tests.ui.battle.players import SMALL, pixel, seated

KEYS = [*"ACDEFGHIJKLNOQRSTUVWXYZ0", "Enter", "Enter", "Enter", "Tab", "Space", "Esc", "F6"]
KEYS += ["Left", "Right", "Up", "Down", "Shift+Left", "Shift+Tab", "Ctrl+Z", "Ctrl+Y"]
AWAY = ("tool.menu", "menu.", "referee.seat")


def fumble(driver, screen, luck):
    near = luck.choice(list(screen.shown.vessels.values())).pose
    spot = pixel(screen, (near.x + luck.gauss(0, 3), near.y + luck.gauss(0, 3)))
    controls = [c for c in driver.controls.values() if c.action and c.covers(c.rect.center)]
    match luck.randrange(7):
        case 0 | 1:
            driver.key(luck.choice(KEYS))
        case 2:
            driver.click(pixel(screen, near.point))
        case 3:
            driver.click(spot, times=luck.randint(1, 2))
        case 4:
            end = spot[0] + luck.randint(-60, 60), spot[1] + luck.randint(-60, 60)
            driver.drag(spot, end, luck.choice([pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT]))
        case _:
            actions = [c for c in controls if c.id.startswith("act.")] * 6
            driver.click(luck.choice([c for c in controls + actions if not c.id.startswith(AWAY)]).id)


@pytest.mark.parametrize(("scenario", "sequencer"), [("first-blood", "bag"), ("company", "command")])
def test_random_input(scenario, sequencer, seed=1, steps=70):
    battle, luck = kept(scenario, sequencer=sequencer), Random(seed)
    match = Match(battle, ["human"] * len(battle.fleets), seed, referee=True)
    with seated(match, SMALL, menu=seed % 2 == 0, hints=False, speed=20) as (driver, screen):
        start = len(match.events)
        for _ in range(steps):
            if type(driver.scene).__name__ == "PauseMenu":
                driver.key("Esc")
            fumble(driver, screen, luck)
            driver.app.frame(0.5, draw=False)
            if match.over:
                break
            if screen.playback.idle:
                assert (screen.shown.vessels, screen.shown.hazards) == (
                    match.state.vessels,
                    match.state.hazards,
                )
        assert len(match.events) > start
