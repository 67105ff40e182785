"""What a unit stands to lose where it lies: if every enemy that can goes for it, and to hazards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from game.engine.danger.threats import Threat, enemies_of, ready_enemies, targets_of, threat, urgency
from game.engine.losses import LossOdds
from game.geometry.capsule import distance_to, gap
from game.model.battle import Battle
from game.model.state import Hazard, State
from game.rules.movement import Passage
from game.rules.sea_events import SEA_EVENTS, marked_area
from game.rules.units import vessels_of

#: Threats as they are found. Between them is a None for each of the search's `Steps`.
Findings = Iterator[Threat | None]


def threats_to(battle: Battle, state: State, unit: str, enemies: Iterable[str] | None = None) -> Findings:
    """To each vessel of a unit; by default, from every enemy."""
    for enemy in enemies_of(battle, state, battle.units[unit].fleet) if enemies is None else enemies:
        yield from _search(battle, state, enemy, [vessel.id for vessel in vessels_of(battle, state, unit)])


def threats_by(battle: Battle, state: State, unit: str) -> Findings:
    return _search(battle, state, unit, targets_of(battle, state, unit))


def _search(battle: Battle, state: State, unit: str, targets: Iterable[str]) -> Findings:
    for target in targets:
        if found := (yield from threat(battle, state, unit, target)):
            yield found


@dataclass(frozen=True, slots=True)
class Risk:
    """One threat from each enemy, the worst first. `sink` is the chance for the vessel in most danger."""

    threats: tuple[Threat, ...]
    expected: float
    sink: float


def risk_of(found: Sequence[Threat]) -> Risk:
    """Against a squadron, each enemy takes the vessel on which least of its fire would be wasted."""
    losses = {each.target: LossOdds((1.0,), each.losses.most) for each in found}

    def gain(each: Threat) -> float:
        return losses[each.target].plus([each.losses.chances]).expected - losses[each.target].expected

    chosen = []
    for enemy in dict.fromkeys(each.unit for each in sorted(found, key=urgency)):
        chosen.append(worst := max((each for each in found if each.unit == enemy), key=gain))
        losses[worst.target] = losses[worst.target].plus([worst.losses.chances])
    totals = losses.values()
    sink = max((each.total for each in totals), default=0)
    return Risk(tuple(chosen), sum(each.expected for each in totals), sink)


def capture_of(found: Sequence[Threat]) -> float:
    """The chance of losing a vessel to boarders in this round, for the one in most danger."""
    safe: dict[str, float] = {}
    for each in found:
        if each.ready or each.alongside:
            safe[each.target] = safe.get(each.target, 1) * (1 - each.capture)
    return 1 - min(safe.values(), default=1)


def closing_on(battle: Battle, state: State, unit: str) -> list[str]:
    """Enemies yet to act that two moves would bring within middle range, were nothing in the way.

    Their threats are for this round. What they can do in the next depends on where they go first.
    """
    ours, close = vessels_of(battle, state, unit), battle.numbers.gun_bands[:2][-1][0]
    return [
        enemy
        for enemy in ready_enemies(battle, state, battle.units[unit].fleet)
        if state.round < battle.rounds
        and any(
            distance_to(battle.hull(own.id, own.pose), *theirs.pose.point) <= 2 * theirs.speed + close
            for theirs in vessels_of(battle, state, enemy)
            for own in ours
        )
    ]


def endangers(battle: Battle, state: State, hazard: Hazard, passage: Passage) -> bool:
    """Whether a hazard has marked the water where a passage ends, or would follow the vessel there."""
    area, hits = SEA_EVENTS[hazard.kind].danger(battle, state, hazard, state.vessels[passage.vessel])
    if not hazard.quarry:
        area, hits = marked_area(battle, state, hazard), battle.numbers.events[hazard.kind].dice
    return hits > 0 and gap(area, battle.hull(passage.vessel, passage.end)) <= 0
