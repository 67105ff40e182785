"""The words that differ between a naval game and any other, and those that name a cube's colour."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.model.numbers import NavalRules
from game.model.table import Roster
from game.model.turn import HALF, SPECIAL
from game.story.rulebook import Rule, house_rule_lines, rule, sequencer_lines
from game.story.words import Line


@dataclass(frozen=True, slots=True)
class Vocabulary:
    side: str
    sides: str
    #: What follows "may", for a full activation and for a half.
    full: str
    half: str
    half_cube: str
    round_end: str


_NAVAL = Vocabulary(
    "fleet", "fleets", "move and fire", "move or fire", "Move or fire", "boarding and the end phase"
)
_NEUTRAL = Vocabulary(
    "army", "armies", "act in full", "take half an activation", "Half activation", "the end of the round"
)
_NEUTRAL_PHRASES = {
    "a fleet": "an army",
    "A fleet": "An army",
    "fleets'": "armies'",
    "fleets": "armies",
    "Fleets": "Armies",
    "fleet": "army",
    "Fleet": "Army",
    "afloat": "in play",
    "sink": "are lost",
    "move-or-fire cube": "half cube",
    "boarding and end phases": "last steps of your game's round",
    "the ship, or the squadron's command ship,": "the unit,",
    " A squadron counts once.": "",
    ": weather, a monster or something stranger": "",
    "For boarding": "Where order matters",
    "the scenario's order": "the listed order",
}


def terms(roster: Roster) -> Vocabulary:
    return _NAVAL if roster.naval else _NEUTRAL


def cube_name(roster: Roster, cube: str) -> str:
    return {HALF: terms(roster).half_cube, SPECIAL: "Event"}.get(cube) or roster.name_of(cube)


def _reworded(roster: Roster, text: str) -> str:
    """The rulebook's text for this table. It must hold no player's name, which might be changed too."""
    swaps: dict[str, str] = {"yellow": roster.half_colour, "violet": roster.special_colour}
    swaps |= {} if roster.naval else _NEUTRAL_PHRASES
    text = re.sub("|".join(map(re.escape, swaps)), lambda found: swaps[found[0]], text)
    return text.replace(" a orange", " an orange")


def table_rule(roster: Roster, name: str, numbers: NavalRules) -> Rule:
    written = rule(name, numbers, roster.rules)
    return replace(written, title=_reworded(roster, written.title), effect=_reworded(roster, written.effect))


def _lines(roster: Roster, lines: Mapping[str, Line]) -> dict[str, Line]:
    return {key: Line(line.title, _reworded(roster, line.text)) for key, line in lines.items()}


def house_lines(roster: Roster) -> dict[str, Line]:
    """Special cubes are set beside the event table."""
    return _lines(roster, {key: line for key, line in house_rule_lines().items() if key != "special_cubes"})


def system_lines(roster: Roster) -> dict[str, Line]:
    return _lines(roster, sequencer_lines())
