"""The frame benchmark: how smoothly battles are drawn, how soon they open, and what they cost."""

from game.ui.benchmark.report import Row, run

__all__ = ["Row", "run"]
