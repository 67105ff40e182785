"""The parts of a sheet, put together as one HTML file."""

import base64
from collections.abc import Collection
from functools import cache

import jinja2

from game.data import ASSETS
from game.geometry.pose import offset
from game.model.battle import Battle
from game.model.numbers import HouseRules
from game.model.turn import BAGGED
from game.rules import damage, gunnery, movement, sight, units, victory
from game.sequencers import specials
from game.story import words
from game.story.figures import bonus_words
from game.story.paper import chapters, events, example, kit, layout, shapes
from game.story.rulebook import LABELS, credits, sequencer_lines
from game.story.templates import svg_points, templates_in

#: What a scenario's sheet has, in order.
BATTLE_PARTS = ("setup", "rules", "cards", "cutouts")
#: One page each, for any game.
TAKEAWAYS = ("bag", "command", "classic")

_SIGNS = {"source": "●", "ruling": "○", "house": "◆"}


def sheet_html(battle: Battle, parts: Collection[str] = BATTLE_PARTS) -> str:
    """A take-away among the `parts` has the battle's house rules."""
    return _render(
        battle.name,
        parts,
        battle.rules,
        battle=battle,
        numbers=battle.numbers,
        book=chapters.in_force(battle),
        tags=layout.tags(battle),
        colours={berth.id: f.colour for f in battle.fleets for unit in f.units for berth in unit.berths},
        events=events.events_of(battle),
    )


def takeaway_html(systems: Collection[str], rules: HouseRules) -> str:
    return _render(words.listed(sequencer_lines()[each].title for each in systems), systems, rules)


def _render(title: str, parts: Collection[str], rules: HouseRules, **values: object) -> str:
    template = _environment().get_template("sheet.html")
    return template.render(
        title=title,
        parts=[part for part in BATTLE_PARTS if part in parts],
        takeaways=[part for part in TAKEAWAYS if part in parts],
        rules=rules,
        **values,
    )


def _font(name: str) -> str:
    """Carried in the file, so that the pages break in the same places on every machine."""
    return base64.b64encode((ASSETS / "fonts" / f"{name}.otf").read_bytes()).decode()


@cache
def _environment() -> jinja2.Environment:
    environment = templates_in("paper")
    environment.filters.update(
        n=words.number,
        inches=words.stated_inches,
        compass=words.compass,
        needing=words.needing,
        percent=words.percent,
        listed=words.listed,
        counted=words.counted,
        spelt=words.spelt,
        spelt_out=words.spelt_out,
        points=svg_points,
    )
    # The templates take every figure from the module whose rule it is.
    environment.globals.update(
        damage=damage, gunnery=gunnery, movement=movement, sight=sight, units=units, victory=victory,
        bagged=BAGGED, specials=specials, example=example, kit=kit, layout=layout, shapes=shapes,
        offset=offset, font=_font, signs=_SIGNS, labels=LABELS, credits=credits(), systems=sequencer_lines(),
        usual=HouseRules(), bonus_words=bonus_words,
    )  # fmt: skip
    return environment
