"""Who is winning, in the top bar and on the sea."""

from dataclasses import replace
from itertools import combinations

import pytest
from pygame import Surface

from game.engine.readout import readout_of
from game.engine.step import opening
from game.files.scenario.loading import load_battle
from game.geometry.pose import Pose
from game.model.battle import Hold
from game.model.inputs import PlaceVessel
from game.ui.battle.layout import lay_out
from game.ui.battle.panels.prompt import BarAction
from game.ui.battle.panels.top_bar import draw_tools, draw_top_bar, split_top_bar
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui
from tests.kept import two_against_two
from tests.ui.battle.players import black_draws, catch_up, seated

TOOLS = [BarAction(f"tool.{n}", str(n), "Tool", print) for n in range(7)]


def top_bar(battle, scale, **changes):
    state = replace(opening(battle), **changes)
    ui = Ui(Surface((1280, 720)), scale, Controls(print, print, keeps_focus=False), None)
    top, corner = split_top_bar(lay_out(ui.rect).top, len(TOOLS))
    draw_tools(ui, corner, TOOLS)
    draw_top_bar(ui, top, battle, state, readout_of(battle, state))
    return ui.controls.by_id


@pytest.mark.parametrize("scale", [0.85, 1])
@pytest.mark.parametrize("name", ["four-winds", "two-flags", "grey-veil", "convoy", "fifty rings"])
def test_every_side_and_objective_has_its_own_place(name, scale, written):
    rings = tuple(Hold((n, 9), 2, 1) for n in range(50))
    battle = replace(two_against_two(), objectives=rings) if name == "fifty rings" else load_battle(name)
    controls = top_bar(battle, scale, scored={battle.fleets[0].id: 123})
    assert not any(one.rect.colliderect(other.rect) for one, other in combinations(controls.values(), 2))
    assert not any(one.inflate(-1, -8).colliderect(two) for one, two in combinations(written.values(), 2))
    assert all(f"score.{team[0]}" in controls for team in battle.teams)
    shown = sum(f"objective.{n}" in controls for n in range(50))
    rest = controls["objective.rest"].tip.count(":") if "objective.rest" in controls else 0
    assert shown + rest == len(battle.objectives)
    assert not rest or scale == 1 or name == "fifty rings"
    assert "123" in written and any(words.startswith(("lost 0", "out at", "0/")) for words in written)


def test_the_leader_and_the_limit_are_told_in_words(written):
    battle = load_battle("narrows")
    top_bar(battle, 0.85)
    assert "ahead" not in written
    red = top_bar(battle, 0.85, scored={"red": 1})["score.red"]
    assert red.rect.collidepoint([0.85 * each for each in written["ahead"].center])
    assert f"lost 0, withdraws at {readout_of(battle, opening(battle)).fleets['red'].withdraws_at}" in written


def ring_label(screen):
    sea = screen.sea
    index, ring = next((n, goal) for n, goal in enumerate(sea.battle.objectives) if goal.kind == "hold")
    return sea.marks._hold_label(sea._pen, ring, sea.marks.holds.get(index), sea.state)[1]


def test_a_ring_s_label_gets_out_from_under_the_top_bar():
    with seated(black_draws("black")) as (_, screen):
        camera = screen.sea.camera
        camera.zoom_at(ring_label(screen).center, 1.5)
        camera.arrive()
        above = ring_label(screen)
        camera.pan(0, shift := camera.rect.top - above.centery)
        assert ring_label(screen).top > above.bottom + shift and camera.rect.contains(ring_label(screen))


def test_a_ring_changes_hands_on_screen_and_its_label_stays_put():
    match = black_draws("black")
    index, ring = next((n, goal) for n, goal in enumerate(match.battle.objectives) if goal.kind == "hold")
    with seated(match) as (driver, screen):

        def label():
            return screen.sea.camera.to_world(ring_label(screen).center)

        before = label()
        assert "Nobody is inside" in driver.controls[f"objective.{index}"].tip
        screen.decisions.submit(PlaceVessel("cinder", Pose(*ring.at, 90)))
        catch_up(driver, screen)
        assert "would score it now" in driver.controls[f"objective.{index}"].tip
        assert screen.sea.marks.holds[index].holder == "red"
        assert tuple(label()) == pytest.approx(tuple(before), abs=0.3)


def test_a_ring_s_label_gets_out_from_under_a_ship():
    with seated(black_draws("black")) as (driver, screen):
        place = screen.sea.camera.to_world(ring_label(screen).center)
        screen.decisions.submit(PlaceVessel("cinder", Pose(*place, 90)))
        catch_up(driver, screen)
        assert screen.shown.vessels["cinder"].pose.point == place
        assert not ring_label(screen).colliderect(screen.sea.rect_of("cinder"))
