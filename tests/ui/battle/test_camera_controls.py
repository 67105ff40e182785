from dataclasses import replace
from functools import partial

import pygame
import pytest

from game.geometry.pose import Pose, offset
from game.model.inputs import Nominate, PlaceVessel
from game.story.tips import condition_tip
from game.ui.battle.panels.prompt import BarAction
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.screen import BattleScreen
from tests.ui.battle.players import SMALL, black_draws, narrows, pixel, seated, ship
from tests.ui.driver import Driver


def test_a_sea_tooltip_waits_for_the_pointer_to_move_after_a_click():
    match = black_draws()
    burning = replace(match.state.vessels["widow"], conditions=("fire",))
    match.state = replace(match.state, vessels={**match.state.vessels, "widow": burning})
    with seated(match, SMALL) as (driver, screen):
        screen.playback.state = match.state
        driver.click(ship(screen, "widow"))
        driver.wait(1)
        assert driver.app.notices.tip == ""
        driver.move(pixel(screen, (30, 8)))
        driver.move(ship(screen, "widow"))
        driver.wait(1)
        assert driver.app.notices.tip.startswith(condition_tip(match.battle, "fire").title)


def test_an_objective_explains_itself_at_its_ring_and_not_over_the_fight_inside():
    with seated(black_draws(), SMALL) as (driver, screen):
        hold = screen.battle.objectives[0]
        for part, told in ((0, False), (0.6, False), (0.92, True)):
            driver.move(pixel(screen, offset(hold.at, 180, part * hold.radius)))
            driver.wait(1)
            assert bool(driver.app.notices.tip) == told


def test_a_battle_that_is_resumed_or_replayed_from_the_middle_opens_on_its_fleets():
    match = narrows(seats=("human", "human"))
    for index, vessel in enumerate(list(match.state.afloat())):
        match.submit(PlaceVessel(vessel.id, Pose(20 + index % 3 * 7, 11 + index // 3 * 2.5, 90)))
    match.submit(Nominate(match.state.awaiting.ready[:1]))
    for opened in (
        partial(BattleScreen, match=match),
        partial(ReplayScreen, record=match.record(), at=len(match.events)),
    ):
        with Driver(opened, SMALL) as driver:
            driver.wait(3)
            assert driver.scene.sea.camera.scale > 1.2 * driver.scene.sea.camera.whole_scale


def test_the_wheel_zooms_and_a_drag_pans_without_choosing_anything():
    with seated(black_draws(), SMALL) as (driver, screen):
        camera, whole = screen.sea.camera, screen.sea.camera.scale
        driver.wheel(ship(screen, "widow"), 3)
        driver.wait(1)
        assert camera.scale > 1.5 * whole
        x, y = ship(screen, "widow")
        driver.drag((x, y), (x - 40, y - 30))
        assert ship(screen, "widow") == pytest.approx((x - 40, y - 30), abs=2)
        assert screen.mode.nominees == []
        driver.key("0")
        driver.wait(2)
        assert camera.scale == whole


def test_every_name_shows_while_its_key_is_held_or_its_button_is_latched():
    with seated(black_draws()) as (driver, screen):

        def named():
            driver.frame()
            return len(screen.sea.name_rects)

        choosable = len(screen.mode.units)
        assert named() == choosable
        for kind, count in ((pygame.KEYDOWN, len(screen.battle.units)), (pygame.KEYUP, choosable)):
            driver.post(kind, key=pygame.K_n, mod=0, unicode="n", scancode=0)
            assert named() == count
        for count in (len(screen.battle.units), choosable):
            driver.click("view.names")
            assert named() == count
        driver.post(pygame.KEYDOWN, key=pygame.K_n, mod=0, unicode="n", scancode=0)
        driver.key("F1")
        driver.post(pygame.KEYUP, key=pygame.K_n, mod=0, unicode="", scancode=0)
        driver.key("Esc")
        assert driver.scene is screen and named() == choosable


def test_a_further_tool_joins_the_cluster_with_its_key():
    with Driver(partial(ReplayScreen, record=black_draws().record()), SMALL) as driver:
        worked = []
        tool = BarAction("view.danger", "Z", "Danger", lambda: worked.append(1))
        driver.scene.camera_controls.extra_tools = [tool]
        driver.frame()
        driver.click("view.danger")
        driver.key("Z")
        assert worked == [1, 1]
        assert driver.layout_faults() == []
