"""The panel for battles with no bag: the initiative, the activations left, and the odds of a challenge."""

from pygame import FRect

from game.model.battle import Battle
from game.model.readout import Readout
from game.model.state import State
from game.rules.units import units_afloat
from game.story.initiative import Forecast, forecast
from game.story.own_rules import with_code
from game.story.rulebook import sequencer_lines
from game.story.words import percent, spelt
from game.ui.art.palette import INK, SEPIA
from game.ui.battle.panels.bag import hand_places
from game.ui.battle.panels.marks import colour_of, cube_name, draw_badge, draw_token, lettering, naming
from game.ui.widgets.ui import Ui

_ROW = 27


def command_height(state: State) -> float:
    return 141.5 + _ROW * len(state.in_play)


def draw_command(ui: Ui, area: FRect, battle: Battle, state: State, readout: Readout, flying: int) -> None:
    """The activation `flying` is on its way to a ship."""
    turn = state.turn
    coming = forecast(battle, state, readout)
    _allowance(ui, area, battle, state, coming, flying)
    fixed = turn.sequencer in ("classic", "alternate")  # Command counts for nothing in these
    note = "" if coming is None else "next initiative" if turn.order else "odds to challenge"
    y = ui.heading("Order of play" if fixed else "Command", (area.x, area.y + 100), area.w, note) + 7
    for fleet in dict.fromkeys((*turn.order, *state.in_play)):
        if fleet not in state.in_play:
            continue
        command = readout.fleets[fleet].command
        draw_badge(ui, colour_of(battle, fleet), (area.x + 11, y), 11)
        end = ui.text(cube_name(battle, fleet), (area.x + 28, y), 18, INK).right
        if not fixed:
            ui.text(str(command), (max(end + 8, area.x + 88), y), 18, INK, "bold")
        if coming and fleet in coming.odds:
            odds = coming.odds[fleet]
            left = ui.text(percent(odds), (area.right, y), 20, INK, "bold", anchor="midright").left
            ui.text(
                "challenge" if turn.order else f"{odds * 36}/36",
                (left - 8, y + 1),
                16,
                SEPIA,
                anchor="midright",
            )
        else:
            words = _standing(battle, state, coming, fleet, readout.bonus)
            ui.text(words, (area.right, y), 16, SEPIA, anchor="midright")
        y += _ROW
    tip = sequencer_lines()[with_code(battle, turn.sequencer)].text
    if turn.sequencer == "command":
        tip = (
            "In its turn a fleet activates up to its Command in units, and always may activate "
            f"{spelt(battle.rules.least_allowance)}. Whoever "
            "activates the round's last unit hands the initiative on. A challenger's die and Command must "
            "beat the holder's die, Command and bonus."
        )
    ui.hotspot("panel.command", area.move_to(h=command_height(state)), tip=tip)


def _standing(battle: Battle, state: State, coming: Forecast | None, fleet: str, bonus: int) -> str:
    """Of a fleet with no challenge to make."""
    if coming and fleet == coming.holder:
        return f"{'will hold' if state.turn.order else 'holding'} it, +{bonus}"
    if not units_afloat(state, fleet):
        return "none afloat"
    if coming is None:
        return ""
    if coming.holder:
        return "must withdraw" if battle.hostile(fleet, coming.holder) else "an ally"
    return "not yet known" if state.turn.order else ""


def _allowance(
    ui: Ui, area: FRect, battle: Battle, state: State, coming: Forecast | None, flying: int
) -> None:
    turn, x, width = state.turn, area.x + 104, area.w - 104
    acting = bool(turn.fleet) and state.phase == "activations"
    played = bool(turn.order) and state.phase in ("boarding", "end")
    fleet = turn.fleet if acting else coming.holder if coming and (played or not turn.order) else turn.holder
    fleet = fleet or next(iter(turn.order), "")  # a player's own sequencer need name no holder
    if not fleet:
        ui.text("The initiative is open", (area.x, area.y + 48), 26, INK, "title", width=area.w)
        return
    draw_badge(ui, colour_of(battle, fleet), (area.x + 42, area.y + 48), 38)
    if not acting:
        ui.text(
            battle.name_of(fleet),
            (x, area.y + 36),
            34,
            lettering(ui, battle, fleet),
            "title",
            width=width,
            least=20,
        )
        words = ("with it next round" if coming else "went first") if played else "with the initiative"
        ui.text(words, (x, area.y + 68), 18, INK, "bold", width=width, least=16)
        return
    ui.text(naming(ui, battle, fleet, " to play", width), (x, area.y + 10), 16, SEPIA, width=width)
    used = turn.used + (flying >= 0)
    for index, place in enumerate(hand_places(area, turn.allowance)):
        draw_token(ui, battle, turn, fleet, place, 32 if index < used else 42, faded=index < used)
    ui.text(
        f"{turn.allowance - used} of {turn.allowance} left", (x, area.y + 87), 18, INK, "bold", width=width
    )
