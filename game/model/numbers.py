"""The house rules, and the naval numbers that a battle is played with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Shot = Literal["round", "chain", "grape"]
Battery = Literal["port", "starboard", "bow"]

SHOTS: tuple[Shot, ...] = ("round", "chain", "grape")
BATTERIES: tuple[Battery, ...] = ("port", "starboard", "bow")


@dataclass(frozen=True, slots=True)
class HouseRules:
    special_cubes: int = 1
    max_nominations: int = 3
    units_per_half_cube: int = 5
    enemy_acts_first: bool = False
    redraw_specials: bool = False
    remove_lost_cubes: bool = False
    must_activate_two: bool = False
    failed_challenge_penalty: int = 0
    round_bonus: int = 1
    late_round_bonus: int = 2
    late_round: int = 7
    least_allowance: int = 2

    def holder_bonus(self, round: int) -> int:
        """C7."""
        return self.round_bonus if round < self.late_round else self.late_round_bonus

    def allowance(self, command: int) -> int:
        """C2, C8."""
        return max(self.least_allowance, command)

    @property
    def stop_after(self) -> int:
        """C8: how many units a player turn must have activated before it may end early."""
        return 2 if self.must_activate_two else 1


@dataclass(frozen=True, slots=True)
class EventNumbers:
    """One event's numbers. Each event uses those that it needs; assets/rules.toml says how."""

    radius: float = 0.0
    reach: float = 0.0
    speed: float = 0.0
    turn: float = 0.0
    push: float = 0.0
    factor: float = 1.0
    dice: int = 0
    needs: int = 4
    victims: int = 0
    count: int = 1
    acts: int = 3
    hull: int = 0
    points: int = 0


@dataclass(frozen=True, slots=True)
class NavalRules:
    """The numbers of assets/rules.toml, which explains each."""

    points_of_sail: tuple[tuple[float, float], ...]
    warp_distance: float
    warp_pivot: float
    reef_needs: int
    reef_length_per_die: float
    command_range: float
    range_bands: tuple[tuple[float, int], ...]
    shot_reach: Mapping[Shot, float]
    rake_angle: float
    fog_sight: float
    repair_needs: int
    boarding_range: float
    boarding_needs: int
    withdraw_share: tuple[int, int]
    escape_range: float
    ram_run: float
    ram_dice: int
    ram_needs: int
    lob_range: tuple[float, float]
    lob_needs: int
    blast_range: float
    blast_dice: int
    blast_needs: int
    events: Mapping[str, EventNumbers]
    #: At 0 these rules are not in force, which is how a save that lacks them plays on.
    way: float = 0.0
    sea_room: float = 0.0
    gauge_angle: float = 0.0
    gauge_range: float = 0.0
    last_crew: int = 0

    def bands_to(self, reach: float) -> tuple[tuple[float, int], ...]:
        """The range bands of a shot that carries this far. Past the last of them, only a 6 hits."""
        nearer = tuple(band for band in self.range_bands if band[0] < reach)
        needs = next((needs for limit, needs in self.range_bands if limit >= reach), 6)
        if nearer and nearer[-1][1] == needs:
            nearer = nearer[:-1]
        return (*nearer, (reach, needs))

    @property
    def gun_bands(self) -> tuple[tuple[float, int], ...]:
        """The range bands as far as any shot carries."""
        return self.bands_to(max(self.shot_reach.values()))
