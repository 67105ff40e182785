"""The ships that can take a fleet's place in set-up."""

from functools import partial
from pathlib import Path
from random import Random

from game.files.fleet.reading import fleet_warnings, ready_made_list, saved_fleets
from game.match.fleet_draft import computer_fleet
from game.match.plan import Plan
from game.rules.fleet_lists import FleetList, Recruit
from game.story.words import listed
from game.ui.menus.builder.choosing import FleetOffer, offer, ready_made_offers, saved_offers
from game.ui.menus.builder.screen import BuilderScreen, Commission
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.widgets.controls import Action

OWN = "The scenario's ships"
#: A ready-made fleet may be this far over a budget with no question asked.
_NEAR_ENOUGH = 1.1


def offer_ships(app: App, plan: Plan, fleet: str) -> None:
    place = plan.vacancies[fleet]

    def build(begun: FleetList | None) -> None:
        app.push(builder := BuilderScreen(app, Commission(plan, fleet)))
        if begun:
            builder.open(begun, next((each.path for each in saved_fleets() if each.fleet == begun), None))

    def draft() -> None:
        others = (Recruit(unit.name, unit.ship) for unit in plan.battle.units.values() if unit.fleet != fleet)
        plan.use_list(fleet, computer_fleet(place.budget, Random(), unlike=others))

    def confirm(chosen: FleetList, warnings: list[str], use: Action) -> None:
        if warnings:
            answers: dict[str, Action | None] = {
                "Change it": partial(build, chosen),
                "Use it anyway": use,
                "Cancel": None,
            }
            app.push(Dialog(app, "This fleet breaks the limits here", "\n".join(warnings), answers))
        else:
            use()

    def take(chosen: FleetList, _: Path) -> None:
        confirm(
            chosen, fleet_warnings(chosen, place.budget), partial(app.attempt, plan.use_list, fleet, chosen)
        )

    def ready_made(key: str) -> None:
        chosen = ready_made_list(key)
        warnings = fleet_warnings(chosen, place.budget) if chosen.points > place.budget * _NEAR_ENOUGH else []
        confirm(chosen, warnings, partial(app.attempt, plan.use_fleet, fleet, key))

    staying = listed(plan.battle.name_of(unit.id) for unit in place.staying)
    line = f"{staying} will stay, whatever you choose." if staying else "As its maker chose them."
    offers = {"": FleetOffer(OWN, line, partial(app.attempt, plan.use_fleet, fleet, ""))}
    if place.budget:
        start = partial(build, plan.lists.get(fleet))
        offers["build"] = FleetOffer("Build a fleet…", f"Spend {place.budget} points as you like.", start)
        offers["computer"] = FleetOffer(
            "Let the computer choose", "A new fleet each time.", partial(app.attempt, draft)
        )
    title = f"Ships for {plan.battle.name_of(fleet)}: {place.budget} points"
    offer(app, title, offers | saved_offers(app, take) | ready_made_offers(ready_made))
