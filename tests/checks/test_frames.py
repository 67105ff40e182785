from concurrent import futures

from game.checks.frames.player import Player, record
from game.checks.frames.report import Reading, percentile
from game.ui.battle.hooks import Options
from game.ui.battle.modes.orders import Ordering
from game.ui.battle.screen import BattleScreen
from tests.kept import kept
from tests.ui.driver import Driver


def test_a_percentile_is_a_real_frame():
    frames = [*range(1, 199), 500, 900]
    assert (percentile(frames, 0.5), percentile(frames, 0.99), percentile([7], 0.99)) == (101, 500, 7)


def test_a_figure_at_its_limit_is_a_miss():
    assert [Reading("", value, "ms", 12).verdict for value in (11.9, 12)] == ["met", "MISSED"]


def test_the_recorded_battle_is_played_again_with_previews():
    match, decisions = record(kept("first-blood"), 3)
    options = Options(saving=False, briefing=False, speed=8, in_process=True)
    with Driver(lambda app: BattleScreen(app, match, options)) as driver:
        player, previews, known = (
            Player(driver.scene, decisions, roaming=True),
            set(),
            len(match.record().inputs),
        )
        while not player.finished:
            player.act(0.3)
            driver.frame(0.3)
            if isinstance(mode := driver.scene.mode, Ordering) and mode.helm and mode.helm.plan:
                previews.add(mode.helm.plan.end)
    assert [given for given in match.record().inputs[known:] if given in decisions] == decisions
    assert len(previews) > 1


def test_the_sea_is_coarse_when_a_zoom_ends_and_then_sharpens():
    match, _ = record(kept("first-blood"), 0)
    options = Options(saving=False, briefing=False, in_process=True)
    with Driver(lambda app: BattleScreen(app, match, options)) as driver:
        sea = driver.scene.sea
        sea.camera.zoom_at(sea.rect.center, 3)
        sea.camera.arrive()
        driver.frame()
        assert not sea.sharp
        for _ in range(600):
            futures.wait([job for job, _ in sea._baker._jobs.values()])
            driver.frame()
            if sea.sharp:
                break
        assert sea.sharp
