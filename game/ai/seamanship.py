"""Scoring many poses of one unit at once. Arrays are [vessel of the unit, pose]."""

import math
from functools import cached_property

import numpy as np

from game.ai.distances import paces
from game.ai.fan import Floats
from game.ai.goals import Purpose
from game.ai.obstacles import Obstacles, spine_distance, summed
from game.ai.style import Style
from game.ai.survey import ONE_BETTER, Survey, loss
from game.ai.threat import bow_dice, cells, threat_table
from game.ai.worth import SHAKEN_LOSS
from game.geometry.capsule import Capsule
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
        self.style = style
        self.foes = (~self.friends & (self.away < 38 * survey.stretch)).nonzero()[0]
        self.gunners = self.foes[self.foes < len(survey.vessels)]
        self.worth = float(survey.worth[self.rows].sum())
        numbers = self.battle.numbers
        self._reach = numbers.lob_range[1] if "lob" in self.ship.traits else numbers.shot_reach["round"]
        self.purpose = Purpose(survey, mine, style)
        # The survey's columns, each as [foe, 1, 1]; and hull, worth, team, power and rigging as [vessel, 1].
        self._foes = survey.columns.take(self.foes, 1)[..., None, None]
        self._ours = survey.columns[5:10].take(self.rows, 1)[..., None]

    @cached_property
    def _screened(self) -> np.ndarray:
        """For each row of the survey, whether it is a foe with land between it and this unit now."""
        screened = np.zeros(len(self.away), bool)
        if self.pilot.has_land and not self.ship.anchored:
            for row in self.foes[self.away[self.foes] < 24 * self.survey.stretch].tolist():
                screened[row] = self.survey.screened(self.rows.item(0), row)
        return screened

    def gunnery(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """What firing from each pose is worth."""
        survey = self.survey
        foes = self.foes[self.away[self.foes] < self._reach + self.ship.speed * 1.25 + 3]
        if not len(foes):
            return np.zeros(x.shape[1], np.float32)
        hits = self.expected_hits(x, y, heading, foes)
        hull, worth, _, power = survey.columns[5:9].take(foes, 1)[..., None, None]
        shaking = survey.ready[foes, None, None] * SHAKEN_LOSS * power * 1.5
        values = loss(hits, hull, worth) + shaking * np.minimum(hits, 0.85)
        total = values.max(1).transpose(0, 2, 1).copy().sum((0, 2))
        if "fireship" in self.ship.traits:
            total = np.maximum(total, self._blast(x, y))
        return np.asarray(total)

    def expected_hits(self, x: Floats, y: Floats, heading: Floats, foes: np.ndarray) -> Floats:
        """[battery, foe, vessel, pose], of round shot. Land and fog block its sight, but hulls do not."""
        survey, numbers, mortar = self.survey, self.battle.numbers, "lob" in self.ship.traits
        columns = survey.columns.take(foes, 1)[..., None, None]
        at_x, at_y, facing, spine, rim = columns[:5]
        rigged, rakeable = columns[9:11]
        dx, dy, ux, uy = at_x - x, at_y - y, np.sin(facing), -np.cos(facing)
        lengthwise = dx * ux + dy * uy
        # Each target is tried at its nearest point and at both ends.
        along = np.empty((3, *dx.shape), np.float32)
        along[0], along[1], along[2] = np.minimum(np.maximum(-lengthwise, -spine), spine), spine, -spine
        px, py = dx + along * ux, dy + along * uy
        sin, cos = np.sin(heading), np.cos(heading)
        ahead, aside = px * sin - py * cos, px * cos + py * sin
        distance = np.hypot(px, py) - rim
        abeam = np.abs(ahead) - rim
        arcs = np.array([-aside > abeam, aside > abeam, ahead + rim > np.abs(aside)])
        ranges = np.where(arcs, distance, np.float32(99)).min(1)

        needs = np.full(ranges.shape, 6, np.float32)
        for limit, needed in reversed(numbers.range_bands):
            needs[ranges <= limit] = needed
        usable = ranges <= numbers.shot_reach["round"]
        raking = (
            lengthwise**2 >= (dx * dx + dy * dy) * math.cos(math.radians(numbers.rake_angle)) ** 2
        ) * rakeable
        dice = self._dice() * (1 + 0.55 * raking) * self._in_sight(x, y, dx, dy, land=True)
        if mortar:
            needs[2], usable[2] = (
                numbers.lob_needs,
                (ranges[2] >= numbers.lob_range[0]) & (ranges[2] <= self._reach),
            )
            dice[2] = self._dice()[2] * self._in_sight(x, y, dx, dy, land=False)
        worse = [[sum(n for _, n in firer_modifiers(self.battle, self.state, v))] for v in self.mine]
        needs += np.array(worse, np.float32) - rigged - survey.ready[foes, None, None]
        if numbers.gauge_angle:
            downwind = dx * survey.downwind[0] + dy * survey.downwind[1]
            leeward = downwind >= np.hypot(dx, dy) * math.cos(math.radians(numbers.gauge_angle))
            needs -= leeward & (ranges <= numbers.gauge_range)
        return np.asarray(dice * usable * (7 - np.minimum(np.maximum(needs, 2), 6)) / 6)

    def _dice(self) -> Floats:
        """[battery, 1, vessel, 1]"""
        dice = []
        for vessel in self.mine:
            side, bow = guns_of(self.battle, vessel, "port"), bow_dice(self.ship)
            if crippled(self.ship, vessel.hull):
                side, bow = math.ceil(side / 2), math.ceil(bow / 2)
            dice.append((side, side, bow))
        return np.array(dice, np.float32).T[:, None, :, None]

    def _in_sight(self, x: Floats, y: Floats, dx: Floats, dy: Floats, land: bool) -> np.ndarray | bool:
        clear: np.ndarray | bool = True
        near = 14 * self.survey.stretch
        if land and self.battle.land.distance(self.mine[0].pose.point, near) < near:
            # A thin spit could slip between a few samples.
            along, least = (_FINELY, 0.25) if self._screened.any() else (_ALONG, 0)
            points = x + dx * along, y + dy * along
            clear = np.asarray((self.pilot.read(self.pilot.shore, *points) > least).all(0))
        if "mistborn" not in self.ship.traits:
            for bank in self.state.hazards.values():
                if bank.kind == "fog":
                    bx, by, squared = bank.at[0] - x, bank.at[1] - y, dx * dx + dy * dy
                    part = np.minimum(np.maximum((bx * dx + by * dy) / (squared + 1e-6), 0), 0.9)
                    past = np.hypot(bx - dx * part, by - dy * part) > bank.radius
                    clear = clear & (past | (squared < (self.battle.numbers.fog_sight + 0.8) ** 2))
        return clear

    def _blast(self, x: Floats, y: Floats) -> Floats:
        survey, numbers = self.survey, self.battle.numbers
        caught = spine_distance(
            x[0, :, None], y[0, :, None], survey.x, survey.y, survey.heading, survey.spine
        )
        hits = (caught < numbers.blast_range + survey.radius) * np.float32(
            (numbers.blast_dice + 2) * (7 - numbers.blast_needs) / 6
        )
        sides = np.where(self.friends, -1, survey.team >= 0)
        sides[self.rows] = 0
        return np.asarray((loss(hits, survey.hull, survey.worth) * sides).sum(-1) - 0.7 * self.worth)

    def position(self, x: Floats, y: Floats, heading: Floats, wanted: np.ndarray | None = None) -> Floats:
        """What ending at each pose is worth, apart from this activation's fire; or at those `wanted`."""
        style = self.style
        # These two depend on all the poses together.
        score = self.purpose.scores(x, y, heading)
        near_shore = self.near_shore(x, y)
        if wanted is not None:
            score, x, y, heading = (
                score[wanted],
                x.take(wanted, 1),
                y.take(wanted, 1),
                heading.take(wanted, 1),
            )
        if self.battle.numbers.way:
            cornered = 2 * self.ship.points * self.cornered(x, y, heading) if near_shore else 0
            score -= style.offing * (self.obstruction(x, y, heading) + cornered)
        if style.dread and self.state.hazards:
            score -= style.dread * self.dangers(x, y, heading)
        if not len(self.foes):
            return score
        dx, dy = self._foes[0] - x, self._foes[1] - y
        ours, theirs = self.survey.gauges(dx, dy)
        if style.caution and len(self.gunners):
            score -= style.caution * self._exposure(dx, dy, heading, theirs)
        if style.ambition and self.state.round < self.battle.rounds:
            score += style.ambition * self._prospects(dx, dy, heading, ours)
        return score

    @cached_property
    def _replies(self) -> tuple[np.ndarray, ...]:
        """Of each enemy vessel: where its table starts, its strength, its best other harm, and how soon."""
        survey, foes = self.survey, self.gunners
        others = survey.harm.take(foes, 0)
        others[:, self.rows] = 0
        return (
            survey.starts[0, foes, None, None],
            np.where(self._screened & (survey.lobs == 0), survey.power / 2, survey.power)[foes, None, None],
            others.max(1)[:, None],
            survey.imminence(self.style.later)[foes, None],
        )

    def _exposure(self, dx: Floats, dy: Floats, heading: Floats, gauge: Floats | float) -> Floats:
        """The return fire that a pose adds: each enemy shoots at its best target, this one or another."""
        starts, power, elsewhere, imminence = self._replies
        hull, worth, rigged = self._ours[0], self._ours[1], self._ours[4]
        # Monsters come last among the foes, and have no guns.
        n = len(self.gunners)
        places = cells(-dx[:n], -dy[:n], self._foes[2][:n], heading, self.survey.stretch) + starts
        gauge = gauge[:n] if isinstance(gauge, np.ndarray) else gauge
        hits = self.survey.ledger.tables().take(places) * power * (1 + ONE_BETTER * (rigged + gauge))
        here = loss(hits, hull, worth).max(1)
        added = np.maximum(here - elsewhere, 0) + 0.3 * np.minimum(here, elsewhere)
        return np.asarray(self.worth * np.tanh(summed(added * imminence) / (self.worth + 1e-3)))

    def _prospects(self, dx: Floats, dy: Floats, heading: Floats, gauge: Floats | float) -> Floats:
        """What its next activation could do from each pose, if the enemy stayed put."""
        survey, lead, oared = self.survey, self.mine[0], "oared" in self.ship.traits
        facing, hull, worth, rigged = self._foes[2], self._foes[5], self._foes[6], self._foes[9]
        table = threat_table(
            survey.ledger.arms(self.battle, lead), max(1, round(lead.speed * (1.0 if oared else 0.8)))
        )
        hits = table.take(cells(dx, dy, heading, facing, survey.stretch)) * (
            1.2 + ONE_BETTER * (rigged + gauge)
        )
        if "lob" not in self.ship.traits and self._screened.any():
            hits *= 1 - 0.85 * self._screened[self.foes, None, None]
        best = summed(loss(np.asarray(hits * self._ours[3]), hull, worth).max(0))
        if oared:
            return best
        return best * (0.6 + 0.4 * paces(self.battle, self.state, self.ship, np.degrees(heading[0])))

    def dangers(self, x: Floats, y: Floats, heading: Floats) -> Floats:
        """What the marked dangers would cost at each pose."""
        total = np.zeros(x.shape[1], np.float32)
        for hazard in self.state.hazards.values():
            if hazard.due > self.battle.rounds:
                continue
            struck = None
            for i, vessel in enumerate(self.mine):
                area, hits = SEA_EVENTS[hazard.kind].danger(self.battle, self.state, hazard, vessel)
                if not hits:
                    continue
                # A hazard strikes the same water for all.
                struck = self._struck(area, x, y, heading) if struck is None else struck
                # What is due next round may be dodged then, unless a special cube comes first.
                weight = 1.0 if hazard.due <= self.state.round else 0.45
                cost = self.survey.worth.item(self.rows[i]) * math.tanh(hits / vessel.hull)
                total += struck[i] * np.float32(weight * cost)
        return total

    def _struck(self, area: Capsule, x: Floats, y: Floats, heading: Floats) -> np.ndarray:
        if length := math.dist(area[:2], area[2:4]):
            lane = np.float32(math.atan2(area.bx - area.ax, area.ay - area.by))
            away = spine_distance(x, y, *area.centre, np.asarray(lane), length / 2) - self.spine * 0.7
        else:
            away = spine_distance(x, y, area.ax, area.ay, heading, self.spine)
        return away < area.radius + self.radius
