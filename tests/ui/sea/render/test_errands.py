import pytest

from game.ui.sea.render.errands import ASKED, AWAITED, IDLE, PRESSING, Errands


class Workshop:
    """Errands of (milliseconds a step, share), on a clock of its own."""

    def __init__(self, **errands):
        self.now, self.given = 0.0, dict.fromkeys(errands, 0.0)
        self.each = {self._errand(name, step): share for name, (step, share) in errands.items()}
        self.errands = Errands(lambda: self.now / 1000)

    def _errand(self, name, step):
        def errand():
            self.now += step
            self.given[name] += step
            return step > 0

        return errand

    def frame(self, spent):
        self.errands.begin_frame()
        began = self.now = self.now + spent
        for errand, share in self.each.items():
            self.errands.offer(errand, share)
        self.errands.do()
        return self.now - began

    def after(self, frames, spent):
        for _ in range(frames):
            self.frame(spent)
        return self


@pytest.mark.parametrize(
    ("spent", "share", "given"),
    [(3, IDLE, 2.6), (6, IDLE, 1.2), (6, AWAITED, 3.3), (6, ASKED, 6), (20, IDLE, 4), (90, IDLE, 6)],
)
def test_errands_get_what_is_left_of_a_frame_and_more_if_they_are_awaited(spent, share, given):
    assert Workshop(water=(0.1, share)).frame(spent) == pytest.approx(given, abs=0.15)


def test_a_busy_frame_is_spared_but_not_for_long():
    shop = Workshop(water=(0.1, AWAITED)).after(20, 5)
    assert [shop.frame(14) > 0 for _ in range(4)] == [False, False, False, True]


def test_a_pressing_errand_alone_gets_time_in_a_busy_frame():
    shop = Workshop(ships=(0.1, AWAITED), water=(0.1, PRESSING)).after(20, 5)
    ships = shop.given["ships"]
    assert shop.frame(14) == pytest.approx(1, abs=0.15) and shop.given["ships"] == ships


def test_errands_share_one_budget_whatever_the_length_of_their_steps():
    shop = Workshop(long=(3, AWAITED), short=(0.1, AWAITED), urgent=(0.1, 2 * AWAITED)).after(200, 4)
    long, short, urgent = shop.given.values()
    assert long == pytest.approx(short, rel=0.2) and urgent == pytest.approx(2 * short, rel=0.2)
    assert long + short + urgent < 200 * 5


def test_an_errand_that_is_idle_or_no_longer_offered_takes_no_time():
    assert Workshop(idle=(0, IDLE)).frame(1) == 0
    shop = Workshop(water=(0.1, IDLE)).after(1, 1)
    shop.each.clear()
    assert shop.frame(1) == 0


def test_a_frame_is_late_only_until_it_is_finished():
    shop = Workshop().after(20, 3)
    shop.errands.begin_frame()
    assert not shop.errands.late()
    shop.now += 7
    assert shop.errands.late()
    shop.errands.do()
    assert not shop.errands.late()
