"""What the others, and the sea, have done since a fleet last decided, in a few sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from game.model import events as e
from game.model.battle import Battle
from game.model.state import State
from game.model.turn_events import ChallengeRolled
from game.story.decided import PastEvent, last_decided
from game.story.ship_telling import half_hull, name
from game.story.words import capitalised, compass, counted, hazard_name, listed, sentence, spelt

LETTERS = 200
_MORE = "More in the log."
_TOLLS = {"fire": "a fire", "leak": "a leak", "reef": "a reef", "referee": "the referee"}


@dataclass(slots=True)
class _Blow:
    """All that one unit or hazard did to another. A toll, such as a fire, has its words as `by`."""

    by: str
    target: str
    verbs: list[str] = field(default_factory=list)
    cost: Counter[str] = field(default_factory=Counter)
    #: Fires and leaks.
    started: list[str] = field(default_factory=list)
    shifted: bool = False
    #: The boarders' own crew.
    paid: int = 0
    #: Each vessel lost to it, with its fate.
    lost: dict[str, str] = field(default_factory=dict)


class _Tally:
    def __init__(self, battle: Battle, fleet: str) -> None:
        self.battle, self.fleet = battle, fleet
        self.blows: dict[tuple[str, str], _Blow] = {}
        self.departures: list[str] = []
        self.news: dict[str, str] = {}
        self.points: Counter[str] = Counter()
        self.sailed: dict[str, None] = {}
        #: The unit or hazard whose doing the next damage is.
        self._by = ""

    def _blow(self, state: State, subject: str, verb: str = "") -> _Blow:
        target = state.vessels[subject].unit if subject in state.vessels else subject
        blow = _Blow(self._by, target)
        actor = self.battle.units.get(self._by)
        if actor is None or actor.fleet != self.fleet:  # a fleet has seen its own blows land
            blow = self.blows.setdefault((self._by, target), blow)
        if verb and verb not in blow.verbs:
            blow.verbs.append(verb)
        return blow

    def add(self, state: State, event: e.Event) -> None:
        self._attack(state, event)
        self._harm(state, event)
        self._other(state, event)

    def _attack(self, state: State, event: e.Event) -> None:
        match event:
            case e.VolleyFired():
                self._by, raking = event.unit, "raking" in dict(event.dice_modifiers)
                self._blow(state, event.target, "missed" if not event.hits else "raked" if raking else "hit")
            case e.FireshipIgnited():
                self._by = event.unit
            case e.BoardingFought():
                self._by = state.vessels[event.vessel].unit
                self._blow(state, event.target, "boarded")
            case e.VesselStruck(cause="reef"):
                self._by = _TOLLS["reef"]
            case e.VesselStruck():
                striker = state.vessels.get(event.source)
                self._by = striker.unit if striker else event.source
                verb = {"ram": "rammed", "blast": "burnt"}.get(event.cause, "struck")
                self._blow(state, event.vessel, verb if event.hits or event.cause == "ram" else "missed")
            case e.HazardActed():
                self._by = event.hazard.id

    def _harm(self, state: State, event: e.Event) -> None:
        match event:
            case e.HullDamaged():
                self._by = _TOLLS.get(event.cause, self._by)
                if halved := half_hull(self.battle, state, event):
                    self.news[event.vessel] = halved
                if not (event.cause == "reef" and state.vessels[event.vessel].fleet == self.fleet):
                    self._blow(state, event.vessel).cost["hull"] += event.amount
            case e.MonsterWounded():
                self._blow(state, event.monster).cost["hull"] += event.amount
            case e.RiggingDamaged():
                self._blow(state, event.vessel).cost["speed"] += round(event.amount)
            case e.CrewLost(cause="boarding") if state.vessels[event.vessel].unit == self._by:
                self._blow(state, state.fought[-1][1]).paid += event.amount
            case e.CrewLost():
                self._blow(state, event.vessel).cost["crew"] += event.amount
            case e.ConditionGained(condition="fire" | "leak"):
                self._blow(state, event.vessel).started.append(_TOLLS[event.condition])
            case e.VesselLost(fate="sunk" | "taken"):
                self._blow(state, event.vessel).lost[event.vessel] = event.fate
                self.news.pop(event.vessel, None)
            case e.HazardLeft(why="slain"):
                self._blow(state, event.hazard).lost[event.hazard] = "slain"

    def _other(self, state: State, event: e.Event) -> None:
        name_of = self.battle.name_of
        match event:
            case e.VesselMoved() | e.VesselCarried() if self.battle.units[event.unit].fleet != self.fleet:
                self.sailed[event.unit] = None
            case e.PointsScored():
                self.points[event.fleet] += event.points
            case e.FleetWithdrew():
                self.departures.append(
                    f"{name_of(event.fleet)} {'conceded' if event.conceded else 'withdrew'}."
                )
            case e.VesselLost(fate="escaped"):
                self.departures.append(f"{name_of(event.vessel)} got away.")
            case e.UnitArrived():
                self.news[event.unit] = f"{name_of(event.unit)} arrived."
            case ChallengeRolled(won=True):
                self.news["challenge"] = f"{name_of(event.challenger)} seized the initiative."
            case e.WindChanged():
                self.news["wind"] = f"The wind is now from the {compass(event.wind_from)}."
            case e.WeatherChanged():
                fair = event.weather == "fair"
                self.news["weather"] = "The weather cleared." if fair else f"A {event.weather} set in."
            case e.HazardMarked() if event.hazard.id not in state.hazards:
                kind = event.hazard.kind
                here = {"fog": "Fog rolled in.", "st_elmos_fire": "St Elmo's fire appeared."}
                self.news[kind] = here.get(kind, f"{sentence(hazard_name(kind))} is coming.")
            case e.VesselShifted() if ":" in event.source:
                self._by = event.source
                self._blow(state, event.vessel).shifted = True


def recap(battle: Battle, past: Sequence[PastEvent], fleet: str) -> str:
    """At most `LETTERS` long, the gravest first; empty if nothing has happened.

    `past` is the battle so far, of which only the part since the fleet's last decision is read.
    """
    tally = _Tally(battle, fleet)
    for index in range(last_decided(battle, past, fleet), len(past)):
        tally.add(past[index].before, past[index].event)

    def gravity(blow: _Blow) -> tuple[bool, int]:
        unit = battle.units.get(blow.target)
        return unit is None or unit.fleet != fleet, -blow.cost.total()

    blows = sorted(tally.blows.values(), key=gravity)
    # What a ship suffered no longer matters once she is gone.
    gone = {subject for blow in blows for subject in blow.lost}
    rest = [blow for blow in blows if not blow.lost and blow.target not in gone]
    first = [*_losses(battle, blows), *tally.departures]
    scored = [f"{battle.name_of(who)} scored {counted(n, 'point')}" for who, n in tally.points.items()]
    points = [f"{listed(scored)}."] if scored else []
    idle = [unit for unit in tally.sailed if all(blow.by != unit for blow in blows) and unit not in gone]
    sailed = [f"{_some(battle, idle, 3)} {'only ' * bool(blows)}sailed."] if idle else []
    news, harmless = [*tally.news.values()], [*_harmless(battle, blows), *sailed]
    in_full = [*first, *_by_attacker(battle, rest), *points, *news]
    in_brief = [*first, *points, *_by_victim(battle, rest), *news]
    for lines in ([*in_full, *harmless], in_full, [*in_brief, *harmless], in_brief):
        if lines and len(words := " ".join(lines)) <= LETTERS:
            return capitalised(words)
    return capitalised(_cut(in_brief or in_full or harmless))


def _called(battle: Battle, subject: str) -> str:
    return subject if subject in _TOLLS.values() else name(battle, subject)


def _some(battle: Battle, subjects: Iterable[str], most: int) -> str:
    names = [_called(battle, subject) for subject in dict.fromkeys(subjects)]
    if len(names) > most:
        names[most - 1 :] = [f"{spelt(len(names) - most + 1)} others"]
    return listed(names)


def _losses(battle: Battle, blows: Sequence[_Blow]) -> Iterator[str]:
    deeds: dict[tuple[str, str], list[str]] = {}
    for blow in blows:
        unit = battle.units.get(blow.target)
        for fate in dict.fromkeys(blow.lost.values()):
            lost = [subject for subject in blow.lost if blow.lost[subject] == fate]
            lost = [blow.target] if unit and len(lost) == len(unit.berths) else lost
            if blow.by == blow.target:  # a fireship, or a boarder that was herself taken
                yield f"{_some(battle, lost, 3)} {'struck to the enemy' if fate == 'taken' else 'blew up'}."
            else:
                sank = "destroyed" if unit and "ashore" in unit.ship.traits else "sank"
                verb = {"taken": "captured", "slain": "slew"}.get(fate, sank)
                deeds.setdefault((blow.by, verb), []).extend(lost)
    for (by, verb), victims in deeds.items():
        yield f"{sentence(_called(battle, by))} {verb} {_some(battle, victims, 3)}."


def _cost(cost: Counter[str]) -> str:
    return listed(f"{cost[part]} {part}" for part in ("hull", "crew", "speed") if cost[part])


def _by_attacker(battle: Battle, blows: Sequence[_Blow]) -> Iterator[str]:
    for by in dict.fromkeys(blow.by for blow in blows):
        deeds, said = [], ""
        for blow in (each for each in blows if each.by == by and (each.cost or each.paid)):
            target, cost = name(battle, blow.target), _cost(blow.cost)
            unsaid = ("missed", "hit") if "raked" in blow.verbs else ("missed",)
            verbs = listed(verb for verb in blow.verbs if verb not in unsaid) or "cost"
            deed = f"{target} {cost}" if verbs == "cost" else f"{target} for {cost}" if cost else target
            asides = [f"starting {listed(blow.started)}"] * bool(blow.started)
            asides += [f"losing {blow.paid} crew"] * bool(blow.paid)
            deeds.append(", ".join([deed if verbs == said else f"{verbs} {deed}", *asides]))
            said = verbs
        if deeds:
            yield f"{sentence(_called(battle, by))} {', and '.join(deeds)}."


def _by_victim(battle: Battle, blows: Sequence[_Blow]) -> Iterator[str]:
    """Shorter, where many have struck at a few."""
    for target in dict.fromkeys(blow.target for blow in blows if blow.cost):
        landed = [blow for blow in blows if blow.target == target and blow.cost]
        cost = _cost(sum((blow.cost for blow in landed), Counter()))
        yield f"{sentence(name(battle, target))} lost {cost} to {_some(battle, (b.by for b in landed), 2)}."


def _harmless(battle: Battle, blows: Sequence[_Blow]) -> Iterator[str]:
    """Of those that did no harm at all."""
    harmful = {blow.by for blow in blows if blow.cost or blow.lost or blow.paid}
    vain = [blow for blow in blows if blow.by not in harmful]
    for by in dict.fromkeys(blow.by for blow in vain if blow.shifted):
        moved = _some(battle, (blow.target for blow in vain if blow.by == by and blow.shifted), 3)
        yield f"{sentence(name(battle, by))} moved {moved}."
    if tried := [blow for blow in vain if blow.verbs and not blow.shifted]:
        who, whom = _some(battle, (b.by for b in tried), 3), _some(battle, (b.target for b in tried), 3)
        missed = all(blow.verbs == ["missed"] for blow in tried)
        yield f"{sentence(who)} {'missed' if missed else 'did no harm to'} {whom}."


def _cut(lines: Sequence[str]) -> str:
    """As many as fit, from the first."""
    if not lines:
        return ""
    room, kept = LETTERS - len(_MORE) - 1, ""
    for line in lines:
        if len(kept) + len(line) > room:
            break
        kept += f"{line} "
    return (kept or f"{lines[0][: room - 1]}… ") + _MORE
