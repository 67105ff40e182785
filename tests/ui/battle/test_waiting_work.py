"""Searches and panels that wait for a frame with time for them."""

import itertools

from pygame import FRect, Surface

from game.match.match import Match
from game.model.inputs import Pass
from game.ui.battle.danger.spread import Spread
from game.ui.battle.modes.stakes import Prospects, on_offer, prospects
from game.ui.battle.panels.cache import Cached
from game.ui.sea.render.errands import Errands
from game.ui.widgets.controls import Controls
from game.ui.widgets.ui import Ui
from tests.support import ship, table


def slow(answer):
    return lambda: iter([None] * 20 + [answer])


def test_a_search_runs_as_an_errand_and_answers_at_the_next_asking():
    errands = Errands(lambda: 0)
    search = Spread(1, errands)
    assert not search.work("here", slow("safe"))
    errands.begin_frame()
    errands.do()
    assert search.found == []
    assert search.work("here", slow("safe")) and search.found == ["safe"]


def test_an_eager_job_answers_at_once_only_if_it_is_quick():
    for step, answers in ((0.0001, True), (0.001, False)):
        search = Spread(1, Errands(itertools.count(0, step).__next__))
        assert search.work("here", slow("safe"), eager=True) == answers


def test_a_search_that_is_given_up_leaves_the_last_answer():
    search = Spread(15)
    while not search.work(1, slow("first")):
        pass
    search.work(2, slow("second"))
    search.hurry(3)
    assert not search.work(3, slow("third")) and search.found == ["first"]
    assert search.work(3, slow("third")) and search.found == ["third"]


def test_a_panel_waits_a_few_late_frames_but_not_to_move():
    errands = Errands(itertools.count(0, 0.02).__next__)
    panel, painted, ui = (
        Cached(errands),
        [],
        Ui(Surface((50, 50)), 1, Controls(print, print, keeps_focus=False), None),
    )
    for content, x in [("old", 0), *[("new", 0)] * 5, ("moved", 9)]:
        errands.begin_frame()
        painted.append("")
        panel.draw(ui, FRect(x, 0, 9, 9), content, lambda now=content: painted.append(painted.pop() + now))
    assert painted == ["old", "", "", "", "", "new", "moved"]


def test_panels_that_are_overdue_together_take_turns():
    errands = Errands(itertools.count(0, 0.02).__next__)
    panels, painted = [Cached(errands), Cached(errands)], []
    ui = Ui(Surface((50, 50)), 1, Controls(print, print, keeps_focus=False), None)
    for frame in range(8):
        errands.begin_frame()
        for panel in panels:
            panel.draw(ui, FRect(0, 0, 9, 9), frame > 0, lambda now=frame: painted.append(now))
    assert painted == [0, 0, 5, 6]


def test_the_ship_that_is_pointed_at_is_weighed_first():
    black = {"widow": ship("frigate", 20, 18, 90), "spare": ship("frigate", 22, 10, 90)}
    match = Match(table(black=black, red={"cinder": ship("galleon", 34, 12, 270)}), ["human"] * 2, 1)
    match.submit(Pass())
    weighed = Prospects(match.battle, None)
    while not weighed.of("spare"):
        weighed.work(match.state, "spare")
    assert not weighed.of("widow") and not weighed.found
    while not weighed.found:
        weighed.work(match.state)
    assert weighed.found == [*filter(None, prospects(match.battle, match.state, ["widow", "spare"]))]


def test_a_great_fleet_s_figures_come_one_by_one():
    black = {f"s{n}": ship("sloop", 20, 4 + 4 * n, 90) for n in range(7)}
    match = Match(table(black=black, red={"cinder": ship("galleon", 34, 12, 270)}), ["human"] * 2, 1)
    match.submit(Pass())
    weighed = Prospects(match.battle, None)
    while not weighed.found:
        weighed.work(match.state)
    assert len(weighed.found) < len(on_offer(match.state)) == 7
