"""The frame benchmark: how smoothly battles are drawn, how soon they open, and what they cost."""

from game.checks.frames.report import Reading, run

__all__ = ["Reading", "run"]
