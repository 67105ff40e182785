"""Save format 1 had no readouts and no teams, and held a referee's remarks as text.

The rules here are those that format 1 was played and shown under.
"""

import math
from collections import Counter
from typing import Any

from game.files.save.steps.misfit import reading

Json = dict[str, Any]


def to_format_2(save: Json) -> Json:
    with reading("the battle or its opening position"):
        fleets = {fleet["name"]: fleet["id"] for fleet in reversed(save["battle"]["fleets"])}
        scorer = _Scorer(save["battle"], save["checkpoints"][0]["state"])
        readouts = scorer.changes(0, None)
    inputs, events = [], []
    for number, given in enumerate(save["inputs"], 1):
        with reading(f"input {number}"):
            inputs.append(_remark(given, fleets) if given["type"] == "remark" else given)
    for number, event in enumerate(save["events"], 1):
        with reading(f"event {number}"):
            event = _won(event) if event["type"] == "battle_ended" else event
            events.append(_mark(event, fleets) if event["type"] == "referee_intervened" else event)
            readouts += scorer.changes(number, event)
    with reading("the position"):
        state = save["position"]["state"]
        position = save["position"] | {"state": state | {"result": state["result"] and _won(state["result"])}}
    return save | {"inputs": inputs, "events": events, "readouts": readouts, "position": position}


def _won(old: Json) -> Json:
    return old | {"winners": [old["winner"]] if old["winner"] else []}


def _remark(old: Json, fleets: dict[str, str]) -> Json:
    action, detail = old["action"], old["detail"]
    if action == "set_seat":
        name, _, seat = detail.rpartition(": ")
        return {"type": action, "fleet": fleets[name], "seat": seat}
    if action == "force_cubes":
        return {"type": action, "cubes": detail.split()}
    if action == "force_dice":
        return {"type": action, "dice": [int(face) for face in detail.split()]}
    return {"type": action}


def _mark(old: Json, fleets: dict[str, str]) -> Json:
    new = _remark(old, fleets)
    if "seat" in new:
        return old | {"subject": new["fleet"], "detail": new["seat"]}
    chosen = {key: new[key] for key in ("cubes", "dice") if key in new}
    return old | chosen | {"detail": ""} if chosen else old


