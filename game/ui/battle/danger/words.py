"""Threats in words."""

from collections.abc import Sequence

from game.engine.danger.risk import Risk
from game.engine.danger.threats import Threat
from game.model.battle import Battle
from game.story.words import listed, percent, sentence

_NOUNS = {"fire": "guns", "ram": "ram", "blast": "blast"}
_VERBS = {"fire": "fire on", "ram": "ram", "blast": "blow up beside"}
_MOST = 3


def means_of(threat: Threat, boards: bool) -> str:
    return ", ".join([*(_NOUNS[each] for each in threat.means), *["boarders"] * boards])


def _deed(battle: Battle, threat: Threat) -> str:
    verbs = [_VERBS[threat.means[0]]] if threat.means else []
    verbs = ["ram and fire on"] if threat.means[:2] == ("ram", "fire") else verbs
    deed = f"{' or '.join(['board'] * bool(threat.boarding) + verbs)} {battle.name_of(threat.target)}"
    return f"{deed} ({threat.losses.expected:.1f} hull)" if threat.means else deed


def worst_by_unit(battle: Battle, found: Sequence[Threat]) -> list[Threat]:
    """One threat to each unit or monster, the greatest first."""
    unit_of = {berth.id: unit.id for unit in battle.units.values() for berth in unit.berths}
    ranked = sorted(found, key=lambda each: each.losses.expected)
    return sorted(
        {unit_of.get(each.target, each.target): each for each in ranked}.values(),
        key=lambda each: -each.losses.expected,
    )


def could_do(battle: Battle, unit: str, ready: bool, found: Sequence[Threat]) -> str:
    """What a unit could do with its next activation."""
    name, when, worst = (
        battle.name_of(unit),
        "This round" if ready else "Next round",
        worst_by_unit(battle, found),
    )
    if not worst:
        return f"{when}, {name} can reach no enemy."
    deeds = [_deed(battle, each) for each in worst[:_MOST]]
    more = f"; or reach {len(worst) - _MOST} more" * (len(worst) > _MOST)
    return f"{when}, {name} can {'; '.join(deeds)}{more}."


def stakes_of(
    battle: Battle, unit: str, best: Threat | None, deals: float, risk: Risk, capture: float
) -> str:
    """What a ready unit gains by acting now, and risks by waiting."""
    gain = f"can {_deed(battle, best)} now" if best else "can reach no enemy now"
    gain += f", for {deals:.1f} with all guns" * bool(best and deals > best.losses.expected + 0.1)
    fates = {"sink": risk.sink, "be taken": capture}
    lost = "".join(f", {percent(chance)} to {fate}" for fate, chance in fates.items() if chance >= 0.05)
    names = some([battle.name_of(each.unit) for each in risk.threats])
    loss = f"Waiting risks {risk.expected:.1f} hull{lost}, from {names}."
    if not names:
        loss = f"No ready enemy is a threat{lost}."
    return sentence(f"{battle.name_of(unit)} {gain}. {loss}")


def some(names: Sequence[str]) -> str:
    """
    >>> some(["Crows", "Widow", "Raven", "Shrikes", "Rook"])
    'Crows, Widow, Raven and 2 more'
    """
    return listed([*names[:_MOST], *[f"{len(names) - _MOST} more"] * (len(names) > _MOST)])
