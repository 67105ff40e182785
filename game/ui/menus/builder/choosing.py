"""Choosing a fleet from a list: the ways in that the builder, set-up and Quick battle share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.files.fleet.reading import ready_made_list, saved_fleets
from game.files.scenario.catalogue import ready_made_fleets
from game.match.quick import quick_battle
from game.match.seats import HUMAN
from game.rules.fleet_lists import FleetList
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog, Picker
from game.ui.widgets.controls import Action


class FleetOffer(NamedTuple):
    title: str
    line: str
    take: Action


def offer(app: App, title: str, offers: dict[str, FleetOffer]) -> None:
    options = {key: f"{each.title}\n{each.line}" for key, each in offers.items()}
    app.push(Picker(app, title, options, lambda key: offers[key].take()))


def saved_offers(app: App, take: Callable[[FleetList, Path], object]) -> dict[str, FleetOffer]:
    """A broken file is offered too, and shows its mistakes."""
    offers = {}
    for saved in saved_fleets():
        key, fleet = f"file.{saved.path.name}", saved.fleet
        if fleet is None:
            show = partial(app.push, Dialog(app, "This fleet cannot be used", str(saved.error)))
            offers[key] = FleetOffer(saved.path.name, "Has mistakes", show)
        else:
            ships = ", ".join(unit.ship.name.lower() for unit in fleet.units)
            offers[key] = FleetOffer(_priced(fleet), ships.capitalize(), partial(take, fleet, saved.path))
    return offers


def ready_made_offers(take: Callable[[str], object]) -> dict[str, FleetOffer]:
    return {
        key: FleetOffer(_priced(ready_made_list(key)), made.character, partial(take, key))
        for key, made in ready_made_fleets().items()
    }


def _priced(fleet: FleetList) -> str:
    return f"{fleet.name} · {fleet.points} points"


def offer_quick_battle(app: App) -> None:
    def sail(ours: FleetList | None) -> None:
        app.attempt(lambda: app.navigator.start(quick_battle(ours, Random()), (HUMAN, "captain")))

    line = "A fresh map, and a new fleet on each side."
    offers = {"computer": FleetOffer("Let the computer choose", line, partial(sail, None))}
    offers |= saved_offers(app, lambda fleet, _: sail(fleet))
    offer(app, "Quick battle: your fleet", offers | ready_made_offers(lambda key: sail(ready_made_list(key))))
