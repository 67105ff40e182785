"""What is chosen in set-up: the scenario and its plan, the seats, and a generated map's seed."""

import secrets
from collections.abc import Callable
from pathlib import Path

from game.files.scenario.generator import generate_battle
from game.files.scenario.loading import Listed, list_scenarios
from game.match.plan import Plan
from game.match.seats import HUMAN
from game.model.battle import Battle

GENERATED = ":generated"  # no file can have this id on every system
_FIRST = ("narrows", "first-blood")
_TYPING = 0.5  # seconds without a key before a typed seed is made into a map


class Selection:
    """`on_choose` is told the id of each scenario that is chosen."""

    def __init__(self, on_choose: Callable[[str], object]) -> None:
        self.listing: dict[str, Listed] = {}
        self.chosen = _FIRST[0]
        self.plan: Plan | None = None
        """None while the chosen scenario is broken."""
        self.seats = [HUMAN, "captain", "captain", "captain"]
        self.referee = False
        self.seed = str(secrets.randbelow(10_000))
        self.generated_fleets = 2
        self._on_choose = on_choose
        self._seed_due: float | None = None
        self.reload()

    def reload(self, choose: Path | None = None) -> None:
        """Read the scenario files again. The players' changes stay unless their scenario has changed."""
        before = self.listing.get(self.chosen)

        def place(each: Listed) -> tuple[bool, int, int]:
            early = _FIRST.index(each.id) if each.id in _FIRST else len(_FIRST)
            return not each.shipped, early, len(each.battle.fleets) if each.battle and each.shipped else 0

        self.listing = {each.id: each for each in sorted(list_scenarios(), key=place)}
        wanted = next((id for id, each in self.listing.items() if each.path == choose), self.chosen)
        now = self.listing.get(wanted)
        if wanted != GENERATED and not (now and before and now.battle and now.battle == before.battle):
            self.choose(wanted if now else next(iter(self.listing), GENERATED))

    def choose(self, id: str) -> None:
        generated, self._seed_due = id == GENERATED, None
        battle = (
            generate_battle(int(self.seed or 0), self.generated_fleets)
            if generated
            else self.listing[id].battle
        )
        self.chosen, self.plan = id, Plan(battle) if battle else None
        self._on_choose(id)

    def type_seed(self, typed: str) -> None:
        """A map is slow to make, so it waits for a pause in the typing."""
        self.seed, self._seed_due = "".join(c for c in typed if c in "0123456789"), _TYPING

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
