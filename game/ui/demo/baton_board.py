"""The demo's picture of turns with no bag: pennants that run down, and a baton for the initiative."""

import math
from collections.abc import Callable

from pygame import FRect, Vector2

from game.model import turn_events as t
from game.model.battle import Battle
from game.story.rulebook import sequencer_lines
from game.ui.art import icons
from game.ui.art.palette import BRASS, CUBE, DEEP, INK, IVORY, MIST, ON_CUBE, ON_INK, SLATE, SPAR
from game.ui.battle.panels.marks import colour_of, cube_name, draw_badge
from game.ui.battle.playback import Beat, Playback
from game.ui.battle.presenter import dice
from game.ui.demo import furniture
from game.ui.demo.furniture import HEADING, ICON, LegendRow
from game.ui.widgets.canvas import Canvas

_PENNANT, _ON_SHIP, _STAGE = 112, 40, 196


class BatonBoard:
    """`ship_at` gives a unit's place on screen, in design units."""

    def __init__(
        self, ui: Canvas, area: FRect, playback: Playback, ship_at: Callable[[str], Vector2]
    ) -> None:
        self._ui, self._area, self._ship_at = ui, area, ship_at
        self._battle, self._state, self._turn = playback.battle, playback.state, playback.state.turn
        self._readout, self._showing = playback.readout, playback.beat

    def draw(self, beat: Beat | None) -> None:
        """`beat` is one whose result is not yet out, and is to be animated."""
        ui, area, turn = self._ui, self._area, self._turn
        command = turn.sequencer == "command"
        steps = ("Challenge", "Take turns") if command else ("Initiative", "Take turns")
        furniture.draw_heading(
            ui, area, turn.sequencer, steps, {"start": 0, "activations": 1}.get(self._state.phase, -1)
        )
        rows = self._command_legend() if command else []
        furniture.draw_legend(ui, area, rows)
        floor = furniture.legend_places(area, 4)[0].y
        if not command:
            words = sequencer_lines()[turn.sequencer].text
            ui.paragraph(words, (area.x + 24, floor + 20), area.w - 48, 30, IVORY, align="centre", lines=6)
        stage = FRect(area.x + 18, (area.y + HEADING + floor - 310) / 2, area.w - 34, _STAGE)
        self._fleets(FRect(stage.x, stage.bottom + 6, stage.w, 104), command)
        if self._showing and isinstance(event := self._showing.entry.event, dice.ContestEvent):
            self._contest(stage, dice.contest(self._battle, event), self._showing.time)
        elif turn.fleet and self._state.phase == "activations":
            self._allowance(stage, beat)
        else:
            ui.image(icons.baton(ui.px(130)), (stage.centerx, stage.y + 72))
            if turn.holder and self._state.phase == "start":
                words = f"{cube_name(self._battle, turn.holder)} holds the initiative"
                ui.text(words, (stage.centerx, stage.bottom - 28), 36, IVORY, "title", anchor="center")

    def _allowance(self, stage: FRect, beat: Beat | None) -> None:
        ui, turn, colour = self._ui, self._turn, colour_of(self._battle, self._turn.fleet)
        event = beat.entry.event if beat else None
        used = turn.used + isinstance(event, t.UnitActivated)
        pitch = min(_PENNANT * 0.8, (stage.w - 30) / max(turn.allowance, 1))
        size, y = pitch / 0.8, stage.y + 18
        ui.box((stage.x + 12, y, stage.w - 24, _PENNANT + 2), DEEP, radius=6)
        ui.box((stage.x + 4, y - 7, stage.w - 8, 12), SPAR, INK, radius=6)
        for end in (stage.x - 2, stage.right - 18):
            ui.box((end, y - 11, 20, 20), BRASS, INK, radius=10)
        picture = icons.pennant(colour, ui.px(size))
        places = [
            Vector2(stage.centerx + ((turn.allowance - 1) / 2 - i) * pitch, y + size * 0.46)
            for i in range(turn.allowance)
        ]
        for index, place in enumerate(places):
            ui.image(icons.pennant("", ui.px(size)) if index < used else picture, place)
        words = f"{cube_name(self._battle, turn.fleet)}: {max(turn.allowance - used, 0)} left"
        if turn.sequencer == "alternate":
            words = f"{cube_name(self._battle, turn.fleet)}’s turn"
        ui.text(words, (stage.centerx, stage.bottom - 34), 52, ON_INK[colour], "title", anchor="center")
        if beat and places and isinstance(event, t.UnitActivated):
            way = furniture.arc(places[min(used, len(places)) - 1], self._ship_at(event.unit))
            furniture.fly(ui, picture, way, beat.time / beat.reveal, (size, _ON_SHIP))

    def _contest(self, stage: FRect, contest: dice.Contest, time: float) -> None:
        ui, tall = self._ui, stage.h / max(len(contest.bids), 2)
        for index, bid in enumerate(contest.bids):
            row, left = FRect(stage.x, stage.y + tall * index, stage.w, tall - 6), bid.settles - time
            colour = colour_of(self._battle, bid.fleet)
            won = contest.settled(time) and bid.fleet == contest.winner
            ui.box(row, SLATE, BRASS if won else None, radius=8, line=4)
            at = row.x + 48, row.centery
            dice.draw_die(ui, at, min(72, row.h), bid.die, left, (CUBE[colour], ON_CUBE[colour]))
            sums = [f"+ {amount} {why}" for amount, why in bid.added]
            for line, words in enumerate(sums):
                ui.text(words, (row.x + 98, row.centery + (line - (len(sums) - 1) / 2) * 32), 28, IVORY)
            total = "?" if left > 0 else str(bid.total)
            ui.text(
                total,
                (row.right - 50, row.centery),
                min(60, row.h),
                BRASS if won else IVORY,
                "bold",
                anchor="center",
            )

    def _fleets(self, room: FRect, command: bool) -> None:
        """Each with its Command, and the baton by the one that holds the initiative."""
        ui, fleets = self._ui, self._state.in_play
        across = math.ceil(len(fleets) / 2) or 1
        for index, fleet in enumerate(fleets):
            column, row = divmod(index, 2)
            cell = FRect(room.x + column * room.w / across, room.y + row * 52, room.w / across - 4, 48)
            draw_badge(ui, colour_of(self._battle, fleet), (cell.x + 32, cell.centery), 21)
            value = self._readout.fleets[fleet].command
            words = _standing(self._battle, fleet, value if command else None, brief=across > 1)
            colour = IVORY if fleet == self._turn.fleet else MIST
            ui.text(words, (cell.x + 66, cell.centery), 30, colour, "bold", width=cell.w - 116, least=20)
            if fleet == self._turn.holder:
                ui.image(icons.baton(ui.px(48)), (cell.right - 28, cell.centery))

    def _command_legend(self) -> list[LegendRow]:
        size, turn = self._ui.px(ICON), self._turn
        event = self._showing.entry.event if self._showing else None
        pennants = [icons.pennant(fleet.colour, size) for fleet in self._battle.fleets[:2]]
        own = icons.pennant(colour_of(self._battle, turn.fleet), size) if turn.fleet else pennants[0]
        challenging = isinstance(event, t.ChallengeRolled | t.ChallengeDeclined)
        swapping = isinstance(event, t.PlayerTurnStarted | t.PlayerTurnStopped)
        return [
            LegendRow(
                [own], "A pennant for each Command", "Each lets one unit act", bool(self._state.activation)
            ),
            LegendRow(pennants, "Then the enemy’s turn", "Swap until all have acted", swapping),
            LegendRow(
                [icons.baton(size)],
                "The baton goes first",
                "End a round: the enemy gets it",
                isinstance(event, t.InitiativeHeld),
            ),
            LegendRow(
                [icons.die(5, size)],
                "Challenge for the baton",
                f"Die + Command; holder gets +{self._readout.bonus}",
                challenging,
            ),
        ]


def _standing(battle: Battle, fleet: str, command: int | None, *, brief: bool) -> str:
    if command is None:
        return cube_name(battle, fleet)
    return str(command) if brief else f"{cube_name(battle, fleet)}: Command {command}"
