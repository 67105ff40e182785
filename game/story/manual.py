"""The rulebook as the page docs/rules.md."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from game.model.numbers import NavalRules
from game.model.ships import FleetLimits, ShipClass
from game.story.classes import how_to_beat, how_to_use
from game.story.rulebook import DEFAULTS, house_rule_lines, rule, rulebook
from game.story.words import number

_HEAD = """# Rules

<!-- Written by `python tools/write_rules.py` from assets/text and the numbers in assets. -->

These are the rules with the standard numbers and no house rules. The rulebook in the game, "Why?" and
`blindtide sheet` give the same text with a battle's own numbers. A rule of a published activation system is
marked with its source, and as *our ruling* where that source is silent. All the others are our own.
"""


def rules_page(numbers: NavalRules, classes: Mapping[str, ShipClass], limits: FleetLimits) -> str:
    return "\n".join([_HEAD, *_sections(numbers, classes, limits)])


def _sections(numbers: NavalRules, classes: Mapping[str, ShipClass], limits: FleetLimits) -> Iterator[str]:
    *chapters, credits = rulebook(numbers)
    for chapter in chapters:
        rows = [(each.heading, each.text, each.label) for each in chapter.rules]
        if all(each.kind == "ours" for each in chapter.rules):
            table = _table(("Rule", "Text"), [row[:2] for row in rows])
        else:
            table = _table(("Rule", "Text", "Kind"), rows)
        yield f"## {chapter.title}\n\n{chapter.intro}\n\n{table}"
    defaults = asdict(DEFAULTS)
    house = [(f"`{key}`", str(defaults[key]).lower(), line.text) for key, line in house_rule_lines().items()]
    yield (
        "## House rules\n\nSet at set-up, under `[rules]` in a scenario, or by `--rule KEY=VALUE`.\n\n"
        + _table(("Key", "Default", "Effect"), house)
    )
    columns = (
        "Length",
        "Beam",
        "Speed",
        "Turn radius",
        "Hull",
        "Crew",
        "Broadside",
        "Bow",
        "Command",
        "Points",
    )
    ships = [
        (
            f"`{key}`",
            ship.role,
            *(number(getattr(ship, column.lower().replace(" ", "_"))) for column in columns),
            str(limits.most.get(key, 0)),
            ", ".join(rule(trait, numbers).title for trait in ship.traits),
        )
        for key, ship in classes.items()
    ]
    yield (
        "## Ship classes\n\nA squadron's numbers are for each of its three vessels.\n\n"
        f"A standard fleet has {limits.budget} points, one flagship, and no more units of a class\n"
        "than is under Most. A scenario's fleets are not bound by this.\n\n"
        + _table(("Class", "Role", *columns, "Most", "Traits"), ships)
    )
    advice = [(ship.name, how_to_use(ship, numbers), how_to_beat(ship, numbers)) for ship in classes.values()]
    yield _table(("Class", "How to use", "How to beat"), advice)
    yield f"## {credits.title}\n\n" + "\n\n".join(each.text for each in credits.rules) + "\n"


def _table(head: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ("---",) * len(head), *rows))
