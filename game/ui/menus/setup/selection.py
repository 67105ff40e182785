"""What is chosen in set-up: the scenario and its plan, the seats, and a generated map's seed.

The choices are remembered between scenarios and between launches.
"""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.files.remembered import SET_UP, part, recall, remember
from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import Listed, list_scenarios
from game.files.scenario.rating import suggested
from game.match.plan import Plan
from game.match.seats import HUMAN, SEATS
from game.model.battle import Battle
from game.ui.menus.setup.rule_choices import apply_rules, changed_rules, following, rules_of

GENERATED = ":generated"  # no file can have this id on every system
_FIRST = "narrows"
_SEATS = (HUMAN, "captain", "captain", "captain")
SEED_DIGITS = 9
_TYPING = 0.5  # seconds without a key before a typed seed is made into a map


def _digits(typed: str) -> str:
    return "".join(c for c in typed if c in "0123456789")[:SEED_DIGITS]


class Selection:
    """`on_choose` is told the id of each scenario that is chosen."""

    def __init__(self, on_choose: Callable[[str], object]) -> None:
        self.listing: dict[str, Listed] = {}
        stored = recall(SET_UP)
        self.chosen = part(stored, "scenario", _FIRST)
        self.plan: Plan | None = None
        """None while the chosen scenario is broken."""
        seats = dict(enumerate(part(stored, "seats", list(_SEATS))))
        self.seats = [seats[n] if seats.get(n) in SEATS else usual for n, usual in enumerate(_SEATS)]
        self.referee = part(stored, "referee", False)
        self.seed = _digits(part(stored, "seed", str(secrets.randbelow(10_000))))
        self.generated_fleets = min(4, max(2, part(stored, "generated_fleets", 2)))
        self._carried: dict[str, Any] = part(stored, "carried_rules", {})
        self._noted: Battle | None = None
        self._on_choose = on_choose
        self._seed_due: float | None = None
        self.reload()
        if self.chosen == GENERATED:
            self.choose(GENERATED)
        if self.plan and self.chosen == stored.get("scenario"):
            apply_rules(self.plan, part(stored, "rules", {}))
            self._noted = self.plan.battle
        self._stored = self._choices()

    def _choices(self) -> dict[str, object]:
        return {
            "scenario": self.chosen,
            "seats": list(self.seats),
            "referee": self.referee,
            "seed": self.seed,
            "generated_fleets": self.generated_fleets,
            "rules": changed_rules(self.plan.scenario, self.plan.battle) if self.plan else {},
            "carried_rules": dict(self._carried),
        }

    def _note_rules(self) -> None:
        """Carry on what the players have just changed. A change back to the scenario's own ends that."""
        if self.plan and self._noted and self.plan.battle is not self._noted:
            own = rules_of(self.plan.scenario)
            for key, value in changed_rules(self._noted, self.plan.battle).items():
                self._carried[key] = value
                if value == own[key]:
                    del self._carried[key]
            self._noted = self.plan.battle

    def store(self) -> str:
        """Write the choices if they have changed. Returns a warning if that fails."""
        self._note_rules()
        before, self._stored = self._stored, self._choices()
        return remember(SET_UP, self._stored) if self._stored != before else ""

    def reset(self) -> None:
        """Back to the scenario as it was written. The seats stay."""
        self._carried, self._noted = {}, None
        self.choose(self.chosen)

    def reload(self, choose: Path | None = None) -> None:
        """Read the scenario files again. The players' changes stay unless their scenario has changed."""
        before = self.listing.get(self.chosen)

        order = {id: index for index, id in enumerate(suggested())}

        def place(each: Listed) -> tuple[bool, int]:
            return not each.shipped, order.get(each.id, len(order))

        self.listing = {each.id: each for each in sorted(list_scenarios(), key=place)}
        wanted = next((id for id, each in self.listing.items() if each.path == choose), self.chosen)
        now = self.listing.get(wanted)
        if wanted != GENERATED and not (now and before and now.battle and now.battle == before.battle):
            self.choose(wanted if now else _FIRST if _FIRST in self.listing else GENERATED)

    def choose(self, id: str) -> None:
        self._note_rules()
        generated, self._seed_due = id == GENERATED, None
        battle = (
            generate_battle(int(self.seed or 0), self.generated_fleets)
            if generated
            else self.listing[id].battle
        )
        self.chosen, self.plan = id, Plan(battle) if battle else None
        if self.plan:
            apply_rules(self.plan, following(self._carried, self.plan.scenario))
            # A lone player whose seat this scenario lacks takes the first.
            if HUMAN in self.seats and (seat := self.seats.index(HUMAN)) >= len(self.plan.battle.fleets):
                self.seats[0], self.seats[seat] = HUMAN, self.seats[0]
        self._noted = self.plan.battle if self.plan else None
        self._on_choose(id)

    def type_seed(self, typed: str) -> None:
        """A map is slow to make, so it waits for a pause in the typing."""
        self.seed, self._seed_due = _digits(typed), _TYPING

    def take_seed(self) -> None:
        if self._seed_due is not None:
            self.regenerate(self.seed, self.generated_fleets)

    def regenerate(self, seed: str, fleets: int) -> None:
        """Another generated map, with the rules, colours and teams chosen so far."""
        self.seed, self.generated_fleets = seed, fleets
        before = self.plan
        self.choose(GENERATED)
        if before and self.plan:
            self.plan.change("sequencer", before.battle.sequencer)
            self.plan.change("rules", before.battle.rules)
            if len(before.battle.fleets) == fleets:
                self._keep_company(self.plan, before.battle)

    @staticmethod
    def _keep_company(plan: Plan, before: Battle) -> None:
        """Colours and alliances go by a fleet's place in the order."""
        ids = {was.id: now.id for was, now in zip(before.fleets, plan.battle.fleets, strict=True)}
        for fleet in before.fleets:
            plan.set_colour(ids[fleet.id], fleet.colour)
        for first, *allies in before.teams:
            for ally in allies:
                plan.ally(ids[ally], ids[first])

    def update(self, dt: float, *, typing: bool) -> None:
        if self._seed_due is not None:
            self._seed_due -= dt
            if self._seed_due <= 0 or not typing:
                self.take_seed()
