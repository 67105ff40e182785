"""A baseline: classic's fixed order, but one unit each in turn."""

from game.sequencers.classic import Classic
from game.sequencers.protocol import TurnDraft


class Alternate(Classic):
    def allowance(self, draft: TurnDraft, fleet: str) -> int:
        return 1
