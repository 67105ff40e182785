"""What would come of the order that is being pointed at."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.rules.gunnery import Volley
from game.ui.battle.modes import ledger, remarks
from game.ui.battle.modes.arcs import Arcs, arcs_of
from game.ui.battle.modes.guns import Guns, Salvo
from game.ui.battle.modes.helm import Helm, MovePlan
from game.ui.battle.odds_card import Card, salvo_card


class Aim(NamedTuple):
    """`target` and `salvo` are what is aimed at from here: with Fire all, perhaps several ships."""

    guns: Guns
    target: str = ""
    salvo: Salvo = ()


@dataclass(eq=False)
class Forecast:
    """It keeps the helm as that stood, since the pointer may have moved on."""

    helm: Helm
    #: From the ghost's place if there is a plan, else from here; and what they would fire.
    guns: Guns
    volleys: list[Volley] = field(default_factory=list)
    plan: MovePlan | None = None
    target: str = ""
    arcs: Arcs = field(default_factory=Arcs)
    odds: Card | None = None
    dealt: list[ledger.Item] = field(default_factory=list)
    #: Beside the ghost, or the `gist` of that in the ledger.
    notes: list[remarks.Remark] = field(default_factory=list)
    gist: list[remarks.Remark] = field(default_factory=list)


def of_firing(helm: Helm, aim: Aim, *, may_fire: bool) -> Forecast:
    guns, target, salvo = aim
    forecast = Forecast(helm, guns, list(salvo), target=target)
    if len({volley.fire.target for volley in salvo}) > 1:
        forecast.dealt = ledger.dealt(guns, ())
    elif salvo:
        forecast.odds = salvo_card(helm.battle, guns.state, salvo)
    elif target:
        forecast.notes = [(guns.why_not(target), True)]
    if may_fire:
        forecast.arcs = arcs_of(helm.battle, guns.state, guns.firer or helm.vessel.id, guns.shot, salvo)
    return forecast


def of_sailing(helm: Helm, guns: Guns, advice: str) -> Iterator[Forecast | None]:
    """In short steps, the last of which gives it. The helm must have a course. `advice` ends the notes."""
    yield from helm.planning()
    plan = helm.plan
    assert plan is not None
    forecast = Forecast(helm, guns := Guns(helm.battle, plan.after, guns.shot), plan=plan)
    if plan.move:
        forecast.volleys = [volley for each in guns.spread for volley in each]
        yield None
        forecast.dealt = ledger.dealt(guns, plan.passages)
    last = [(advice, False)] * bool(advice)
    forecast.notes, forecast.gist = remarks.on_plan(helm) + last, remarks.on_plan(helm, brief=True) + last
    yield None
    forecast.arcs = arcs_of(helm.battle, plan.after, helm.vessel.id, guns.shot, forecast.volleys)
    yield forecast
