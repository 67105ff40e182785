"""A scenario as a handout to print: the rules in force, the map, and a card for each unit."""

from collections.abc import Sequence
from dataclasses import replace

import jinja2

from game.data import ASSETS
from game.geometry.pose import Outline
from game.model.battle import Battle, Hold
from game.rules.units import crippled
from game.story import words
from game.story.rulebook import LABELS, Chapter, Rule, credits, rulebook, sequencer_lines
from game.story.tips import objective_tip, trait_tip

_SIGNS = {"source": "●", "ruling": "○", "house": "◆"}


def sheet_html(battle: Battle) -> str:
    """One self-contained page of HTML."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS / "text"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(n=words.number, inches=words.inches, compass=words.compass, points=_points)
    book = {chapter.id: chapter for chapter in rulebook(battle.numbers, battle.rules)}
    traits = {trait: trait_tip(battle, trait) for ship in battle.ships.values() for trait in ship.traits}
    return environment.get_template("sheet.html").render(
        battle=battle,
        system=sequencer_lines()[battle.sequencer].title,
        chapters=_in_force(battle, book),
        local=_local(battle, book),
        events=_events(battle, book),
        objectives=dict.fromkeys(objective_tip(battle, objective) for objective in battle.objectives),
        holds=[objective for objective in battle.objectives if isinstance(objective, Hold)],
        traits=traits,
        signs=_SIGNS,
        labels=LABELS,
        credits=credits(),
        crippled=crippled,
        hazard_name=words.hazard_name,
    )


def _points(outline: Outline) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in outline)


def _in_force(battle: Battle, book: dict[str, Chapter]) -> Sequence[Chapter]:
    """The first page: this battle's sequencer, and the naval rules that every battle needs."""
    applies = {
        "C12": len(battle.fleets) > 2,
        "reefs": False,
        "formation": any(len(unit.berths) > 1 for unit in battle.units.values()),
        "deployment": False,
    }
    chapters = (book[key] for key in ("round", battle.sequencer, "sailing", "gunnery", "closing"))
    return [replace(each, rules=tuple(r for r in each.rules if applies.get(r.id, True))) for each in chapters]


def _local(battle: Battle, book: dict[str, Chapter]) -> list[Rule]:
    """The rules that only some battles need, which go beside the map."""
    applies = {
        "reefs": bool(battle.sea.reefs),
        "allies": len(battle.teams) < len(battle.fleets),
        "reinforcements": any(unit.arrives > 1 for unit in battle.units.values()),
    }
    return [rule for chapter in book.values() for rule in chapter.rules if applies.get(rule.id)]


def _events(battle: Battle, book: dict[str, Chapter]) -> Chapter:
    """The events that this sea can bring, after the rules that they share."""
    drawn = battle.sea.possible_events if battle.rules.special_cubes else ()
    here = {*drawn, *(presence.kind for presence in battle.sea.presences)}
    rules = (r for r in book["events"].rules if r.id in here or r.id not in battle.numbers.events)
    return replace(book["events"], rules=tuple(rules) if here else ())
