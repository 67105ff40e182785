"""Voyages to test with."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from game.campaign.battles import match_for
from game.campaign.course import begin, take
from game.files.campaign.loading import load_campaign
from game.model.state import Result

DOCS = (Path(__file__).parents[2] / "docs" / "campaigns.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1]
shipped = cache(load_campaign)


def fresh(seed=1, fleet="crown", sequencer="bag", difficulty="normal"):
    return begin(shipped(), fleet, sequencer, difficulty, seed)


def at_battle(voyage=None, **stop):
    voyage = voyage or fresh()
    voyage = take(voyage, f"sail:{voyage.onward[0]}")
    return replace(voyage, stops={**voyage.stops, voyage.stop.id: replace(voyage.stop, **stop)})


def ended(voyage, winner="you", **vessels):
    """The record of the stop's battle, as if it had ended so. Vessels' ids have _ for - ."""
    record = match_for(voyage).record()
    changed = {
        key: replace(vessel, **vessels.get(key.replace("-", "_").replace(".", "_"), {}))
        for key, vessel in record.state.vessels.items()
    }
    result = Result(winner, "round_limit", (winner,) if winner else ())
    return replace(record, state=replace(record.state, vessels=changed, result=result))
