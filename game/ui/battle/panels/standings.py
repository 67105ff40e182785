"""Who is winning, in the top bar: each side's score and losses, and each objective's state."""

from functools import lru_cache

from pygame import FRect, Surface

from game.model.battle import Battle
from game.model.readout import Readout, Standing
from game.model.state import State
from game.story.standing import fate, fleet_standing, goal_name, leaders, progress
from game.story.telling import team_name
from game.story.tips import objective_tip
from game.ui.art.palette import BRASS, INK, IVORY, MIST, SLATE
from game.ui.art.svg import circle, path, sprite
from game.ui.art.text import Role
from game.ui.battle.panels.marks import colour_of, draw_badge, draw_team
from game.ui.widgets.ui import Ui

#: The widths of a fleet and of an objective: with all their words, and at the least.
_FLEET, _LEAST_FLEET, _GOAL, _LEAST_GOAL = 176, 72, 122, 36
_GAP, _SMALL = 6, 14
_LOSS = "#b3382c"
_SIGNS = {
    "hold": circle((0, 0), 8.5, "none", BRASS, 2),
    "escort": path("M0 -9 L8 -6.5 Q8 5 0 9.5 Q-8 5 -8 -6.5Z", BRASS),
    "sink": circle((0, 0), 6, "none", BRASS, 2) + path("M0 -10 L0 10 M-10 0 L10 0", "none", BRASS, 1.6),
    "slay": path("M-8 8 L8 -8 M1 -8 L8 -8 L8 -1 M-8 2 L-2 8", "none", BRASS, 2.2),
    "flag": path("M-6 9 L-6 -9", "none", IVORY, 2) + path("M-6 -9 L9 -8 L9 2 L-6 1Z", IVORY),
}


@lru_cache(maxsize=24)
def _sign(name: str, size: int) -> Surface:
    return sprite(_SIGNS[name], size, 22)


def standings_width(battle: Battle) -> float:
    """The room in which nothing is shortened."""
    return _FLEET * len(battle.fleets) + _GOAL * len(battle.objectives) + _GAP


