import pytest

from game.ui.sea.render.errands import Errands


class Workshop:
    """Errands whose steps take so many milliseconds of a clock of its own."""

    def __init__(self, **steps):
        self.now, self.given = 0.0, dict.fromkeys(steps, 0.0)
        self.each = [self._errand(name, step) for name, step in steps.items()]
        self.errands = Errands(*self.each, clock=lambda: self.now / 1000)

    def _errand(self, name, step):
        def errand():
            self.now += step
            self.given[name] += step
            return step > 0

        return errand

    def frame(self, spent):
        self.errands.begin_frame()
        began = self.now = self.now + spent
        self.errands.do()
        return self.now - began


@pytest.mark.parametrize(("spent", "given"), [(1, 5), (6, 3), (8.9, 1.4), (20, 3)])
def test_errands_get_what_is_left_of_a_frame_and_never_nothing_for_long(spent, given):
    assert Workshop(water=0.1).frame(spent) == pytest.approx(given, abs=0.15)


def test_a_busy_frame_is_spared_but_not_three_together():
    shop = Workshop(water=0.1)
    for _ in range(20):
        shop.frame(5)
    assert [shop.frame(14) > 0 for _ in range(6)] == [False, False, True] * 2


def test_long_steps_do_not_starve_short_ones_and_an_idle_errand_ends_the_work():
    shop = Workshop(ships=6, water=0.1, idle=0)
    for _ in range(30):
        shop.frame(6)
    assert min(shop.given["ships"], shop.given["water"]) > 0
    assert Workshop(idle=0).frame(1) == 0


def test_a_pressing_errand_has_the_time_to_itself():
    shop = Workshop(ships=0.1, water=0.1)
    shop.errands.press(shop.each[1])
    assert shop.given == {"ships": 0, "water": pytest.approx(2, abs=0.15)}
