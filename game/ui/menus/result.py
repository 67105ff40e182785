"""Who won and why, how the battle went, and how lucky each side was."""

from functools import partial

from pygame import FRect

from game.match.medals import new_medal
from game.model.record import Record
from game.model.ships import Fleet
from game.story.reckoning import reckon
from game.story.statistics import Tally, summarise
from game.story.telling import team_name
from game.ui.art import icons
from game.ui.art.palette import BRASS, INK, IVORY, MIST, ON_INK, ON_PAPER, SEPIA, SLATE
from game.ui.art.ships import portrait
from game.ui.art.text import Role
from game.ui.menus.charts import losses_chart, luck_gauge
from game.ui.menus.medal import medal
from game.ui.pages.page import BAR, Page, fleet_name, rule_line
from game.ui.shell.app import App
from game.ui.widgets.canvas import columns
from game.ui.widgets.ui import SCROLL_MARGIN, Ui

_LUCK_ROW, _SCORE_ROW = 58, 25


class ResultScreen(Page):
    # Nothing has the focus at first: a key still being pressed for the battle must not leave its result.
    keeps_focus = False

    def __init__(self, app: App, record: Record) -> None:
        super().__init__(app)
        self.record = record
        self.battle = record.battle
        self.summary = summarise(record.battle, record.opening, record.events)
        self.reckoning = reckon(record)
        result = record.state.result
        self.winners = [self.battle.fleet(fleet) for fleet in result.winners] if result else []
        self.medal = new_medal(record)
        app.sound.play("victory" if self.winners else "bell")

    def draw(self, ui: Ui) -> None:
        note = f"{self.battle.name}, round {self.record.state.round} of {self.battle.rounds}"
        body = self.frame(ui, "The battle is over", note)
        ui.paper(body, framed=True)
        banner = FRect(body.x, body.y, body.w, min(170, body.h * 0.22))
        self._banner(ui, banner)
        ui.dark = False
        rest = FRect(body.x + 28, banner.bottom + 12, body.w - 56, body.bottom - banner.bottom - 24)
        left = FRect(rest.x, rest.y, rest.w * 0.6, rest.h)
        right = FRect(left.right + 36, rest.y, rest.w - left.w - 36, rest.h)
        # The parts, under the fleets' names and over their totals and their losses.
        score = min(_SCORE_ROW * (len(self.reckoning.parts) + 3) + 58, rest.h - _LUCK_ROW - 56)
        self._breakdown(ui, FRect(left.x, left.y, left.w, score))
        self._luck(ui, FRect(left.x, left.y + score, left.w, left.h - score))
        y = ui.heading("Losses", right.topleft, right.w, "points sunk or taken, by round")
        chart = FRect(right.x, y, right.w, rest.h * 0.46 - 46)
        losses_chart(ui, chart, self.battle.fleets, self.reckoning.lost, self.reckoning.withdraws_at)
        self._moments(ui, FRect(right.x, chart.bottom + 4, right.w, right.bottom - chart.bottom - 4))
        self.back(ui, label="Leave")
        again = "The same fleets and seats, with new cubes and dice."
        self.action(ui, "rematch", "Rematch", self._rematch, key="R", tip=again, style="primary")
        if len(set(self.record.seats)) > 1:
            self.action(
                ui,
                "swap",
                "Swap sides",
                partial(self._rematch, 1),
                key="S",
                tip="A rematch from the next seat.",
            )
        self.action(ui, "watch", "Watch the replay", partial(self.app.navigator.watch, self.record), key="W")
        if not self.app.locked:
            export, tip = partial(self.app.navigator.export, self.record), "A report, a picture or a clip."
            self.action(ui, "export", "Export", export, key="E", tip=tip)
        if self.medal:
            at = ui.image(medal(self.medal, ui.px(48)), (190, ui.rect.bottom - BAR / 2 + 2), "midleft")
            line, room = f"New medal: {self.medal} beaten", self.actions_end - at.right - 8
            ui.text(line, (at.right + 8, at.centery), 24, BRASS, "title", width=room, least=16)

    def _rematch(self, shift: int = 0) -> None:
        seats, referee = self.record.seats, self.record.referee
        self.app.navigator.start(self.battle, seats[shift:] + seats[:shift], referee=referee, briefed=True)

    def _banner(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect)
        x = self._flagships(ui, rect) + 16 if self.winners else rect.x + 28
        totals = self.battle.by_team(self.summary.scores)
        teams = sorted(totals, key=lambda team: -totals[team])
        wide = 128 if len(teams) < 4 else 116
        scores = FRect(rect.right - 16 - wide * len(teams), rect.y, wide * len(teams), rect.h)
        room = scores.x - x - 20
        ui.text(self.summary.headline, (x, rect.centery - 24), 48, BRASS, "title", width=room, least=26)
        ui.paragraph(self.summary.reason, (x, rect.centery + 8), room, 18, IVORY, lines=2)
        for team, cell in zip(teams, columns(scores, len(teams), 0), strict=True):
            self._score(ui, cell, team, totals[team])

    def _flagships(self, ui: Ui, rect: FRect) -> float:
        """The winners', in echelon. Returns the x after them."""
        share, right = 1 if len(self.winners) == 1 else 0.7, rect.x
        frame = ui.px(rect.h * 1.5 * share), ui.px((rect.h - 12) * share)
        for index, fleet in enumerate(self.winners):
            flagship = max((unit.ship for unit in fleet.units), key=lambda ship: ship.points)
            down = (index - (len(self.winners) - 1) / 2) * rect.h * 0.7 / len(self.winners)
            at = rect.x + 20 + index * rect.h * 0.2, rect.centery + down
            right = max(right, ui.image(portrait(flagship, fleet.colour, frame), at, "midleft").right)
        return right

    def _score(self, ui: Ui, cell: FRect, team: tuple[str, ...], points: int) -> None:
        fleets = [self.battle.fleet(fleet) for fleet in team]
        x, y = cell.centerx, cell.centery - 9 * (len(team) - 1)
        ui.box((cell.x, cell.centery - 42, 1, 84), SLATE)
        ui.text(
            str(points),
            (x, y + 3),
            32,
            IVORY if team[1:] else ON_INK[fleets[0].colour],
            "bold",
            anchor="center",
        )
        for index, fleet in enumerate(fleets):
            ui.image(icons.cube(fleet.colour, ui.px(28)), (x + 30 * (index - (len(team) - 1) / 2), y - 32))
            ui.text(
                self.battle.name_of(fleet.id),
                (x, y + 34 + 18 * index),
                16,
                MIST,
                anchor="center",
                width=cell.w - 10,
            )
        shares = " + ".join(str(self.summary.scores.get(fleet, 0)) for fleet in team)
        ui.hotspot(f"score.{team[0]}", cell, tip=f"{team_name(self.battle, team)} scored {shares} points.")

    def _breakdown(self, ui: Ui, rect: FRect) -> None:
        y = ui.heading("Score", rect.topleft, rect.w, "where the points came from")
        reckoning = self.reckoning
        fleets = [self.battle.fleet(fleet) for team in self.battle.teams for fleet in team]
        rows = [
            *(
                (part.name, {key: str(n or "–") for key, n in part.points.items()})
                for part in reckoning.parts
            ),
            ("Total", {key: str(total) for key, total in reckoning.totals.items()}),
            ("At the end", reckoning.fates),
        ]
        view = (rect.x - 4, y - 8, rect.w + SCROLL_MARGIN, rect.bottom - y + 6)
        with ui.scroll("score", view, _SCORE_ROW * (len(rows) + 1)) as area:
            wide = min(130, area.w * 0.62 / len(fleets))
            left, y = area.right - wide * len(fleets), area.y + _SCORE_ROW / 2
            middles = {fleet.id: left + wide * (index + 0.5) for index, fleet in enumerate(fleets)}
            for fleet in fleets:
                name = ui.text(
                    fleet.colour.title(), (middles[fleet.id] + 12, y), 16, role="bold", anchor="center"
                )
                ui.image(icons.cube(fleet.colour, ui.px(22)), (name.left - 14, y))
            for index, (title, cells) in enumerate(rows):
                y += _SCORE_ROW
                total, note = index == len(rows) - 2, index == len(rows) - 1
                if total:
                    ui.box((area.x, y - _SCORE_ROW / 2, area.w, 1), SEPIA)
                role: Role = "bold" if total else "body"
                size, colour = (16, SEPIA) if note else (18, INK)
                ui.text(title, (area.x, y), size, colour, role, width=left - area.x, least=14)
                for key, x in middles.items():
                    ui.text(cells[key], (x, y), size, colour, role, anchor="center")

    def _luck(self, ui: Ui, rect: FRect) -> None:
        y = ui.heading("Luck", rect.topleft, rect.w, "what came, against what was to be expected")
        view = (rect.x - 4, y - 6, rect.w + SCROLL_MARGIN, rect.bottom - y + 6)
        bag = any(luck.cubes.expected for luck in self.summary.luck.values())
        with ui.scroll("luck", view, _LUCK_ROW * len(self.battle.fleets)) as area:
            for index, fleet in enumerate(self.battle.fleets):
                row = FRect(area.x, area.y + index * _LUCK_ROW, area.w, _LUCK_ROW)
                fleet_name(ui, self.battle.name_of(fleet.id), fleet.colour, row.midleft, row.w * 0.22)
                luck = self.summary.luck[fleet.id]
                cells = columns((row.x + row.w * 0.23, row.y, row.w * 0.77, row.h), 1 + bag, 20)
                if bag:
                    self._tally(ui, cells[0], fleet, luck.cubes, "own cubes", "No cubes drawn")
                self._tally(ui, cells[-1], fleet, luck.hits, "hits", "No dice rolled")

    def _tally(self, ui: Ui, cell: FRect, fleet: Fleet, tally: Tally, what: str, nothing: str) -> None:
        if not tally.expected:
            ui.text(nothing, cell.midleft, 16, SEPIA)
            return
        got = ui.text(f"{tally.got:g} {what}", (cell.x, cell.y + 16), 18, role="bold")
        ui.text(
            f"{tally.expected:.1f} expected",
            (got.right + 8, cell.y + 17),
            16,
            SEPIA,
            width=cell.w - got.w - 8,
        )
        luck_gauge(ui, FRect(cell.x + 4, cell.y + 32, cell.w * 0.32, 16), tally, ON_PAPER[fleet.colour])
        ui.text(
            tally.verdict, (cell.x + cell.w * 0.32 + 18, cell.y + 40), 16, SEPIA, width=cell.w * 0.68 - 18
        )

    def _moments(self, ui: Ui, rect: FRect) -> None:
        moments = self.summary.turning_points
        y = ui.heading("Turning points", rect.topleft, rect.w, "choose one to watch it" if moments else "")
        if not moments:
            ui.paragraph("Neither side struck a telling blow.", (rect.x, y + 6), rect.w, colour=SEPIA)
        view = FRect(rect.x - 10, y - 4, rect.w + 30, rect.bottom - y + 4)
        width = view.w - SCROLL_MARGIN - 76
        heights = [ui.height(moment.text, width) + 36 for moment in moments]
        with ui.scroll("moments", view, sum(heights)) as area:
            y = area.y
            for index, (moment, height) in enumerate(zip(moments, heights, strict=True)):
                row = FRect(area.x, y, area.w, height - 3)
                ui.row(f"moment.{index}", row, partial(self.app.navigator.watch, self.record, moment.index))
                colour = self.battle.fleet(moment.fleet).colour if moment.fleet else "special"
                ui.image(icons.cube(colour, ui.px(28)), (row.x + 22, row.centery))
                ui.text(f"Round {moment.round}", (row.x + 46, row.y + 17), 16, SEPIA)
                ui.paragraph(moment.text, (row.x + 46, row.y + 28), width)
                ui.arrow((row.right - 14, row.centery), "right", SEPIA, 7)
                y += height
                rule_line(ui, row.x + 6, y - 2, row.w - 12)
