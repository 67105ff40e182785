"""The numbers of a battle, written out for the {names} in assets/text."""

from game.model.numbers import EventNumbers, HouseRules, NavalRules
from game.rules.damage import MAGAZINE_HULL, MAST_SPEED
from game.rules.movement import AHEAD
from game.story.words import dice, listed, needing, number, percent, spelt, spelt_out, stated_inches

_PARTS = {2: ("half", "halves"), 3: ("third", ""), 4: ("quarter", ""), 5: ("fifth", "")}


def figures(numbers: NavalRules, house: HouseRules) -> dict[str, str]:
    n = numbers
    share, whole = n.withdraw_share
    distances = {
        "warp_distance": n.warp_distance,
        "reef_length_per_die": n.reef_length_per_die,
        "gauge_range": n.gauge_range,
        "sea_room": n.sea_room,
        "command_range": n.command_range,
        "fog_sight": n.fog_sight,
        "boarding_range": n.boarding_range,
        "escape_range": n.escape_range,
        "ram_run": n.ram_run,
        "lob_least": n.lob_range[0],
        "lob_most": n.lob_range[1],
        "blast_range": n.blast_range,
        **{f"{shot}_reach": reach for shot, reach in n.shot_reach.items()},
    }
    rolls = ("reef_needs", "repair_needs", "boarding_needs", "ram_needs", "lob_needs", "blast_needs")
    return {
        **{name: stated_inches(distance) for name, distance in distances.items()},
        **{name: needing(getattr(n, name)) for name in rolls},
        "warp_pivot": f"{number(n.warp_pivot)}°",
        "rake_angle": f"{number(n.rake_angle)}°",
        "gauge_angle": f"{number(n.gauge_angle)}°",
        "way": "half" if n.way == 0.5 else f"{percent(n.way)} of",
        "last_crew": spelt(n.last_crew),
        "ahead": f"{AHEAD}°",
        "mast_speed": str(MAST_SPEED),
        "magazine_hull": str(MAGAZINE_HULL),
        "ram_dice": dice(n.ram_dice),
        "blast_dice": dice(n.blast_dice),
        "points_of_sail": listed(f"{percent(part)} up to {number(off)}°" for off, part in n.points_of_sail),
        "range_bands": listed(f"{needing(face)} within {stated_inches(far)}" for far, face in n.gun_bands),
        "withdraw_share": spelt_out(share, *_PARTS[whole]) if whole in _PARTS else f"{share}/{whole}",
        "units_per_half_cube": spelt(house.units_per_half_cube),
        "violet_cubes": spelt_out(house.special_cubes, "violet special cube"),
        "special_dice": spelt_out(house.special_cubes, "die", "dice"),
        "nominees": spelt_out(house.max_nominations, "ready unit"),
        "failed_challenge_penalty": str(house.failed_challenge_penalty),
        "least_allowance": spelt(house.least_allowance),
        "least_command": str(house.least_allowance),
        "holder_bonus": bonus_words(house),
    }


def bonus_words(house: HouseRules) -> str:
    """
    >>> bonus_words(HouseRules()), bonus_words(HouseRules(late_round=1))
    ('1 in rounds 1 to 6, and 2 from round 7', '2 in every round')
    """
    early, late, first = house.round_bonus or "nothing", house.late_round_bonus or "nothing", house.late_round
    if first == 1 or early == late:
        return f"{late} in every round"
    rounds = "round 1" if first == 2 else f"rounds 1 to {first - 1}"
    return f"{early} in {rounds}, and {late} from round {first}"


def event_figures(event: EventNumbers) -> dict[str, str]:
    return {
        **{name: stated_inches(getattr(event, name)) for name in ("radius", "reach", "speed", "push")},
        "width": stated_inches(2 * event.reach),
        "lunge": stated_inches(event.speed + event.reach),
        "turn": f"{number(event.turn)}°",
        "factor": percent(event.factor),
        "dice": dice(event.dice),
        "needs": needing(event.needs),
        "victims": spelt_out(event.victims, "vessel"),
        "banks": "One bank appears, and lasts"
        if event.count == 1
        else f"{spelt(event.count).title()} banks appear, and last",
        "acts": spelt_out(event.acts, "round"),
        "hull": str(event.hull),
        "points": str(event.points),
    }
