"""What a scenario's text describes, as far as it can be drawn, whatever mistakes it has."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from game.editing.patching import Change, tables_of, value_at
from game.editing.pieces import Piece, PieceKind, corners
from game.files import toml_text
from game.files.problems import FileError, Place, Problem
from game.files.scenario import schema
from game.files.scenario.building import build_battle
from game.files.scenario.building_fleets import Origin, build_classes, build_fleets
from game.files.scenario.building_sea import build_sea, build_zones
from game.files.scenario.findings import Findings
from game.files.scenario.loading import located
from game.files.scenario.numbers import build_numbers
from game.files.scenario.validation import validate
from game.files.values import key_of
from game.geometry.capsule import circle, edge_gap
from game.geometry.pose import Point, Pose
from game.model.battle import Battle, Escort, Hold, Objective
from game.model.numbers import HouseRules
from game.model.ships import Berth, Unit
from game.rules.deployment import DeploymentError, deploy, formation

_BARE = {"name": "?", "sea": {"width": 48, "height": 32, "wind_from": 0}, "zones": (), "fleets": ()}
_BADGE = 0.8  # inches: the radius of an objective that is only a sign on the map


class Sketch:
    """`battle` can always be drawn, but can be played only if there are no `mistakes`.

    `tables` is what the text says, with a ready-made fleet's units listed after its own. `file` is what
    could be read of that, and `places` says where each fleet is in `tables`.
    Raises FileError if the text is not TOML.
    """

    def __init__(self, text: str, battle_id: str = "scenario") -> None:
        self.text, self.tables = text, tables_of(text)
        self._salvage = validate(self.tables)
        self.file = file = self._salvage.file or schema.ScenarioFile.model_validate(_BARE)
        self.readable = self._salvage.file is not None
        found = Findings()
        sea = build_sea(file.sea, found)
        zones = build_zones(file.zones, sea, found)
        classes = build_classes(file.classes, found)
        self.classes = {key: ship for key, ship in classes.items() if ship}
        fleets, origins = build_fleets(file.fleets, classes, zones, found)
        self.mistakes: list[Problem] = []
        try:
            self.battle = build_battle(toml_text.parse(text, "")[0], battle_id)
        except FileError as error:
            self.mistakes = located(error.problems, text)
            rules = HouseRules(**file.rules.model_dump(exclude={"sequencer"}))
            battle = Battle(
                battle_id, file.name, file.summary, file.briefing, file.rounds, file.rules.sequencer, rules,
                build_numbers(file.numbers, found), sea, tuple(zone for zone in zones.values() if zone),
                fleets,
            )  # fmt: skip
            self.battle = replace(_berthed(battle, origins, file), objectives=tuple(_marked(file, battle)))
        self.places = {fleet.id: self._in_text(origins[fleet.id].place[:2]) for fleet in self.battle.fleets}
        #: For each ready-made fleet, the changes that list its units so that they can be edited.
        self.listing: dict[Place, list[Change]] = {}
        #: What was read of each monster and objective.
        self.sections: dict[Place, Any] = {}
        self.pieces = [*self._land(), *self._zones(), *self._presences(), *self._ships(origins)]
        self.pieces += list(self._objectives())

    def value(self, place: Place, default: Any = None) -> Any:
        """What the text says at a place."""
        found = value_at(self.tables, place)
        return default if found is None else found

    def listed(self, *place: str | int) -> list[Any]:
        """The list at a place. Empty if something else was typed there."""
        items = self.value(place)
        return items if isinstance(items, list) else []

    def next_in(self, *place: str | int) -> Place:
        """Where something added to a list will be."""
        return (*place, len(self.listed(*place)))

    def piece(self, place: Place) -> Piece | None:
        """The piece that a place is, or is in."""
        return next((each for each in self.pieces if place[: len(each.place)] == each.place), None)

    def of_kind(self, *kinds: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind in kinds]

    def blamed(self, problem: Problem) -> list[Piece]:
        """The pieces to mark for a mistake or a warning."""
        place, battle = problem.place, self.battle
        if piece := self.piece(place):
            return [piece]
        if place == ("sea", "monsters"):
            sea, monsters = battle.sea, self.of_kind("monster")
            bodies = ((each, circle(each.centre, each.radius)) for each in monsters)
            return [
                each for each, body in bodies
                if battle.land.touches(body) or edge_gap(body, sea.width, sea.height) < 0
            ]  # fmt: skip
        zone = next((f.zone for f in battle.fleets if self.places[f.id] == place[:2]), None)
        zones = [each for each in self.of_kind("zone") if each.subject == zone]
        return zones if len(place) == 2 or "ready_made" in place else []

    def misread(self, problem: Problem) -> Place:
        """The key or table to remove for a mistake that no control can mend, or else nothing."""
        place = problem.place
        unreadable = any(each.place == place for each in self._salvage.problems)
        lost = len(place) > 3 and place[2] == "units" and place[0] == "fleets" and not self.piece(place)
        if lost:
            return place[:4]
        if unreadable or place[:2] == ("sea", "events") or place[:1] == ("classes",) or "ready_made" in place:
            return place if self.value(place) is not None and place not in ((), ("sea",)) else ()
        return ()

    def named(self, objective: Place, word: object) -> Piece | None:
        """The ship or monster that an objective means by a name or an id."""
        goal, battle = self.sections[objective], self.battle
        pieces = self.of_kind("monster" if goal.kind == "slay" else "ship")
        fleets = (id for id in self.places if goal.kind != "slay" and key_of(id) == key_of(goal.fleet))
        groups = [pieces]
        if fleet := next(fleets, None):

            def fits(ship: Piece) -> bool:
                owner = battle.units[ship.subject].fleet
                return battle.hostile(fleet, owner) if goal.kind == "sink" else owner == fleet

            # Of two namesakes, it means the one that it can be about.
            groups.insert(0, list(filter(fits, pieces)))
        return next(filter(None, (_called(word, group) for group in groups)), None)

    def _in_text(self, place: Place) -> Place:
        return self._salvage.in_file(place)

    def _land(self) -> Iterator[Piece]:
        kinds: dict[PieceKind, Any] = {"island": self.file.sea.islands, "reef": self.file.sea.reefs}
        for kind, tables in kinds.items():
            for index, table in enumerate(tables):
                if table.outline:
                    place = self._in_text(("sea", f"{kind}s", index))
                    yield Piece(place, kind, f"{kind.title()} {index + 1}", table.outline)

    def _zones(self) -> Iterator[Piece]:
        for index, zone in enumerate(self.file.zones):
            points, place = corners(zone.area[:2], zone.area[2:]), self._in_text(("zones", index))
            yield Piece(place, "zone", f"Zone {zone.id}", points, zone.heading, subject=zone.id)

    def _presences(self) -> Iterator[Piece]:
        events = self.battle.numbers.events
        for index, table in enumerate(self.file.sea.monsters):
            kind, place = key_of(table.kind), self._in_text(("sea", "monsters", index))
            radius, subject = events[kind].radius if kind in events else 1, f"{kind}:{table.id or index + 1}"
            self.sections[place] = table
            title = kind.replace("_", " ").capitalize()
            yield Piece(place, "monster", title, (table.at,), radius=radius, subject=subject)
        for index, bank in enumerate(self.file.sea.fog):
            place = self._in_text(("sea", "fog", index))
            yield Piece(place, "fog", "Fog bank", (bank.at,), radius=events["fog"].radius)

    def _ships(self, origins: Mapping[str, Origin]) -> Iterator[Piece]:
        for unit in self.battle.units.values():
            origin, pose = origins[unit.id], unit.berths[0].pose
            place = self._in_text(origin.place)
            if place[-1] == "ready_made" and origin.unit:
                fleet, place = place[:2], self.next_in(*place[:2], "units")
                table = origin.unit.model_dump(by_alias=True, exclude_unset=True)
                table = {"name": unit.name, "class": table["class"]} | table
                self.value(fleet)["units"] = [*(self.value((*fleet, "units")) if place[-1] else ()), table]
                self.listing.setdefault(fleet, [((*fleet, "ready_made"), None)]).append((place, table))
            yield Piece(
                place, "ship", unit.name, (pose.point,), pose.heading, subject=unit.id, ship=unit.ship
            )

    def _objectives(self) -> Iterator[Piece]:
        sea, taken = self.battle.sea, set[Point]()
        for index, goal in enumerate(self.file.objectives):
            place = self._in_text(("objectives", index))
            self.sections[place] = goal
            if isinstance(goal, schema.HoldSection):
                yield Piece(place, "hold", "Ring to hold", (goal.at,), radius=goal.radius)
                continue
            if isinstance(goal, schema.EscortSection):
                title, (x, y) = "Escort", edge_spots(sea.width, sea.height)[goal.edge]
            else:
                word = goal.unit if goal.kind == "sink" else goal.monster
                quarry = self.named(place, word)
                title = f"{goal.kind.title()} {quarry.title if quarry else word}"
                x, y = (quarry.centre[0] + 1.8, quarry.centre[1] - 1.8) if quarry else (2, 2)
            while (x, y) in taken:
                y += 2.2 * _BADGE
            taken.add((x, y))
            yield Piece(place, goal.kind, title, ((x, y),), radius=_BADGE)


def _called(word: object, pieces: list[Piece]) -> Piece | None:
    key = key_of(str(word))
    exact = (each for each in pieces if each.subject == word)
    loose = (each for each in pieces if key in map(key_of, (each.title, *each.subject.split(":"))))
    return next(exact, None) or next(loose, None)


def edge_spots(width: float, height: float) -> dict[str, Point]:
    """Where an escort's sign stands for each edge: beside the word that the sea writes there."""
    x, y = width / 2 + 4, height / 2 + 3
    return {"N": (x, 1.5), "E": (width - 1.5, y), "S": (x, height - 1.5), "W": (1.5, y)}


