"""An activation: sailing and firing."""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect, Surface, Vector2

from game.engine.targets import best_volley, ignitions, volleys
from game.geometry.pose import Point, bearing, to_local
from game.model.inputs import Decision, Fire, Pass
from game.model.numbers import SHOTS, Shot
from game.model.requests import AskOrders
from game.model.state import State
from game.rules.gunnery import in_blast
from game.story.initiative import initiative_advice
from game.story.words import inches, listed
from game.ui.battle.modes import order_words
from game.ui.battle.modes.forecast import Aim
from game.ui.battle.modes.guns import Guns, Salvo
from game.ui.battle.modes.helm import Helm
from game.ui.battle.modes.mode import SLOP, Mode, Scope, Spot, step_of, stepped
from game.ui.battle.modes.preview import Preview
from game.ui.battle.panels.prompt import BarAction
from game.ui.sea.highlights import Highlights
from game.ui.widgets.controls import ARROWS, pressed
from game.ui.widgets.player_keys import KEY
from game.ui.widgets.ui import Ui

_SHOT_DOES = {"round": "holes the hull", "chain": "tears rigging", "grape": "kills crew"}
_BOW = 0.25  # of a vessel's length ahead of its middle


class Ordering(Mode):
    """The pointer steers over water and aims over an enemy. `shot` is carried over from the last order."""

    def __init__(self, scope: Scope, ask: AskOrders, shot: Shot = "round") -> None:
        super().__init__(scope)
        self.ask = ask
        self.helm = Helm(self.battle, self.state, ask.unit, settles=not scope.strict)
        self.guns = Guns(self.battle, self.state, shot)
        #: Each vessel of a squadron gets a course of its own before the order is given.
        self.adjusting = False
        #: The enemy that is pointed at, and the volleys that would be fired.
        self.target = ""
        self.salvo: Salvo = ()
        self._grabbed: Spot | None = None
        self._dragged = False
        self._initiative = initiative_advice(self.battle, self.state, ask.fleet)
        self.ignitions = ignitions(self.battle, self.state)
        self.preview = Preview(self.sea, ask, self.helm, self.guns, self.ignitions)
        if not ask.may_move:
            self._rest_aim()
        elif self.by_keys:
            self.helm.steer(0, 0)

    # What the player is told

    def words(self) -> str:
        words = order_words.instruction(
            self.ask, self.helm, self.guns, adjusting=self.adjusting, by_keys=self.by_keys
        )
        return words + " From gold water you can rake." * bool(self.preview.raking and not self.helm.blocked)

    def caption(self) -> str:
        return self._initiative

    def actions(self) -> list[BarAction]:
        ask, actions = self.ask, self._reminders()
        if ask.may_move and self.helm.may_warp:
            numbers = self.battle.numbers
            tip = f"Instead of sailing, shift up to {inches(numbers.warp_distance)} aside or astern, "
            tip += f"and pivot up to {numbers.warp_pivot:g}°."
            on, urged = self.helm.warp, self.helm.blocked and not (self.helm.warp or self.adjusting)
            actions.append(
                BarAction("act.warp", KEY["warp"], "Warp", self._toggle_warp, tip, primary=urged, on=on)
            )
        if ask.may_move and len(self.helm.vessels) > 1:
            tip = "Give each vessel a course of its own, instead of keeping formation."
            actions.append(
                BarAction(
                    "act.adjust", KEY["adjust"], "Adjust", self._toggle_adjusting, tip, on=self.adjusting
                )
            )
        if self.adjusting:
            refusal = "" if self.helm.pinned else "Set a course first."
            return [
                *actions,
                BarAction(
                    "act.sail", KEY["order"], "Give the order", self._give_order, "", refusal, primary=True
                ),
            ]
        if ask.may_fire:
            actions += self._gun_actions()
        idle = not (ask.may_move or self.guns.volleys or self.ignitions)
        return [*actions, BarAction("act.end", KEY["done"], "Done", self._submits(Pass()), primary=idle)]

    def _reminders(self) -> list[BarAction]:
        """Most needed first, since the last give way in a narrow window."""
        if not self.by_keys:
            return []
        others = "Next" if self.adjusting else "Target" if self.guns.volleys else ""
        tab = [BarAction("", "Tab", others)] if others else []
        if not self.ask.may_move:
            return tab
        if self.salvo:
            return [BarAction("", "Enter", "Fire"), *tab]
        return [*tab, BarAction("", f"{KEY['left']} {KEY['right']}", "Heading")]

    def _gun_actions(self) -> list[BarAction]:
        reach, shot = self.battle.numbers.shot_reach, self.guns.shot
        kinds = " ".join(
            f"{each.title()} shot {_SHOT_DOES[each]}, to {inches(reach[each])}." for each in SHOTS
        )
        actions = [
            BarAction(
                "act.shot", KEY["shot"], f"{shot.title()} shot", self._next_shot, f"Change the shot. {kinds}"
            )
        ]
        if self.ignitions:
            fireship = self.state.vessels[self.ignitions[0].vessel]
            caught = listed(self.name(each.id) for each in in_blast(self.battle, self.state, fireship))
            tip = f"Blow up {self.name(fireship.id)}. The blast reaches {caught}."
            actions.append(
                BarAction("act.ignite", KEY["ignite"], "Ignite", self._submits(self.ignitions[0]), tip)
            )
        refusal = (
            "" if self.guns.volleys else f"No enemy is in arc, in sight and within reach of {shot} shot."
        )
        tip = "Fire every battery at its best target, from where the ship is now."
        moved, acting = not self.ask.may_move, self.state.activation
        begun = moved or bool(acting and acting.fired)
        label = "Fire all" if begun else "Fire instead" if self.ask.half else "Fire first"
        # The lit button fires just what the card shows.
        differs = moved and bool(self.salvo) and self.guns.spread != [self.salvo]
        actions.append(
            BarAction("act.fire_all", KEY["fire"], label, self._fire_all, tip, refusal, moved and not differs)
        )
        tip = "Fire what the card shows."
        return [*actions, *[BarAction("act.fire", "Enter", "Fire", self._fire, tip, primary=True)] * differs]

    def prepare(self) -> None:
        advice = ""
        if self.by_keys:
            advice = f"Arrows steer, Enter {'sets' if self.adjusting else 'sails'}"
        elif self.state.round == 1 and self.helm.heading is None:
            advice = "Click, or drag to set the heading"
        finishing = self.focused == "act.end" or (self.focused == "act.fire_all" and self.ask.half)
        target, salvo = self.target, self.salvo
        if self.focused == "act.fire_all" and self.guns.volleys:
            salvo = tuple(volley for each in self.guns.spread for volley in each)
            target = salvo[0].fire.target
        self.preview.prepare(Aim(self.guns, target, salvo), advice, by_keys=self.by_keys, finishing=finishing)

    def highlights(self) -> Highlights:
        preview = self.preview
        targets = [each.fire.target for each in preview.forecast.volleys]
        return Highlights(
            selected=self.ask.unit,
            hovered=self.hovered,
            targetable=frozenset(
                targets if preview.ledger else (each.fire.target for each in preview.forecast.guns.volleys)
            ),
            targeted=targets[0] if targets else None,
            threatening=frozenset(each.unit for each in preview.threats if each.ready or each.alongside),
            named=frozenset(self.state.vessels[each].unit for each in targets if each in self.state.vessels),
        )

    def subjects(self) -> list[Point]:
        """Only the nearer water, since a view that shifts as a ship is chosen spoils the player's aim."""
        if not self.ask.may_move:
            return [*self._places([self.ask.unit]), *(volley.at for volley in self.salvo)]
        x, y = self.helm.vessel.pose.point
        return [(x, y), *(((x + east) / 2, (y + south) / 2) for east, south in self.helm.water())]

    # The mouse

    def _enemy_at(self, spot: Spot) -> str:
        if self.adjusting or not self.ask.may_fire:
            return ""
        if spot.hazard:
            return spot.hazard * self.state.hazards[spot.hazard].solid
        return spot.vessel * bool(spot.vessel and self._hostile(spot.vessel))

    def _hostile(self, vessel: str) -> bool:
        return self.battle.hostile(self.ask.fleet, self.state.vessels[vessel].fleet)

    def point(self, spot: Spot | None) -> None:
        if self._grabbed is not None:
            if (
                spot
                and Vector2(spot.pixel).distance_to(self._grabbed.pixel) > 2 * SLOP * self.sea.camera.ui_scale
            ):
                self._dragged, self.helm.heading = True, bearing(self._grabbed.at, spot.at)
            return
        self._aim_at(self._enemy_at(spot) if spot else "")
        super().point(spot if self.target or not self.ask.may_move else None)
        if self.ask.may_move:
            self.helm.aim(spot.at if spot and not self.target else None)
        elif not self.target:
            self._rest_aim()

    def _aim_at(self, target: str) -> None:
        self.target, self.salvo = target, self.guns.at(target)

    def _rest_aim(self) -> None:
        """With nothing left but to fire, the best target is on offer."""
        self.salvo = next(iter(self.guns.salvos), ())
        self.target = self.salvo[0].fire.target if self.salvo else ""

    def grab(self, spot: Spot) -> bool:
        self.point(spot)
        mate = self.adjusting and spot.unit == self.ask.unit and spot.vessel != self.helm.vessel.id
        if self.ask.may_move and not self.target and not mate:
            self._grabbed, self._dragged = spot, False
        return self._grabbed is not None

    def click(self, spot: Spot) -> None:
        grabbed, self._grabbed = self._grabbed, None
        if grabbed is not None:
            if self._amidships(grabbed) and not (self._dragged or self.helm.warp):
                self.scope.refuse(
                    f"You already chose {self.name(self.ask.unit)}."
                    + " Click the water to sail." * self.ask.may_move
                )
            else:
                self._sail()
            self.helm.heading = None
        elif target := self._enemy_at(spot):
            self._aim_at(target)
            self._fire()
        elif spot.unit == self.ask.unit and self.adjusting:
            self.helm.take(self.state.vessels[spot.vessel])
        elif spot.unit == self.ask.unit and len(self.helm.vessels) > 1 and self.ask.may_fire:
            firer = "" if self.guns.firer == spot.vessel else spot.vessel
            self.guns = Guns(self.battle, self.state, self.guns.shot, firer)
            self._rest_aim()
        elif not self.ask.may_move:
            self.scope.refuse(
                f"{order_words.why_no_move(self.ask, self.helm)} Click an enemy to fire, or Done."
            )

    def _amidships(self, spot: Spot) -> bool:
        """On the steered vessel, but not on its bow, where a short move ends."""
        vessel = self.helm.vessel
        ahead = to_local(vessel.pose, spot.at)[0] / self.battle.ships[vessel.id].length
        return spot.vessel == vessel.id and ahead < _BOW

    def choose(self, unit: str) -> None:
        """An enemy's row in the roster is a target too."""
        afloat = [vessel for vessel in self.state.afloat() if vessel.unit == unit]
        if afloat and self._hostile(afloat[0].id) and self.ask.may_fire and not self.adjusting:
            self._aim_at(next((vessel for vessel in afloat if self.guns.at(vessel.id)), afloat[0]).id)
            self._fire()
        else:
            self.scope.refuse(f"First finish the activation of {self.name(self.ask.unit)}.")

    # The keyboard

    def key(self, event: pygame.Event) -> bool:
        if self.ask.may_move and event.key in ARROWS:
            self._aim_at("")
            self.helm.steer(*ARROWS[event.key])
        elif self.ask.may_move and (pressed(event, KEY["left"]) or pressed(event, KEY["right"])):
            self._aim_at("")
            self.helm.swing(1 if pressed(event, KEY["right"]) else -1)
        elif pressed(event, KEY["warp"]):  # only when the prompt line does not offer it
            self.scope.refuse(order_words.why_no_warp(self.ask, self.helm))
        elif step := step_of(event):
            self._next(step)
        elif not pressed(event, "Enter"):
            return False
        elif self.target:
            self._fire()
        elif self.ask.may_move and self.helm.goal is None:
            self.helm.steer(0, 0)
        elif self.ask.may_move:
            self._sail()
        else:
            self.scope.refuse(self.words())
        self.by_keys = True
        return True

    def _next(self, step: int) -> None:
        if self.adjusting:
            self.helm.take(self.helm.vessels[stepped(self.helm.vessels, self.helm.vessel, step)])
        elif self.guns.volleys:
            self.salvo = self.guns.salvos[stepped(self.guns.salvos, self.salvo, step)]
            self.target = self.salvo[0].fire.target
        else:
            self.scope.refuse("No target bears from here.")

    def cancel(self) -> bool:
        if self._grabbed is not None or self.helm.heading is not None:
            self._grabbed, self.helm.heading = None, None
        elif self.adjusting:
            self._toggle_adjusting()
        elif self.helm.warp:
            self._toggle_warp()
        else:
            return False
        return True

    # Orders

    def _toggle_warp(self) -> None:
        self.helm.warp = not self.helm.warp
        self.helm.take(self.helm.vessel)

    def _toggle_adjusting(self) -> None:
        self.adjusting, self.helm.pinned = not self.adjusting, {}
        self._aim_at("")
        if not self.adjusting:
            self.helm.take(self.helm.vessels[0])

    def _next_shot(self) -> None:
        shot = SHOTS[stepped(SHOTS, self.guns.shot, 1)]
        self.guns = Guns(self.battle, self.state, shot, self.guns.firer)
        self._aim_at(self.target)
        if not (self.ask.may_move or self.salvo):
            self._rest_aim()

    def _sail(self) -> None:
        plan, helm = self.helm.plan, self.helm
        if plan is None or plan.move is None:
            self.scope.refuse(plan.problem if plan else "Point at the water first.")
        elif self.adjusting:
            helm.pin()
            helm.take(helm.vessels[stepped(helm.vessels, helm.vessel, 1)])
        else:
            self.scope.submit(plan.move)

    def _give_order(self) -> None:
        self.helm.aim(None)
        plan = self.helm.plan
        if plan is not None and plan.move is not None:
            self.scope.submit(plan.move)
        elif plan is not None:
            self.scope.refuse(plan.problem)

    def _fire(self) -> None:
        if not self.salvo:
            self.scope.refuse(self.guns.why_not(self.target))
            return
        wanted = [volley.fire for volley in self.salvo]

        def still_there(state: State) -> Fire | None:
            legal = [volley.fire for volley in volleys(self.battle, state, (self.guns.shot,))]
            return next((fire for fire in wanted if fire in legal), None)

        self._fire_while(still_there)

    def _fire_all(self) -> None:
        def best(state: State) -> Fire | None:
            volley = best_volley(self.battle, state, self.guns.shot)
            return volley.fire if volley else None

        self._fire_while(best)

    def _fire_while(self, choose: Callable[[State], Fire | None]) -> None:
        def then(state: State) -> Decision | None:
            same = isinstance(state.awaiting, AskOrders) and state.awaiting.unit == self.ask.unit
            return choose(state) if same and state.round == self.state.round else None

        self.scope.submit(then(self.state), then=then)

    def underlay(self, surface: Surface, scale: float) -> None:
        self.preview.underlay(surface, scale)

    def overlay(self, surface: Surface, scale: float) -> None:
        self.preview.overlay(surface, scale, dragging=self._grabbed is not None)

    def draw(self, ui: Ui, sea: FRect, taken: Sequence[FRect]) -> list[FRect]:
        return self.preview.draw(ui, sea, taken, self.hulls(ui))
