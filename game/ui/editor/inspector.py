"""The panel's first tab: the choices of the tool in hand, and of the selected piece."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.editing import operations
from game.editing.bounds import bounds_of
from game.editing.mentions import word_for
from game.editing.pieces import Piece
from game.files.scenario import schema
from game.files.scenario.building_fleets import id_for
from game.story.classes import NUMBERS
from game.story.words import counted
from game.ui.editor.bench import Bench
from game.ui.editor.deeds import PieceAction, actions_for
from game.ui.editor.hand import MapHand
from game.ui.editor.placing import MONSTERS
from game.ui.editor.rows import Rows
from game.ui.shell.dialog import Picker

_GOALS = {
    "hold": ("Hold a ring", "Scores each round for the fleet with most points of vessels inside."),
    "escort": ("Escort", "Scores for each escorted vessel that leaves by the edge."),
    "sink": ("Sink a ship", "Scores for one fleet when the ship is sunk or taken."),
    "slay": ("Slay a monster", "Its points are shared by the damage done."),
}
_PURPOSES = {
    "island": "Land stops ships and shots. It may run off the table, and join other land.",
    "reef": "A reef harms the ships that cross it, but for those of shallow draught.",
    "carve": "Water, cut out of islands and reefs.",
    "zone": "Where a fleet is drawn up. Give it to one under Fleets.",
    "fog": "It blows off one edge and in at the other.",
}
_EDGES = {"N": "North edge", "E": "East edge", "S": "South edge", "W": "West edge"}
_MONSTER_NAMES = {kind: kind.replace("_", " ").capitalize() for kind in MONSTERS}
_FIRST_STEPS = (
    "Draw land with the tools on the left, and put ships in their zones. "
    "Then play it, or let the computer fight it out."
)


def draw(rows: Rows, hand: MapHand) -> None:
    bench, piece = rows.bench, rows.bench.selected
    if hand.tool != "select":
        _tool(rows, hand)
    elif piece is None:
        battle = bench.sketch.battle
        rows.heading(battle.name)
        rows.note(battle.summary or _FIRST_STEPS)
        for fleet in battle.fleets:
            rows.fleet(fleet)
    if piece is not None:
        x, y = piece.centre
        rows.heading(piece.title, "" if piece.kind in ("escort", "sink", "slay") else f"{x:.1f}, {y:.1f}")
        _PARTS.get(piece.kind, lambda *_: None)(rows, piece)
        rows.buttons("piece", list(actions_for(bench)))
        if piece.ship:
            _ship_numbers(rows, piece)


def _fleets(bench: Bench) -> dict[str, str]:
    return {fleet.id: fleet.name for fleet in bench.sketch.battle.fleets}


def _classes(bench: Bench) -> dict[str, str]:
    return {key: ship.name for key, ship in bench.sketch.classes.items()}


def _tool(rows: Rows, hand: MapHand) -> None:
    stock, tool, bench = hand.stock, hand.tool, rows.bench
    rows.heading(f"New {tool}" if tool != "carve" else "Carve")
    if tool in ("ship", "fort"):
        fleets = {"": "Nearest zone’s"} | _fleets(bench)
        chosen = stock.fleet if stock.fleet in fleets else ""
        rows.choice("new.fleet", "Fleet", fleets, chosen, partial(setattr, stock, "fleet"))
    if tool == "ship":
        _class_row(rows, "new.class", stock.ship_class, partial(setattr, stock, "ship_class"))
    elif tool == "monster":
        rows.choice("new.monster", "Kind", _MONSTER_NAMES, stock.monster, partial(setattr, stock, "monster"))
    elif tool == "objective":
        kinds = {kind: title for kind, (title, _) in _GOALS.items()}
        rows.choice("new.objective", "Kind", kinds, stock.objective, partial(setattr, stock, "objective"))
        rows.note(_GOALS[stock.objective][1])
    elif tool in _PURPOSES:
        rows.note(_PURPOSES[tool])
    if len(hand.stroke) > 2 and not hand.dragging:
        rows.buttons("new", [PieceAction("finish", "End the shape", "", hand.finish)])


def _class_row(rows: Rows, id: str, value: str, change: Callable[[str], object]) -> None:
    """The arrows step through the classes, and a click on the name lists them all."""
    app, classes = rows.bench.app, rows.bench.sketch.classes
    options = {
        key: f"{ship.name}\n{ship.role.capitalize()} · {counted(ship.points * ship.vessels, 'point')} · "
        f"hull {ship.hull} · broadside {ship.broadside} · speed {ship.speed:g}"
        for key, ship in classes.items()
    }
    rows.choice(id, "Class", _classes(rows.bench), value, change)
    rows.ui.controls.by_id[id].action = lambda: app.push(Picker(app, "Class", options, change))


def _number(
    rows: Rows, piece: Piece, section: type[schema.Section], key: str, label: str, value: float, **more: Any
) -> None:
    put = rows.bench.putter(*piece.place, key, usual=more.pop("usual", None))
    rows.number(f"piece.{key}", label, value, bounds_of(section, key), put, **more)


def _rename(bench: Bench, piece: Piece, name: str) -> None:
    if now := bench.sketch.piece(piece.place):  # it may have been renamed since the field was drawn
        bench.do(operations.rename, now, name, run=("name", piece.place))


def _zone(rows: Rows, piece: Piece) -> None:
    bench = rows.bench
    rows.words("piece.id", "Name", piece.subject, lambda name: _rename(bench, piece, id_for(name)))
    rows.direction("piece.heading", "Ships face", piece.heading, bench.putter(*piece.place, "heading"))
    held = any(zone.initiative for zone in bench.sketch.file.zones if zone.id == piece.subject)
    tip = "Its fleet goes first in round 1, unless the sequencer rolls for that."
    rows.switch(
        "piece.initiative",
        "Holds the initiative",
        held,
        partial(bench.do, operations.give_initiative, piece),
        tip,
    )


def _ship(rows: Rows, piece: Piece) -> None:
    bench, battle = rows.bench, rows.bench.sketch.battle
    unit = battle.units[piece.subject]
    rows.words("piece.name", "Name", unit.name, partial(_rename, bench, piece))
    _class_row(rows, "piece.class", unit.ship.id, bench.putter(*piece.place, "class"))
    rows.choice(
        "piece.fleet", "Fleet", _fleets(bench), unit.fleet, partial(bench.do, operations.transfer, piece)
    )
    rows.direction("piece.heading", "Faces", piece.heading, bench.putter(*piece.place, "heading"))
    tip = "After round 1, it is a reinforcement."
    _number(rows, piece, schema.UnitSection, "arrives", "Arrives in round", unit.arrives, usual=1, tip=tip)


def _ship_numbers(rows: Rows, piece: Piece) -> None:
    bench, ship = rows.bench, piece.ship
    if ship is None:
        return
    usual = bench.sketch.classes[ship.id]
    rows.heading("For this ship alone")
    if "ashore" not in ship.traits:
        put, others = (
            bench.putter(*piece.place, "traits", usual=usual.traits),
            [t for t in ship.traits if t != "anchored"],
        )
        rows.switch(
            "piece.anchored", "At anchor", ship.anchored, lambda on: put((*others, *["anchored"] * on))
        )
    for key, label in NUMBERS.items():
        value, step = getattr(ship, key), 0.1 if key == "beam" else 0.5 if key == "length" else 1
        _number(rows, piece, schema.UnitSection, key, label, value, usual=getattr(usual, key), step=step)


def _monster(rows: Rows, piece: Piece) -> None:
    bench, kind = rows.bench, piece.subject.partition(":")[0]
    rows.choice("piece.kind", "Kind", _MONSTER_NAMES, kind, partial(_rename, bench, piece))
    if kind in MONSTERS:
        table = bench.sketch.sections[piece.place]
        for key in ("hull", "points"):
            usual, own = getattr(bench.sketch.battle.numbers.events[kind], key), getattr(table, key)
            _number(
                rows,
                piece,
                schema.MonsterSection,
                key,
                key.title(),
                usual if own is None else own,
                usual=usual,
            )


def _objective(rows: Rows, piece: Piece) -> None:
    bench, sketch = rows.bench, rows.bench.sketch
    goal, put = sketch.sections[piece.place], partial(bench.putter, *piece.place)
    rows.note(_GOALS[piece.kind][1])
    number = partial(_number, rows, piece, type(goal))
    number("points", "Points", goal.points)
    if goal.kind == "hold":
        number("radius", "Radius", goal.radius, step=0.5)
    if goal.kind in ("escort", "sink"):
        rows.choice("piece.fleet", "For", _fleets(bench), goal.fleet, put("fleet"))
    if goal.kind == "sink":
        battle, known = sketch.battle, goal.fleet in sketch.places
        enemies = (
            s
            for s in sketch.of_kind("ship")
            if known and battle.hostile(goal.fleet, operations.fleet_of(sketch, s).id)
        )
        words = {word_for(sketch, ship): ship.title for ship in enemies}
        quarry = sketch.named(piece.place, goal.unit)
        rows.choice(
            "piece.unit",
            "Ship",
            words,
            word_for(sketch, quarry) if quarry else goal.unit,
            put("unit"),
        )
    if goal.kind in ("sink", "slay"):
        rows.switch("piece.decisive", "Ends the battle", goal.decisive, put("decisive", usual=False))
    if goal.kind == "escort":
        rows.choice("piece.edge", "Leave by", _EDGES, goal.edge, put("edge"))
        number(
            "needed",
            "Needed to win",
            goal.needed,
            usual=0,
            tip="So many vessels safe win at once; 0 never does.",
        )
        _escorted(rows, piece, goal)


def _escorted(rows: Rows, piece: Piece, goal: schema.EscortSection) -> None:
    sketch = rows.bench.sketch
    own = [ship for ship in sketch.of_kind("ship") if operations.fleet_of(sketch, ship).id == goal.fleet]
    named = {word: ship for word in goal.units if (ship := sketch.named(piece.place, word)) in own}

    def change(ship: Piece, on: bool) -> None:
        words = [word for word in named if named[word] != ship] + [word_for(sketch, ship)] * on
        if words:
            rows.bench.put((*piece.place, "units"), tuple(words))
        else:
            rows.bench.app.refuse("An escort needs a ship. Choose another first, or delete the objective.")

    for ship in own:
        rows.switch(f"piece.escort.{ship.subject}", ship.title, ship in named.values(), partial(change, ship))


_PARTS = {"zone": _zone, "ship": _ship, "monster": _monster} | dict.fromkeys(_GOALS, _objective)
