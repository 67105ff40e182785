"""The panel's tabs about the whole scenario: its sea, its fleets, its rules and its story."""

from functools import partial
from typing import get_args

from game.editing import operations
from game.editing.bounds import bounds_of
from game.files import limits
from game.files.scenario import schema
from game.model.battle import Climate
from game.model.numbers import HouseRules
from game.model.ships import Colour, Fleet
from game.rules.sea_events import SEA_EVENTS
from game.story.rulebook import house_rule_lines, sequencer_lines
from game.story.tips import event_tip
from game.ui.editor.deeds import PieceAction
from game.ui.editor.rows import Rows
from game.ui.pages.page import rule_line

_LIKELIEST = 9


def sea(rows: Rows) -> None:
    bench, battle = rows.bench, rows.bench.sketch.battle
    table = battle.sea
    rows.heading("The table", "inches")
    for key in ("width", "height"):
        rows.number(
            key, key.title(), float(getattr(table, key)), limits.TABLE_SIDE, bench.putter("sea", key), step=2
        )
    climates = {each: each.title() for each in get_args(Climate)}
    rows.choice(
        "climate", "Climate", climates, table.climate, bench.putter("sea", "climate", usual="tropical")
    )
    rows.direction("wind", "Wind from", table.wind_from, bench.putter("sea", "wind_from"))
    rows.heading("Events", "chances")
    rows.note("What a special cube may bring. With none, the wind shifts.")
    for name in SEA_EVENTS:
        line, change = event_tip(battle, name), partial(bench.do, operations.set_chances, name, run=name)
        rows.number(
            f"event.{name}", line.title, table.events.count(name), (0, _LIKELIEST), change, tip=line.text
        )


def fleets(rows: Rows) -> None:
    bench, battle = rows.bench, rows.bench.sketch.battle
    for fleet in battle.fleets:
        _fleet(rows, fleet)
    if len(battle.fleets) < limits.FLEETS[1]:
        rows.buttons(
            "fleets", [PieceAction("add", "Add a fleet", "", partial(bench.do, operations.add_fleet))]
        )


def _fleet(rows: Rows, fleet: Fleet) -> None:
    bench, sketch, id = rows.bench, rows.bench.sketch, f"fleet.{fleet.id}"
    put = partial(bench.putter, *sketch.places[fleet.id])
    rows.fleet(fleet)
    rows.words(f"{id}.name", "Name", fleet.name, put("name"))
    colours = {
        each: each.title()
        for each in get_args(Colour)
        if all(f is fleet or f.colour != each for f in sketch.battle.fleets)
    }
    rows.choice(f"{id}.colour", "Colour", colours, fleet.colour, put("colour"))
    zones = {zone.id: zone.id for zone in sketch.file.zones} | ({} if fleet.zone else {"": "None"})
    rows.choice(f"{id}.zone", "Zone", zones, fleet.zone, lambda zone: zone and put("zone")(zone))
    if len(sketch.battle.fleets) > 2 or fleet.team:
        teams = {"": "None"} | {
            team: team
            for team in sorted({"Allies", "League", *(f.team for f in sketch.battle.fleets)} - {""})
        }
        tip = "Fleets of one team are allies."
        rows.choice(f"{id}.team", "Team", teams, fleet.team, lambda team: put("team")(team or None), tip)
    line_up, remove = (
        partial(bench.do, each, fleet.id) for each in (operations.draw_up, operations.remove_fleet)
    )
    tip = "Draw its ships up in its zone, but for those at anchor."
    rows.buttons(
        id, [PieceAction("line", "Line up", "", line_up, tip), PieceAction("remove", "Remove", "", remove)]
    )
    rule_line(rows.ui, rows.area.x, rows.row(8).centery, rows.area.w)


def rules(rows: Rows) -> None:
    bench, battle, usual = rows.bench, rows.bench.sketch.battle, HouseRules()
    rows.heading("Who acts next")
    lines = sequencer_lines()
    titles = {name: line.title for name, line in lines.items()}
    rows.choice("sequencer", "Sequencer", titles, battle.sequencer, bench.putter("rules", "sequencer"))
    rows.note(lines[battle.sequencer].text)
    rows.number(
        "rounds", "Rounds", battle.rounds, bounds_of(schema.ScenarioFile, "rounds"), bench.putter("rounds")
    )
    rows.heading("House rules")
    for key, line in house_rule_lines().items():
        value, put = getattr(battle.rules, key), bench.putter("rules", key, usual=getattr(usual, key))
        if isinstance(value, bool):
            rows.switch(f"rule.{key}", line.title, value, put, line.text)
        else:
            rows.number(f"rule.{key}", line.title, value, schema.rule_range(key), put, tip=line.text)


def story(rows: Rows) -> None:
    bench, file = rows.bench, rows.bench.sketch.file
    rows.heading("Story")
    rows.words("name", "Name", file.name, bench.putter("name"))
    rows.prose(
        "summary", "Summary, for the list of scenarios", file.summary, bench.putter("summary", usual=""), 2
    )
    rows.prose("briefing", "Briefing", file.briefing, bench.putter("briefing", usual=""), 7)
    rows.prose("credit", "Credit", file.credit, bench.putter("credit", usual=""), 1)
