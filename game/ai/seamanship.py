"""Scoring many poses of one unit at once. Arrays are [pose, vessel of the unit]."""

import math
from functools import cached_property

import numpy as np

from game.ai.distances import paces
from game.ai.fan import Floats
from game.ai.goals import Purpose
from game.ai.obstacles import Obstacles, spine_distance
from game.ai.style import Style
from game.ai.survey import ONE_BETTER, Survey, loss
from game.ai.threat import arms_of, bow_dice, cells, threat_table
from game.ai.worth import SHAKEN_LOSS
from game.model.state import Vessel
from game.rules.gunnery import firer_modifiers, guns_of
from game.rules.sea_events import SEA_EVENTS
from game.rules.units import crippled

_ALONG = np.array([0.15, 0.35, 0.55, 0.8], np.float32)[:, None, None, None]
_FINELY = np.linspace(0.1, 0.8, 10, dtype=np.float32)[:, None, None, None]


class Seamanship(Obstacles):
    """A quick estimate of how good poses are for `mine`, which are vessels of one unit."""

    def __init__(self, survey: Survey, mine: list[Vessel], style: Style) -> None:
        super().__init__(survey, mine)
        self.style, lead = style, self.rows[0]
        self.foes = np.flatnonzero((survey.team != survey.team[lead]) & (self.away < 38 * survey.stretch))
        self.gunners = self.foes[self.foes < len(survey.vessels)]
        self.worth = float(survey.worth[self.rows].sum())
        numbers = self.battle.numbers
        self._reach = numbers.lob_range[1] if "lob" in self.ship.traits else numbers.shot_reach["round"]

    @cached_property
    def purpose(self) -> Purpose:
        return Purpose(self.survey, self.mine, self.style)

    @cached_property
    def _screened(self) -> np.ndarray:
        """For each row of the survey, whether it is a foe with land between it and this unit now."""
        screened = np.zeros(len(self.away), bool)
        if self.pilot.has_land and not self.ship.anchored:
            for row in self.foes[self.away[self.foes] < 24 * self.survey.stretch].tolist():
                screened[row] = self.survey.screened(self.rows[0], row)
        return screened

    def gunnery(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """What firing from each pose is worth."""
        survey = self.survey
        foes = self.foes[self.away[self.foes] < self._reach + self.ship.speed * 1.25 + 3]
        if not len(foes):
            return np.zeros(len(x), np.float32)
        hits = self.expected_hits(x, y, heading, foes)
        shaking = survey.ready[foes] * SHAKEN_LOSS * survey.power[foes] * 1.5
        values = loss(hits, survey.hull[foes], survey.worth[foes]) + shaking * np.minimum(hits, 0.85)
        total = values.max(-1).sum((0, 2))
        if "fireship" in self.ship.traits:
            total = np.maximum(total, self._blast(x, y))
        return np.asarray(total)

    def expected_hits(self, x: Floats, y: Floats, heading: Floats, foes: np.ndarray) -> Floats:
        """[battery, pose, vessel, foe], of round shot. Land and fog block its sight, but hulls do not."""
        survey, numbers, mortar = self.survey, self.battle.numbers, "lob" in self.ship.traits
        dx, dy = survey.x[foes] - x[..., None], survey.y[foes] - y[..., None]
        ux, uy, spine, rim = (
            np.sin(survey.heading[foes]),
            -np.cos(survey.heading[foes]),
            survey.spine[foes],
            survey.radius[foes],
        )
        lengthwise = dx * ux + dy * uy
        # Each target is tried at its nearest point and at both ends.
        along = np.empty((3, *dx.shape), np.float32)
        along[0], along[1], along[2] = np.minimum(np.maximum(-lengthwise, -spine), spine), spine, -spine
        px, py = dx + along * ux, dy + along * uy
        sin, cos = np.sin(heading)[..., None], np.cos(heading)[..., None]
        ahead, aside = px * sin - py * cos, px * cos + py * sin
        distance = np.hypot(px, py) - rim
        abeam = np.abs(ahead) - rim
        arcs = np.stack([-aside > abeam, aside > abeam, ahead + rim > np.abs(aside)])
        ranges = np.where(arcs, distance, np.float32(99)).min(1)

        limits, needed = zip(*numbers.range_bands, strict=True)
        needs = np.array((*needed, 6), np.float32)[np.searchsorted(np.array(limits, np.float32), ranges)]
        usable = ranges <= numbers.shot_reach["round"]
        raking = (
            lengthwise**2 >= (dx * dx + dy * dy) * math.cos(math.radians(numbers.rake_angle)) ** 2
        ) * survey.rakeable[foes]
        dice = self._dice() * (1 + 0.55 * raking) * self._in_sight(x, y, dx, dy, land=True)
        if mortar:
            needs[2], usable[2] = (
                numbers.lob_needs,
                (ranges[2] >= numbers.lob_range[0]) & (ranges[2] <= self._reach),
            )
            dice[2] = self._dice()[2] * self._in_sight(x, y, dx, dy, land=False)
        worse = [[sum(n for _, n in firer_modifiers(self.battle, self.state, v))] for v in self.mine]
        needs += np.array(worse, np.float32) - survey.rigged[foes] - survey.ready[foes]
        if numbers.gauge_angle:
            downwind = dx * survey.downwind[0] + dy * survey.downwind[1]
            leeward = downwind >= np.hypot(dx, dy) * math.cos(math.radians(numbers.gauge_angle))
            needs -= leeward & (ranges <= numbers.gauge_range)
        return np.asarray(dice * usable * (7 - np.minimum(np.maximum(needs, 2), 6)) / 6)

    def _dice(self) -> Floats:
        """[battery, 1, vessel, 1]"""
        sides = [guns_of(self.battle, vessel, "port") for vessel in self.mine]
        dice = np.array([sides, sides, [bow_dice(self.ship)] * len(sides)], np.float32)
        halved = np.array([crippled(self.ship, vessel.hull) for vessel in self.mine])
        return np.where(halved, np.ceil(dice / 2), dice)[:, None, :, None]

    def _in_sight(self, x: Floats, y: Floats, dx: Floats, dy: Floats, land: bool) -> np.ndarray | bool:
        clear: np.ndarray | bool = True
        near = 14 * self.survey.stretch
        if land and self.battle.land.distance(self.mine[0].pose.point, near) < near:
            # A thin spit could slip between a few samples.
            along, least = (_FINELY, 0.25) if self._screened.any() else (_ALONG, 0)
            points = x[..., None] + dx * along, y[..., None] + dy * along
            clear = np.asarray((self.pilot.read(self.pilot.shore, *points) > least).all(0))
        if "mistborn" not in self.ship.traits:
            for bank in self.state.hazards.values():
                if bank.kind == "fog":
                    bx, by, squared = bank.at[0] - x[..., None], bank.at[1] - y[..., None], dx * dx + dy * dy
                    part = np.minimum(np.maximum((bx * dx + by * dy) / (squared + 1e-6), 0), 0.9)
                    past = np.hypot(bx - dx * part, by - dy * part) > bank.radius
                    clear = clear & (past | (squared < (self.battle.numbers.fog_sight + 0.8) ** 2))
        return clear

    def _blast(self, x: Floats, y: Floats) -> Floats:
        survey, numbers = self.survey, self.battle.numbers
        caught = spine_distance(x[:, :1], y[:, :1], survey.x, survey.y, survey.heading, survey.spine)
        hits = (caught < numbers.blast_range + survey.radius) * np.float32(
            (numbers.blast_dice + 2) * (7 - numbers.blast_needs) / 6
        )
        sides = np.where(survey.team == survey.team[self.rows[0]], -1, survey.team >= 0)
        sides[self.rows] = 0
        return np.asarray((loss(hits, survey.hull, survey.worth) * sides).sum(-1) - 0.7 * self.worth)

    def position(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """What ending at each pose is worth, apart from this activation's fire."""
        style = self.style
        score = self.purpose.scores(x, y, heading)
        if self.battle.numbers.way:
            score -= style.offing * (
                self.obstruction(x, y, heading) + 2 * self.ship.points * self.cornered(x, y, heading)
            )
        if style.dread and self.state.hazards:
            score -= style.dread * self.dangers(x, y, heading)
        if style.caution and len(self.gunners):
            score -= style.caution * self.exposure(x, y, heading)
        if len(self.foes) and self.state.round < self.battle.rounds:
            score += style.ambition * self.prospects(x, y, heading)
        return score

    def exposure(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """The return fire that a pose adds: each enemy shoots at its best target, this one or another."""
        survey, foes, rows = self.survey, self.gunners, self.rows
        tables, starts = survey.tables
        dx, dy = x[..., None] - survey.x[foes], y[..., None] - survey.y[foes]
        hits = tables[cells(dx, dy, survey.heading[foes], heading[..., None], survey.stretch) + starts[foes]]
        hits = (
            hits * survey.power[foes] * (1 + ONE_BETTER * (survey.rigged[rows, None] + survey.gauge(dx, dy)))
        )
        hits *= 1 - 0.5 * (self._screened[foes] & ~survey.lobs[foes])
        here = loss(hits, survey.hull[rows, None], survey.worth[rows, None]).max(1)
        others = survey.harm[foes]
        others[:, rows] = 0
        elsewhere = others.max(1)
        added = np.maximum(here - elsewhere, 0) + 0.3 * np.minimum(here, elsewhere)
        total = (added * survey.imminence(self.style.later)[foes]).sum(-1)
        return np.asarray(self.worth * np.tanh(total / (self.worth + 1e-3)))

    def prospects(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """What its next activation could do from each pose, if the enemy stayed put."""
        survey, foes = self.survey, self.foes
        pace = 1.0 if "oared" in self.ship.traits else 0.8
        table = threat_table(
            arms_of(self.ship, self.battle.numbers), max(1, round(self.mine[0].speed * pace))
        )
        dx, dy = survey.x[foes] - x[..., None], survey.y[foes] - y[..., None]
        hits = table[cells(dx, dy, heading[..., None], survey.heading[foes], survey.stretch)] * (
            1.2 + ONE_BETTER * (survey.rigged[foes] + survey.gauge(dx, dy))
        )
        if "lob" not in self.ship.traits:
            hits *= 1 - 0.85 * self._screened[foes]
        best = (
            loss(hits * survey.power[self.rows, None], survey.hull[foes], survey.worth[foes]).max(-1).sum(1)
        )
        if "oared" in self.ship.traits:
            return np.asarray(best)
        return np.asarray(
            best * (0.6 + 0.4 * paces(self.battle, self.state, self.ship, np.degrees(heading[:, 0])))
        )

    def dangers(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """What the marked dangers would cost at each pose."""
        total = np.zeros(len(x), np.float32)
        for hazard in self.state.hazards.values():
            for i, (vessel, row) in enumerate(zip(self.mine, self.rows, strict=True)):
                area, hits = SEA_EVENTS[hazard.kind].danger(self.battle, self.state, hazard, vessel)
                if not hits or hazard.due > self.battle.rounds:
                    continue
                length = math.dist(area[:2], area[2:4])
                if length:
                    lane = np.float32(math.atan2(area.bx - area.ax, area.ay - area.by))
                    away = (
                        spine_distance(x[:, i], y[:, i], *area.centre, np.asarray(lane), length / 2)
                        - self.spine * 0.7
                    )
                else:
                    away = spine_distance(x[:, i], y[:, i], area.ax, area.ay, heading[:, i], self.spine)
                # What is due next round may be dodged then, unless a special cube comes first.
                weight = 1.0 if hazard.due <= self.state.round else 0.45
                cost = float(self.survey.worth[row]) * math.tanh(hits / vessel.hull)
                total += (away < area.radius + self.radius) * np.float32(weight * cost)
        return total