def draw_standings(ui: Ui, area: FRect, battle: Battle, state: State, readout: Readout) -> None:
    """Objectives give up their words before fleets do. No place depends on the state, so nothing moves."""
    fleets, goals = len(battle.fleets), len(battle.objectives)
    room = area.w - _GAP
    goal: float = _GOAL if room >= _FLEET * fleets + _GOAL * goals - 1 else _LEAST_GOAL
    places = min(goals, max(1, int((room - _LEAST_FLEET * fleets) // goal)))
    fleet = min(_FLEET, (room - goal * places) / fleets)
    goal = min(_GOAL, (room - fleet * fleets) / max(places, 1))
    x, ahead = area.x, leaders(battle, state, readout)
    for team in battle.teams:
        cell = FRect(x, area.y, fleet * len(team) - _GAP, area.h)
        _draw_side(ui, cell, battle, state, readout, team, leads=team[0] in ahead)
        x += fleet * len(team)
    for index in range(places):
        cell = FRect(x + _GAP + goal * index, area.y, goal, area.h)
        if index == places - 1 and places < goals:
            _draw_rest(ui, cell, battle, state, readout, index)
        else:
            _draw_goal(ui, cell, battle, state, readout, index)


def _draw_side(
    ui: Ui, cell: FRect, battle: Battle, state: State, readout: Readout, team: tuple[str, ...], *, leads: bool
) -> None:
    y, total = cell.y + 12, str(sum(readout.fleets[fleet].score for fleet in team))
    x = draw_team(ui, battle, team, (cell.x, y), 11) + 4
    colour = BRASS if leads else IVORY if any(fleet in state.in_play for fleet in team) else MIST
    x = ui.text(total, (x, y), 20, colour, "bold", width=cell.right - x - 16 * leads, least=10).right
    if cell.right - x > 108:
        x = ui.text("point" if total == "1" else "points", (x + 5, y + 2), _SMALL, MIST).right + 5
    if leads:
        ui.arrow((x + 10, y + 1), "up", BRASS, 7)
        x += 18
        if cell.right - x > 46:
            ui.text("won" if state.over else "ahead", (x + 3, y + 2), _SMALL, BRASS, "bold")
    wide = (cell.w + 2) / len(team)
    for index, fleet in enumerate(team):
        gauge, standing = FRect(cell.x + wide * index, cell.bottom - 19, wide - 2, 18), readout.fleets[fleet]
        whose = colour_of(battle, fleet) if len(team) > 1 else ""
        _draw_gauge(ui, gauge, standing, fate(state, fleet, standing), whose)
    tips = [fleet_standing(battle, state, fleet, readout.fleets[fleet]) for fleet in team]
    if len(team) > 1:
        tips.insert(0, f"{team_name(battle, team)} are allies, and add their points.")
    ui.hotspot(f"score.{team[0]}", cell, tip="\n".join(tips))


def _draw_gauge(ui: Ui, area: FRect, standing: Standing, gone: str, colour: str) -> None:
    """Losses fill it towards a white flag. An ally's has the badge of its `colour`."""
    lost, limit = standing.lost, standing.withdraws_at
    if colour:
        draw_badge(ui, colour, (area.x + 8, area.centery), 8)
        area = FRect(area.x + 17, area.y, area.w - 17, area.h)
    ui.box(area, SLATE, radius=3)
    if lost:
        ui.box((area.topleft, (max(3, area.w * min(1, lost / max(limit, 1))), area.h)), _LOSS, radius=3)
    if area.w > 88:
        ui.image(_sign("flag", ui.px(14)), (area.right - 8, area.centery))
        area = FRect(area.topleft, (area.w - 14, area.h))
    wordings = [f"lost {lost}, withdraws at {limit}", f"lost {lost}, out at {limit}", f"out at {limit}"]
    if lost >= limit:
        wordings = ["withdraws at round’s end", "must withdraw", *wordings[1:]]
    wordings = [gone, "out"] if gone else [*wordings, f"{lost}/{limit}"]
    for words in wordings:
        if size := next((s for s in (_SMALL, _SMALL - 1) if ui.measure(words, s) <= area.w - 2), 0):
            ui.text(words, area.center, size, IVORY, anchor="center")
            return


def _draw_goal(ui: Ui, cell: FRect, battle: Battle, state: State, readout: Readout, index: int) -> None:
    goal, now = battle.objectives[index], progress(battle, state, readout, index)
    name, wordy = goal_name(battle, index), cell.w >= _GOAL - 20
    x, y = (cell.x + 17, cell.centery) if wordy else (cell.centerx, cell.y + 13)
    ui.box((cell.x - 2, cell.y + 5, 1, cell.h - 10), SLATE)
    holder = now.fleet if goal.kind == "hold" else ""
    ui.image(
        _sign(goal.kind, ui.px(30 if goal.kind == "hold" else 22)),
        (x - 3 * bool(now.fleet and not holder), y),
    )
    if holder:
        draw_badge(ui, colour_of(battle, holder), (x, y), 9)
    elif now.fleet:
        ui.box((x - 2, y - 4, 16, 16), INK, radius=8)
        draw_badge(ui, colour_of(battle, now.fleet), (x + 6, y + 4), 8)
    if wordy:
        room = cell.right - x - 22
        # A name too long for its place is left to the tooltip.
        name = name if ui.measure(name, _SMALL - 2) <= room else goal.kind.title()
        ui.text(name, (x + 18, y - 10), _SMALL, MIST, width=room, least=_SMALL - 2)
        words = _fitting(ui, now.wordings, _SMALL - 2, room, "bold")
        ui.text(words, (x + 18, y + 10), _SMALL, IVORY, "bold", width=room, least=_SMALL - 2)
    else:
        words = _fitting(ui, now.wordings, _SMALL, cell.w - 6, "body")
        ui.text(words, (x, cell.bottom - 10), _SMALL - (cell.w < 42), IVORY, anchor="center")
    tip = f"{goal_name(battle, index)}: {now.told}" if goal.kind in ("hold", "escort") else now.told
    ui.hotspot(f"objective.{index}", cell, tip=f"{tip}\n{objective_tip(battle, goal).text}")


def _fitting(ui: Ui, wordings: tuple[str, ...], size: int, room: float, role: Role) -> str:
    return next((words for words in wordings if ui.measure(words, size, role) <= room), wordings[-1])


def _draw_rest(ui: Ui, cell: FRect, battle: Battle, state: State, readout: Readout, first: int) -> None:
    """The objectives for which there is no room, in one tooltip."""
    rest = range(first, len(battle.objectives))
    ui.text(str(len(rest)), (cell.centerx, cell.y + 13), 16, BRASS, "bold", anchor="center")
    ui.text("more", (cell.centerx, cell.bottom - 10), _SMALL - 1, MIST, anchor="center")
    states = (f"{goal_name(battle, n)}: {progress(battle, state, readout, n).wordings[0]}" for n in rest)
    ui.hotspot("objective.rest", cell, tip="; ".join(states) + ".")
