"""Points, withdrawal and the end of the battle."""

from game.model import events as e
from game.model.battle import Battle
from game.model.state import Reason, State
from game.rules.damage import credited, lose_vessel
from game.rules.objectives import deciders, leading_team
from game.rules.play import Play, half
from game.rules.units import crippled, to_come, units_afloat


def points_lost(battle: Battle, state: State, fleet: str) -> int:
    """The points of a fleet's vessels sunk or taken."""
    lost = (v for v in state.vessels.values() if v.fleet == fleet and v.fate in ("sunk", "taken"))
    return sum(battle.ships[vessel.id].points for vessel in lost)


def damage_points(battle: Battle, state: State) -> tuple[dict[str, int], dict[str, int]]:
    """Each fleet's points for vessels sunk or taken, and its half points for those at half hull."""
    prizes = {fleet.id: 0 for fleet in battle.fleets}
    halves = dict(prizes)
    for vessel in state.vessels.values():
        ship, by = battle.ships[vessel.id], credited(battle, vessel)
        if by and vessel.fate in ("sunk", "taken"):
            prizes[by] += ship.points
        elif by and vessel.fate != "escaped" and crippled(ship, vessel.hull):
            halves[by] += half_points(battle, vessel.id)
    return prizes, halves


def half_points(battle: Battle, vessel: str) -> int:
    """What a vessel at half hull is worth: nothing, if it came to the battle so."""
    ship = battle.ships[vessel]
    return 0 if crippled(ship, ship.hull - battle.berths[vessel].damage) else half(ship.points)


def scores(battle: Battle, state: State) -> dict[str, int]:
    """Each fleet's points now: vessels sunk or taken, half for those at half hull, and objectives."""
    prizes, halves = damage_points(battle, state)
    return {fleet: prizes[fleet] + halves[fleet] + state.scored.get(fleet, 0) for fleet in prizes}


def withdraws_at(battle: Battle, fleet: str) -> int:
    """The fewest points whose loss beats a fleet."""
    share, whole = battle.numbers.withdraw_share
    return battle.fleet(fleet).points * share // whole + 1


def beaten(battle: Battle, state: State, fleet: str) -> bool:
    return points_lost(battle, state, fleet) >= withdraws_at(battle, fleet)


def must_withdraw(battle: Battle, state: State, fleet: str) -> bool:
    if any(to_come(state, unit) for unit in battle.fleet(fleet).units):
        return False
    return beaten(battle, state, fleet) or not units_afloat(state, fleet)


def sailed_clear(battle: Battle, state: State) -> list[str]:
    """The fleets that left the table unbeaten, by an escort objective. They can still win on points."""
    left = dict.fromkeys(v.fleet for v in state.vessels.values() if v.fate == "escaped")
    gone = (fleet for fleet in left if fleet not in (*state.in_play, *state.conceded))
    return [fleet for fleet in gone if not beaten(battle, state, fleet)]


def judge(play: Play) -> None:
    """The last thing in an end phase: withdrawals, and whether the battle is over."""
    battle = play.battle
    if decided := deciders(battle, play.state):
        end_battle(play, decided, "objective")
        return
    contenders = play.state.in_play
    for fleet in [fleet for fleet in contenders if must_withdraw(battle, play.state, fleet)]:
        play.emit(e.FleetWithdrew(fleet, points_lost(battle, play.state, fleet), battle.fleet(fleet).points))
        for vessel in [vessel for vessel in play.state.afloat() if vessel.fleet == fleet]:
            lose_vessel(play, vessel.id, "withdrawn")
    in_play, clear = play.state.in_play, sailed_clear(battle, play.state)
    if len({battle.team_of[fleet] for fleet in in_play}) <= 1:
        end_battle(play, [*in_play, *clear] or list(contenders), "objective" if clear else "withdrawal")
    elif play.state.round >= battle.rounds:
        end_battle(play, [*in_play, *clear], "round_limit")


def end_battle(play: Play, contenders: list[str], reason: Reason) -> None:
    """Allies add their points and win together, those that have withdrawn included."""
    points = scores(play.battle, play.state)
    winners = leading_team(play.battle, points, contenders)
    winner = max(winners, key=points.__getitem__, default=None)
    play.emit(e.BattleEnded(winner, reason, points, winners, play.state.conceded))
