"""What each unit did in a battle, read from its events."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from game.files.campaign.schema import Deed
from game.model import events as e
from game.model.record import Record
from game.story.words import counted, listed

#: What a deed counts for, beside one hit.
_SINKING, _BOARDING, _SAILING = 4, 3, 1


@dataclass
class Service:
    deeds: Counter[Deed] = field(default_factory=Counter)
    sank: list[str] = field(default_factory=list)
    took: list[str] = field(default_factory=list)

    def story(self) -> str:
        feats = [
            f"{verb} {listed(names)}" for verb, names in (("took", self.took), ("sank", self.sank)) if names
        ]
        if feats:
            return "; ".join(feats)
        if self.deeds["endurance"] > self.deeds["gunnery"]:
            return f"lost {self.deeds['endurance']} hull, and stayed afloat"
        return (
            f"scored {counted(self.deeds['gunnery'], 'hit')}" if self.deeds["gunnery"] else "kept her station"
        )


def services(record: Record) -> defaultdict[str, Service]:
    """By unit. A loss is credited to the last unit that hit the vessel."""
    battle, vessels = record.battle, record.state.vessels
    served: defaultdict[str, Service] = defaultdict(Service)
    struck_by: dict[str, str] = {}
    for event in record.events:
        match event:
            case e.VolleyFired() if event.hits:
                served[event.unit].deeds["gunnery"] += event.hits
                struck_by[event.target] = event.unit
            case e.VesselStruck() if event.hits and event.source in vessels:
                struck_by[event.vessel] = vessels[event.source].unit
            case e.BoardingFought():
                for one, other in ((event.vessel, event.target), (event.target, event.vessel)):
                    served[vessels[one].unit].deeds["boarding"] += _BOARDING
                    struck_by[other] = vessels[one].unit
            case e.HullDamaged():
                served[vessels[event.vessel].unit].deeds["endurance"] += event.amount
            case e.UnitMoved():
                served[event.unit].deeds["sailing"] += _SAILING
            case e.VesselLost(fate="sunk" | "taken") if event.vessel in struck_by:
                service = served[struck_by[event.vessel]]
                (service.sank if event.fate == "sunk" else service.took).append(battle.name_of(event.vessel))
                service.deeds["sinking" if event.fate == "sunk" else "boarding"] += _SINKING
            case e.HazardLeft(why="slain") if event.hazard in struck_by:
                served[struck_by[event.hazard]].sank.append(battle.name_of(event.hazard))
                served[struck_by[event.hazard]].deeds["sinking"] += _SINKING
    return served
