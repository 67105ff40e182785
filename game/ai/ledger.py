"""What the bots have noted of each vessel, kept until that vessel or the weather changes."""

import math
import struct
from itertools import compress, count
from operator import is_not
from typing import NamedTuple

import numpy as np

from game.ai.fan import Floats
from game.ai.threat import Arms, arms_of, reach_of_table, stretch_of, threat_table
from game.ai.worth import SHAKEN_LOSS, worth_of
from game.model.battle import Battle, Hold
from game.model.state import State, Vessel
from game.rules.movement import allowance
from game.rules.units import crippled

#: A row of a survey, as 32-bit floats. `Survey` names the columns.
COLUMNS = 15
ROW = struct.Struct(f"{COLUMNS}f")
_MOST_TABLES = 256


class Entry(NamedTuple):
    vessel: Vessel
    row: bytes
    #: The areas that it could get into: each one's place in `Ledger.holds`, and whether it is inside.
    areas: list[tuple[int, bool]]


class Ledger:
    """One battle's entries, and the tables of threat that their rows point to."""

    def __init__(self, battle: Battle) -> None:
        self.stretch = stretch_of(battle.numbers)
        self.holds = [each for each in battle.objectives if isinstance(each, Hold)]
        self._teams = {fleet: i for i, team in enumerate(battle.teams) for fleet in team}
        self._arms: dict[str, Arms] = {}
        self._vessels: list[Vessel] = []
        self._entries: list[Entry | None] = []
        self._sky: tuple[float, str] | None = None
        self._places: dict[tuple[Arms, int], int] = {}
        self._tables: Floats = np.zeros(0, np.float32)
        self._joined = 0
        #: In inches: the `tables` hold nothing for a target further off.
        self.reach = 0.0

    def entries(self, battle: Battle, state: State) -> list[Entry]:
        """Of the vessels afloat."""
        vessels, sky = [*state.vessels.values()], (state.wind_from, state.weather)
        if sky != self._sky or len(vessels) != len(self._vessels):
            self._entries = [self._enter(battle, state, vessel) for vessel in vessels]
        else:
            for index in compress(count(), map(is_not, vessels, self._vessels)):
                self._entries[index] = self._enter(battle, state, vessels[index])
        self._vessels, self._sky = vessels, sky
        return [*filter(None, self._entries)]

    def _enter(self, battle: Battle, state: State, vessel: Vessel) -> Entry | None:
        if not vessel.afloat:
            return None
        ship = battle.ships[vessel.id]
        power = 0.55 if crippled(ship, vessel.hull) else 1.0
        if "shaken" in vessel.conditions:
            power *= 1 - SHAKEN_LOSS
        if state.weather == "gale":
            power *= 1 - SHAKEN_LOSS
        reach, arms = allowance(battle, state, vessel.id), self.arms(battle, vessel)
        x, y, heading = vessel.pose
        row = ROW.pack(
            x, y, math.radians(heading), (ship.length - ship.beam) / 2, ship.beam / 2, vessel.hull,
            worth_of(battle, vessel), self._teams[vessel.fleet],
            power, vessel.speed < ship.speed, "armoured" not in ship.traits,
            0 if ship.anchored else vessel.speed, "lob" in ship.traits,
            self._places.setdefault((arms, max(1, round(reach)) if reach else 0), len(self._places)),
            self._places.setdefault((arms, 0), len(self._places)),
        )  # fmt: skip
        areas = [
            (index, outside <= 0)
            for index, hold in enumerate(self.holds)
            if (outside := math.dist((x, y), hold.at) - hold.radius) <= vessel.speed * 0.8
        ]
        return Entry(vessel, row, areas)

    def arms(self, battle: Battle, vessel: Vessel) -> Arms:
        if vessel.unit not in self._arms:
            self._arms[vessel.unit] = arms_of(battle.ships[vessel.id], battle.numbers)
        return self._arms[vessel.unit]

    def tables(self) -> Floats:
        """End to end, in the order that rows number them."""
        if self._joined < len(self._places):
            new = [threat_table(*key) for key in [*self._places][self._joined :]]
            self._tables, self._joined = np.concatenate([self._tables, *new]), len(self._places)
            self.reach = max(self.reach, *(reach_of_table(table) * self.stretch for table in new))
        return self._tables

    @property
    def full(self) -> bool:
        return len(self._places) > _MOST_TABLES + 2 * len(self._arms)


def ledger_of(battle: Battle) -> Ledger:
    ledger: Ledger | None = battle.memo.get(Ledger)
    if ledger is None or ledger.full:
        ledger = battle.memo[Ledger] = Ledger(battle)
    return ledger