class _Scorer:
    """Follows just as much of the state as the readouts depend on."""

    def __init__(self, battle: Json, opening: Json) -> None:
        self._numbers, self._fleets = battle["numbers"], {fleet["id"]: fleet for fleet in battle["fleets"]}
        units = [unit for fleet in battle["fleets"] for unit in fleet["units"]]
        self._ships = {berth["id"]: unit["ship"] for unit in units for berth in unit["berths"]}
        self._vessels = {key: dict(vessel) for key, vessel in opening["vessels"].items()}
        self._hazards = dict(opening["hazards"])
        #: By fleet and part of its score.
        self._scores: Counter[tuple[str, str]] = Counter()
        goals = enumerate(battle["objectives"])
        self._holds = {str(index): goal for index, goal in goals if goal["kind"] == "hold"}
        self._inside: dict[str, Counter[str]] = {key: Counter() for key in self._holds}
        self._withdrawn: set[str] = set()
        self._stirred = set(self._holds)
        for vessel in self._vessels.values():
            self._count_inside(vessel, 1)
        self._round, self._ordered = 0, False
        self._shown: Json = {"fleets": {}, "areas": {}, "holds": {}, "bonus": None}
        self._count_losses()

    def changes(self, count: int, event: Json | None) -> list[Json]:
        """The readout after one more event, or before any, if it has changed."""
        shown, moved = self._shown, self._follow(event) if event else list(self._hazards)
        fleets = {key: self._standing(key) for key in self._fleets}
        areas = {key: self._area(self._hazards[key]) for key in moved}
        fleets = {key: each for key, each in fleets.items() if each != shown["fleets"].get(key)}
        areas = {key: each for key, each in areas.items() if each != shown["areas"].get(key)}
        holds = {key: self._holding(key) for key in sorted(self._stirred, key=int)}
        holds = {key: each for key, each in holds.items() if each != shown["holds"].get(key)}
        self._stirred.clear()
        bonus = 1 if self._round + self._ordered <= 6 else 2
        if not (fleets or areas or holds or bonus != shown["bonus"]):
            return []
        shown["fleets"] |= fleets
        shown["areas"] |= areas
        shown["holds"] |= holds
        shown["bonus"] = bonus
        return [{"events": count, "fleets": fleets, "areas": areas, "bonus": bonus, "holds": holds}]

    def _follow(self, event: Json) -> list[str]:
        """Returns the hazards whose areas may have moved."""
        match event["type"]:
            case "round_started":
                self._round, self._ordered = event["round"], False
            case "initiative_set":
                self._ordered = True
            case "points_scored":
                self._scores[event["fleet"], "scored"] += event["points"]
            case "fleet_withdrew":
                self._withdrawn.add(event["fleet"])
                self._stirred.update(self._holds)
            case "hazard_marked" | "hazard_acted":
                self._hazards[event["hazard"]["id"]] = event["hazard"]
                return [event["hazard"]["id"]]
            case "hazard_left":
                del self._hazards[event["hazard"]]
            case "vessel_moved" | "vessel_shifted":
                self._change(self._vessels[event["vessel"]], pose=event["end"])
                return self._hunting(event["vessel"])
            case "hull_damaged" | "rigging_damaged" | "crew_lost" as kind:
                vessel = self._vessels[event["vessel"]]
                by = vessel["hit_by"] if event["by"] in ("", vessel["fleet"]) else event["by"]
                lost = event["amount"] if kind == "hull_damaged" else 0
                self._change(vessel, hit_by=by, hull=vessel["hull"] - lost)
            case "vessel_mended":
                self._change(self._vessels[event["vessel"]], hull=event["hull"])
            case "vessel_lost":
                self._change(self._vessels[event["vessel"]], fate=event["fate"], hit_by=event["by"])
                self._count_losses()
                return self._hunting(event["vessel"])
        return []

    def _hunting(self, vessel: str) -> list[str]:
        return [key for key, hazard in self._hazards.items() if hazard["quarry"] == vessel]

    def _change(self, vessel: Json, **changes: object) -> None:
        self._scores.subtract(self._credit(vessel))
        self._count_inside(vessel, -1)
        vessel.update(changes)
        self._count_inside(vessel, 1)
        self._scores.update(self._credit(vessel))

    def _count_inside(self, vessel: Json, sign: int) -> None:
        for key, hold in self._holds.items() if vessel["fate"] == "afloat" else ():
            if math.dist(vessel["pose"][:2], hold["at"]) <= hold["radius"]:
                self._inside[key][vessel["fleet"]] += sign * self._ships[vessel["id"]]["points"]
                self._stirred.add(key)

    def _holding(self, key: str) -> Json:
        """Most points inside hold an area, unless that is shared."""
        inside = self._inside[key]
        fleets = {each: inside[each] for each in self._fleets if inside[each] and each not in self._withdrawn}
        best = [fleet for fleet, points in fleets.items() if points == max(fleets.values())]
        return {"holder": best[0] if len(best) == 1 else "", "fleets": fleets}

    def _credit(self, vessel: Json) -> dict[tuple[str, str], int]:
        """A vessel's points if it is sunk or taken, and half of them at half hull."""
        ship, rivals = self._ships[vessel["id"]], [key for key in self._fleets if key != vessel["fleet"]]
        by = rivals[0] if len(rivals) == 1 else vessel["hit_by"]
        if vessel["fate"] in ("sunk", "taken"):
            return {(by, "prizes"): ship["points"]}
        crippled = ship["hull"] > vessel["hull"] <= (ship["hull"] + 1) // 2
        return (
            {(by, "crippled"): (ship["points"] + 1) // 2} if crippled and vessel["fate"] != "escaped" else {}
        )

    def _count_losses(self) -> None:
        share, whole = self._numbers["withdraw_share"]
        self._strength = {}
        for fleet in self._fleets:
            own = [(v["fate"], self._ships[key]) for key, v in self._vessels.items() if v["fleet"] == fleet]
            self._strength[fleet] = {
                "lost": sum(ship["points"] for fate, ship in own if fate in ("sunk", "taken")),
                "withdraws_at": sum(ship["points"] for _, ship in own) * share // whole + 1,
                "command": max((ship["command"] for fate, ship in own if fate == "afloat"), default=0),
            }

    def _standing(self, fleet: str) -> Json:
        parts = {part: self._scores[fleet, part] for part in ("prizes", "crippled")}
        return {
            "score": self._scores[fleet, "scored"] + sum(parts.values()),
            **self._strength[fleet],
            **parts,
        }

    def _area(self, hazard: Json) -> list[float]:
        (x, y), kind, quarry = hazard["at"], hazard["kind"], self._vessels.get(hazard["quarry"])
        reach = self._numbers["events"][kind]["reach"]
        if kind == "serpent" and quarry and quarry["fate"] == "afloat":
            x, y, _ = quarry["pose"]
            return [x, y, x, y, self._ships[quarry["id"]]["length"] / 2 + 0.5]
        if hazard["length"]:
            way, length = math.radians(hazard["heading"]), hazard["length"]
            return [x, y, x + math.sin(way) * length, y - math.cos(way) * length, reach]
        return [x, y, x, y, reach if kind == "kraken" else hazard["radius"]]
