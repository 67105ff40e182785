"""The card for a move: what the unit would deal from there, and what it would risk."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.engine.danger.risk import Risk, capture_of, risk_of
from game.engine.danger.threats import Threat
from game.engine.losses import volley_losses
from game.engine.odds import hit_odds
from game.engine.targets import ignitions
from game.model.battle import Battle
from game.model.state import Vessel
from game.rules.gunnery import in_blast
from game.rules.movement import Passage
from game.story.words import dice, listed, percent, sentence
from game.ui.art.palette import DANGER, FIRE, INK, IVORY, MIST, SLATE
from game.ui.battle.danger.words import means_of, some
from game.ui.battle.modes.guns import Guns
from game.ui.battle.modes.remarks import Remark
from game.ui.battle.odds_card import TAKES
from game.ui.widgets.ui import Ui

WIDTH = 300
_MARGIN, _HEAD, _ROW = 12, 29, 20
_MOST, _LETTERS = 3, 34
_FAINT = "#5d7486"
_NOTABLE = 0.05


class Item(NamedTuple):
    """A row. A `head` is larger, and begins a part. `note` follows the words, more faintly."""

    words: str
    figure: str = ""
    colour: str = IVORY
    head: bool = False
    note: str = ""


def dealt(guns: Guns, passages: Sequence[Passage]) -> list[Item]:
    """By rams, and then by every battery at its best target."""
    battle, state, numbers = guns.battle, guns.state, guns.battle.numbers
    rammed = [passage.stopped_by for passage in passages if passage.rams]
    salvos = {salvo[0].fire.target: salvo for salvo in guns.spread}
    rows, total, holes = [], 0.0, guns.shot == "round" or not salvos
    for target in dict.fromkeys((*rammed, *salvos)):
        salvo, rams = salvos.get(target, ()), rammed.count(target)
        losses = volley_losses(battle, state, target, salvo)
        losses = losses.plus([hit_odds(numbers.ram_dice, numbers.ram_needs)] * rams * holes)
        raked = any(why == "raking" for volley in salvo for why, _ in volley.dice_modifiers)
        notes = ["rammed"] * bool(rams) + ["raked"] * raked
        if holes and losses.total >= _NOTABLE:
            notes.append(f"{percent(losses.total)} sunk")
        elif salvo:
            notes.append(dice(sum(volley.dice for volley in salvo)))
        rows.append(Item(sentence(battle.name_of(target)), f"{losses.expected:.1f}", note=", ".join(notes)))
        total += losses.expected
    for ignition in ignitions(battle, state)[:1]:
        caught = in_blast(battle, state, state.vessels[ignition.vessel])
        rows.append(Item("Blast", note=listed(battle.name_of(each.id) for each in caught)))
    if not rows:
        acting = state.activation
        if acting and acting.fired_first:
            return []
        return [
            Item(f"No shot {'on a half move' if acting and acting.half else 'from there'}", "", MIST, True)
        ]
    figure = f"{total:.1f} {TAKES[guns.shot if salvos else 'round']}" * bool(total)
    return [Item("You deal", figure, FIRE, True), *_few(rows)]


def risked(
    battle: Battle, ours: Sequence[Vessel], found: Sequence[Threat], closing: Sequence[str]
) -> list[Item]:
    """`closing` are the enemies that may be in reach next round, once they have sailed in this."""
    now, later = (risk_of([each for each in found if each.ready == ready]) for ready in (True, False))
    name_of, hull = battle.name_of, sum(vessel.hull for vessel in ours)
    boarders = {each.unit for each in found if each.boarding}
    rows = [
        Item(
            name_of(each.unit),
            f"{each.losses.expected:.1f}" * bool(each.means),
            note=means_of(each, each.unit in boarders),
        )
        for each in now.threats
    ]
    alongside = dict.fromkeys(each.unit for each in found if each.alongside)
    rows = _few([*(Item(name_of(unit), note="alongside, may board") for unit in alongside), *rows])
    fates = {"sunk": now.sink, "taken": capture_of(found)}
    if likely := [f"{percent(chance)} {fate}" for fate, chance in fates.items() if chance >= _NOTABLE]:
        rows.append(
            Item(", ".join(likely), colour=DANGER, note="if all attack" if len(ours) == 1 else "(one vessel)")
        )
    items = [Item("You risk", _of_hull(now, hull), DANGER, True, "this round"), *rows]
    if not rows:
        items = [Item("Safe from ships", "", MIST, True, "this round")]
    if later.threats or closing:
        items.append(
            Item(
                "Next round",
                _of_hull(later, hull) + ", or more" * bool(closing and later.expected),
                MIST,
                True,
            )
        )
    if later.threats:
        items.append(Item(", ".join(name_of(each.unit) for each in later.threats), colour=MIST))
    if closing:
        lines = textwrap.wrap(f"After sailing: {some([name_of(unit) for unit in closing])}", _LETTERS)
        items += [Item(line, colour=MIST) for line in lines]
    return items


def _of_hull(risk: Risk, hull: int) -> str:
    """The rows may add up to more, since no ship loses more than it has."""
    return f"{risk.expected:.1f} of {hull}" * bool(risk.expected)


def pending(items: Sequence[Item]) -> list[Item]:
    """Those for where the ghost was a moment ago: faint, so that they are not taken for its answer."""
    return [item._replace(colour=_FAINT) for item in items]


def _few(rows: list[Item]) -> list[Item]:
    """Those that there is no room for share the last row."""
    if len(rows) <= _MOST:
        return rows
    rest = rows[_MOST - 1 :]
    figure = f"{sum(float(each.figure or 0) for each in rest):.1f}"
    return [*rows[: _MOST - 1], Item(", ".join(each.words for each in rest), figure, rest[0].colour)]


def height(ui: Ui, items: Sequence[Item], remarks: Sequence[Remark]) -> float:
    noted = sum(ui.height(words, WIDTH - 2 * _MARGIN, 16) for words, _ in remarks)
    return 10 + sum(_HEAD if item.head else _ROW for item in items) + noted + 8 * bool(remarks)


def paint(ui: Ui, area: FRect, items: Sequence[Item], remarks: Sequence[Remark]) -> None:
    ui.box(area, INK, SLATE)
    left, right, y = area.x + _MARGIN, area.right - _MARGIN, area.y + 2
    for index, item in enumerate(items):
        if item.head and index:
            ui.box((left, y + 4, right - left, 1), SLATE)
        y += _HEAD if item.head else _ROW
        size = 18 if item.head else 16
        end = ui.text(item.figure, (right, y - 9), size, item.colour, "bold", anchor="midright").left - 8
        x = (
            ui.text(
                item.words,
                (left, y - 9),
                size,
                item.colour,
                "bold" if item.head else "body",
                width=end - left,
            ).right
            + 6
        )
        parts = item.note.split(", ")
        while len(parts) > 1 and ui.measure(", ".join(parts), 16) > end - x:
            parts.pop()
        if ui.measure(parts[0], 16) <= end - x:
            ui.text(", ".join(parts), (x, y - 9), 16, MIST)
    if remarks:
        ui.box((left, y + 4, right - left, 1), SLATE)
    y += 9
    for words, warning in remarks:
        y = ui.paragraph(words, (left, y), right - left, 16, FIRE if warning else IVORY)
