"""Which sequencer uses which house rule."""

from collections.abc import Mapping

RULES_USED: Mapping[str, tuple[str, ...]] = {
    "bag": (
        "special_cubes", "max_nominations", "units_per_half_cube", "enemy_acts_first", "redraw_specials",
        "remove_lost_cubes",
    ),
    "command": (
        "special_cubes", "must_activate_two", "failed_challenge_penalty", "round_bonus", "late_round_bonus",
        "late_round", "least_allowance",
    ),
    "classic": ("special_cubes",),
    "alternate": ("special_cubes",),
    "draw": ("special_cubes",),
}  # fmt: skip


def users_of(rule: str) -> list[str]:
    return [sequencer for sequencer, rules in RULES_USED.items() if rule in rules]


def in_force(rule: str, sequencer: str) -> bool:
    """True unless the table says otherwise: it knows no naval number, and no sequencer of your own.

    >>> in_force("max_nominations", "command"), in_force("numbers.warp_distance", "command")
    (False, True)
    """
    users = users_of(rule)
    return not users or sequencer in users or sequencer not in RULES_USED
