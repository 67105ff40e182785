from game.checks import simulation
from game.files.scenario.loading import load_battle


def test_the_large_benchmark_has_ten_times_the_vessels_and_the_sea():
    narrows = load_battle("narrows")
    large = simulation.tiled(narrows, 5, 2)
    assert len(large.ships) == 10 * len(narrows.ships)
    assert large.sea.width * large.sea.height == 10 * narrows.sea.width * narrows.sea.height