def _marked(file: schema.ScenarioFile, battle: Battle) -> Iterator[Objective]:
    """The objectives that show on the water."""
    for goal in file.objectives:
        if isinstance(goal, schema.HoldSection):
            yield Hold(goal.at, goal.radius, goal.points)
        elif isinstance(goal, schema.EscortSection) and goal.fleet in battle.team_of:
            yield Escort(goal.fleet, (), goal.edge, goal.points)


def _berthed(battle: Battle, origins: Mapping[str, Origin], file: schema.ScenarioFile) -> Battle:
    """Every unit where the text puts it, on land too. A fleet that cannot be drawn up stands in a column."""
    zones, sea = {zone.id: zone for zone in file.zones}, battle.sea
    poses: dict[str, Pose] = {}
    for number, fleet in enumerate(battle.fleets, 1):
        zone = zones.get(fleet.zone)
        left, top, right, bottom = zone.area if zone else (0, 0, sea.width * number / 2.5, sea.height)
        tables = {unit.id: origins[unit.id].unit for unit in fleet.units}
        loose = tuple(unit for unit in fleet.units if not getattr(tables[unit.id], "at", None))
        heading = zone.heading if zone else 0
        for index, unit in enumerate(loose):
            poses[unit.id] = Pose(
                (left + right) / 2, top + (bottom - top) * (index + 0.5) / len(loose), heading
            )
        if any(each.id == fleet.zone for each in battle.zones):
            alone = replace(battle, sea=replace(sea, presences=()), fleets=(replace(fleet, units=loose),))
            with suppress(DeploymentError):
                poses |= {key: unit.berths[0].pose for key, unit in deploy(alone, {}).units.items()}
        for key, table in tables.items():
            if table:
                at = table.at or poses[key].point
                poses[key] = Pose(*at, heading if table.heading is None else table.heading)

    def at_berth(unit: Unit) -> Unit:
        stations = enumerate(formation(unit.ship, poses[unit.id]), 1)
        return replace(unit, berths=tuple(Berth(f"{unit.id}.{n}", unit.name, pose) for n, pose in stations))

    return replace(
        battle, fleets=tuple(replace(f, units=tuple(map(at_berth, f.units))) for f in battle.fleets)
    )
