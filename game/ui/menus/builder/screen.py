"""The fleet builder's screen, and its files."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import pygame
from pygame import FRect

from game.ai.naming import people_of
from game.files import paths
from game.files.fleet.reading import is_fleet, load_fleet, ready_made_list
from game.files.fleet.writing import delete_fleet
from game.files.problems import FileError
from game.files.scenario.catalogue import fleet_limits
from game.match import turn_outlook
from game.match.fleet_draft import FleetDraft
from game.match.plan import Plan
from game.model.ships import ShipClass
from game.rules.fleet_lists import MOST_BUDGET, FleetList, objections
from game.ui.menus.builder import muster
from game.ui.menus.builder.choosing import offer, ready_made_offers, saved_offers
from game.ui.menus.builder.yard import Yard
from game.ui.pages.page import Page, describe
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog
from game.ui.widgets.controls import Action
from game.ui.widgets.ui import Ui


class Commission(NamedTuple):
    """The fleet of a battle in set-up whose place is being filled."""

    plan: Plan
    fleet: str


class BuilderScreen(Page):
    def __init__(self, app: App, commission: Commission | None = None) -> None:
        super().__init__(app)
        self.commission, self._rng = commission, Random()
        self.colour = commission.plan.battle.fleet(commission.fleet).colour if commission else "red"
        self.yard = Yard(self.colour, self._add)
        self.open(FleetList("", (), fleet_limits().budget))
        self.controls.set_focus("finish")

    def open(self, fleet: FleetList, path: Path | None = None) -> None:
        """At a scenario's other budget it is a new fleet, so that trimming it spares the saved one."""
        if self.commission:
            budget = self.commission.plan.vacancies[self.commission.fleet].budget
            budget = min(max(1, budget), MOST_BUDGET)
            fleet, path = replace(fleet, budget=budget), path if budget == fleet.budget else None
        self.draft, self._opened = FleetDraft(fleet, self._rng, path), fleet
        if fleet.units:
            self.yard.people = people_of(max(fleet.ships, key=lambda ship: ship.points))

    def dropped(self, path: Path) -> bool:
        if self.app.scene is not self or not is_fleet(path):
            return False
        try:
            fleet = load_fleet(path)
        except FileError as error:
            self.app.push(Dialog(self.app, "This fleet cannot be used", str(error)))
        else:
            self._settle(partial(self.open, fleet, path if path.parent == paths.fleets_dir() else None))
        return True

    @property
    def _at_risk(self) -> bool:
        return self.draft.unsaved and self.draft.fleet != self._opened

    def leave(self) -> None:
        self.rescue()

    def rescue(self) -> Path | None:
        """With nobody to ask, changes are kept in a file of their own."""
        with suppress(FileError):
            return self.draft.save(copy=True) if self._at_risk else None
        return None

    def _settle(self, then: Action) -> None:
        """Ask what is to become of any changes, and `then` go on."""

        def discard() -> None:
            self._opened = self.draft.fleet
            then()

        if not self._at_risk:
            then()
            return
        answers = {"Save": lambda: self._save() and then(), "Discard": discard, "Keep building": None}
        message = f"The changes to {self.draft.tidied().name} are not saved."
        self.app.push(Dialog(self.app, "Save this fleet?", message, answers))

    def _save(self, *, copy: bool = False) -> bool:
        try:
            self.app.toast(f"Saved as {describe(self.draft.save(copy=copy))}")
        except FileError as error:
            self.app.push(Dialog(self.app, "The fleet was not saved", str(error)))
            return False
        self._opened = self.draft.fleet
        return True

    def _copy(self) -> None:
        name = self.draft.fleet.name
        self.draft.set_name(f"{name[:25]} copy")
        if self._save(copy=True):
            self.controls.set_focus("name")
        else:
            self.draft.set_name(name)

    def _new(self) -> None:
        self.open(FleetList("", (), self.draft.fleet.budget))

    def _choose(self) -> None:
        def take(fleet: FleetList, path: Path | None = None) -> None:
            # Saving may change the very file that was chosen.
            same = path is not None and path == self.draft.path
            self._settle(lambda: None if same and not self.draft.unsaved else self.open(fleet, path))

        ready_made = ready_made_offers(lambda key: take(ready_made_list(key)))
        offer(self.app, "Open a fleet", saved_offers(self.app, take) | ready_made)

    def _ask_to_delete(self, path: Path) -> None:
        def delete() -> None:
            try:
                delete_fleet(path)
            except FileError as error:
                self.app.push(Dialog(self.app, "The fleet was not deleted", str(error)))
            else:
                self._new()

        message = f"{self.draft.tidied().name} and the file {path.name} will be gone for good."
        self.app.push(
            dialog := Dialog(self.app, "Delete this fleet?", message, {"Delete": delete, "Keep": None})
        )
        dialog.controls.set_focus("dialog.1")

    def _share(self) -> None:
        def copy_path() -> None:
            try:
                pygame.scrap.put_text(str(self.draft.path))
            except (pygame.error, UnicodeError) as error:
                self.app.warn(f"The path could not be copied: {error}")

        if not self.draft.unsaved or self._save():
            message = (
                f"Send this file. Whoever gets it can drop it on the game's window.\n\n{self.draft.path}"
            )
            self.app.push(
                Dialog(self.app, "Share this fleet", message, {"Copy the path": copy_path, "Close": None})
            )

    def _use(self, commission: Commission) -> None:
        used = self.app.attempt(commission.plan.use_list, commission.fleet, self.draft.tidied())
        if used and (not self._at_risk or self._save()):
            self.app.pop()

    def _add(self, ship: ShipClass) -> None:
        self.app.attempt(lambda: self.controls.reveal(f"unit.{self.draft.add(ship)}"))

    def _remove(self, index: int) -> None:
        self.draft.remove(index)
        left = len(self.draft.fleet.units)
        self.controls.set_focus(f"remove.{min(index, left - 1)}" if left else "finish")

    def _outlook(self) -> turn_outlook.TurnOutlook:
        if self.commission is None:
            return turn_outlook.against_its_like(
                [unit.ship for unit in self.draft.fleet.units if unit.arrives == 1]
            )
        plan, fleet = self.commission
        place = plan.vacancies[fleet]
        ships = [unit.ship for unit in self.draft.fleet.units if unit.arrives <= place.arrives]
        ships += [unit.ship for unit in place.staying if unit.arrives <= place.arrives]
        return turn_outlook.in_battle(ships, plan.battle, fleet, place.arrives)

    def draw(self, ui: Ui) -> None:
        draft = self.draft
        note = "Not saved" if draft.unsaved else describe(draft.path) if draft.path else ""
        body = self.frame(ui, "Fleets", note, (1560, 820))
        ui.paper(body, framed=True)
        side = FRect(body.right - body.w * 0.42, body.y, body.w * 0.42, body.h)
        self.yard.draw(ui, FRect(body.x + 14, body.y + 12, body.w - side.w - 28, body.h - 18), draft)
        ui.panel(side)
        area = side.inflate(-32, -24)
        top = muster.draw_head(ui, area, draft, fixed_budget=self.commission is not None)
        muster.draw_units(ui, FRect(area.x, top, area.w, area.bottom - top), draft, self.colour, self._remove)
        if draft.fleet.units:
            against = "in this battle" if self.commission else "against a fleet like it"
            muster.draw_turns(ui, area, self._outlook(), self.colour, against)
        self._actions(ui)

    def _actions(self, ui: Ui) -> None:
        draft, path = self.draft, self.draft.path
        empty = "" if draft.fleet.units else "Add a ship first."
        self.back(ui, partial(self._settle, self.app.pop))
        if self.commission:
            fault = empty or next(objections(draft.limits, draft.fleet.ships), "")
            self.action(
                ui,
                "use",
                "Use this fleet",
                partial(self._use, self.commission),
                style="primary",
                refusal=fault,
            )
            self.action(ui, "save", "Save", self._save, refusal=empty)
        else:
            self.action(ui, "save", "Save", self._save, key="Ctrl+S", style="primary", refusal=empty)
        finish = partial(self.app.attempt, draft.finish, self.yard.people)
        self.action(ui, "finish", f"Let the computer {'choose' if empty else 'finish'}", finish)
        self.actions_end -= 20
        self.action(ui, "share", "Share…", self._share, refusal=empty)
        delete = partial(self._ask_to_delete, path or Path())
        self.action(ui, "delete", "Delete…", delete, refusal="" if path else "This fleet has no file yet.")
        self.action(ui, "copy", "Copy", self._copy, refusal=empty)
        self.action(ui, "open", "Open…", self._choose)
        self.action(ui, "new", "New", partial(self._settle, self._new))
