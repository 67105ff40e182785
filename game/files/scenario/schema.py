"""The tables of a scenario file. Each checks its own values; `building` checks them against each other."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from game.files import limits
from game.files.values import (
    EDGE,
    ONE_OR_MORE,
    Area,
    Flag,
    Heading,
    Id,
    Line,
    Name,
    Number,
    Prose,
    Spot,
    Whole,
    keyword,
    pick,
)
from game.model.battle import Climate, Edge
from game.model.numbers import HouseRules
from game.model.ships import Colour, Look, Role, Trait
from game.sequencers import SEQUENCERS

FORMAT = 1
_USUAL = HouseRules()

Points = Annotated[Whole, Field(ge=0, le=1000)]
Hull = Annotated[Whole, Field(ge=1, le=200)]
Round = Annotated[Whole, Field(ge=1, le=100)]
Dice = Annotated[Whole, Field(ge=0, le=40)]
Side = Annotated[Number, Field(ge=limits.TABLE_SIDE[0], le=limits.TABLE_SIDE[1])]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class RulesSection(Section):
    sequencer: Annotated[str, keyword(SEQUENCERS, "sequencer")] = "bag"
    special_cubes: Annotated[Whole, Field(ge=0, le=20)] = _USUAL.special_cubes
    max_nominations: Annotated[Whole, Field(ge=1, le=5)] = _USUAL.max_nominations
    units_per_half_cube: Annotated[Whole, Field(ge=0, le=limits.VESSELS)] = _USUAL.units_per_half_cube
    enemy_acts_first: Flag = _USUAL.enemy_acts_first
    redraw_specials: Flag = _USUAL.redraw_specials
    remove_lost_cubes: Flag = _USUAL.remove_lost_cubes
    must_activate_two: Flag = _USUAL.must_activate_two
    failed_challenge_penalty: Annotated[Whole, Field(ge=0, le=20)] = _USUAL.failed_challenge_penalty
    round_bonus: Annotated[Whole, Field(ge=0, le=20)] = _USUAL.round_bonus
    late_round_bonus: Annotated[Whole, Field(ge=0, le=20)] = _USUAL.late_round_bonus
    late_round: Round = _USUAL.late_round
    least_allowance: Annotated[Whole, Field(ge=1, le=limits.COMMAND)] = _USUAL.least_allowance


def rule_range(key: str) -> tuple[int, int]:
    """The least and the most of a house rule that is a number.

    >>> rule_range("max_nominations")
    (1, 5)
    """
    bounds = RulesSection.model_fields[key].metadata
    return next(b.ge for b in bounds if hasattr(b, "ge")), next(b.le for b in bounds if hasattr(b, "le"))


class ShipNumbers(Section):
    """What a class gives and a unit may override."""

    look: Annotated[Look, keyword(get_args(Look), "look")] | None = None
    length: Annotated[Number, Field(ge=0.5, le=20)] | None = None
    beam: Annotated[Number, Field(ge=0.2, le=10)] | None = None
    speed: Annotated[Number, Field(ge=0, le=60)] | None = None
    turn_radius: Annotated[Number, Field(ge=0.5, le=60)] | None = None
    hull: Hull | None = None
    crew: Annotated[Whole, Field(ge=1, le=60)] | None = None
    broadside: Dice | None = None
    bow: Dice | None = None
    command: Annotated[Whole, Field(ge=0, le=limits.COMMAND)] | None = None
    points: Points | None = None
    traits: (
        Annotated[
            tuple[Annotated[Trait, keyword(get_args(Trait), "trait")], ...], Field(max_length=20), ONE_OR_MORE
        ]
        | None
    ) = None

    def given(self) -> dict[str, Any]:
        return {key: value for key in ShipNumbers.model_fields if (value := getattr(self, key)) is not None}


class ClassSection(ShipNumbers):
    like: Name | None = None
    name: Name | None = None
    role: Annotated[Role, keyword(get_args(Role), "role")] | None = None


class UnitSection(ShipNumbers):
    name: Name
    ship_class: Name = Field(alias="class")
    id: Id | None = None
    at: Spot | None = None
    heading: Heading | None = None
    arrives: Round = 1


Units = Annotated[tuple[UnitSection, ...], ONE_OR_MORE]


class FleetSection(Section):
    id: Id
    zone: Id
    name: Name | None = None
    colour: Annotated[Colour, keyword(get_args(Colour), "colour")] | None = None
    team: Name | None = None
    ready_made: Name | None = None
    units: Units = ()


class ZoneSection(Section):
    id: Id
    area: Area
    heading: Heading
    initiative: Flag = False


class OutlineSection(Section):
    outline: tuple[Spot, ...]


class FogSection(Section):
    at: Spot


class MonsterSection(Section):
    kind: Name
    at: Spot
    id: Id | None = None
    hull: Hull | None = None
    points: Points | None = None


class SeaSection(Section):
    width: Side
    height: Side
    wind_from: Heading
    climate: Annotated[Climate, keyword(get_args(Climate), "climate")] = "tropical"
    events: Annotated[tuple[Name, ...], Field(max_length=100), ONE_OR_MORE] = ()
    islands: Annotated[tuple[OutlineSection, ...], ONE_OR_MORE] = ()
    reefs: Annotated[tuple[OutlineSection, ...], ONE_OR_MORE] = ()
    monsters: Annotated[tuple[MonsterSection, ...], Field(max_length=20), ONE_OR_MORE] = ()
    fog: Annotated[tuple[FogSection, ...], Field(max_length=50), ONE_OR_MORE] = ()


class HoldSection(Section):
    kind: Literal["hold"]
    at: Spot
    radius: Annotated[Number, Field(ge=0.5, le=limits.TABLE_SIDE[1])]
    points: Points


class EscortSection(Section):
    kind: Literal["escort"]
    fleet: Id
    units: Annotated[tuple[Name, ...], Field(min_length=1, max_length=limits.VESSELS), ONE_OR_MORE]
    edge: Annotated[Edge, EDGE]
    points: Points
    needed: Annotated[Whole, Field(ge=0, le=limits.VESSELS)] = 0


class SinkSection(Section):
    kind: Literal["sink"]
    fleet: Id
    unit: Name
    points: Points
    decisive: Flag = False


class SlaySection(Section):
    kind: Literal["slay"]
    monster: Name
    points: Points
    decisive: Flag = False


ObjectiveSection = HoldSection | EscortSection | SinkSection | SlaySection
OBJECTIVES: dict[str, type[Section]] = {
    "hold": HoldSection,
    "escort": EscortSection,
    "sink": SinkSection,
    "slay": SlaySection,
}


def with_kind(table: Any) -> Any:
    if isinstance(table, dict) and "kind" in table:
        return table | {"kind": pick(table["kind"], OBJECTIVES, "kind of objective")}
    return table


class ScenarioFile(Section):
    format: Annotated[Whole, Field(ge=1, le=FORMAT)] = FORMAT
    name: Name
    summary: Line = ""
    briefing: Prose = ""
    credit: Line = ""
    rounds: Round = 8
    rules: RulesSection = Field(default_factory=RulesSection)
    #: Checked key by key, in `numbers.py`.
    numbers: dict[str, Any] = {}
    sea: SeaSection
    classes: Annotated[dict[str, ClassSection], Field(max_length=limits.VESSELS)] = {}
    objectives: Annotated[
        tuple[Annotated[ObjectiveSection, Field(discriminator="kind"), BeforeValidator(with_kind)], ...],
        Field(max_length=50),
        ONE_OR_MORE,
    ] = ()
    zones: Annotated[tuple[ZoneSection, ...], Field(max_length=50), ONE_OR_MORE]
    fleets: Annotated[tuple[FleetSection, ...], ONE_OR_MORE]


_SECTIONS: dict[str, type[Section]] = {
    "": ScenarioFile,
    "rules": RulesSection,
    "sea": SeaSection,
    "islands": OutlineSection,
    "reefs": OutlineSection,
    "monsters": MonsterSection,
    "fog": FogSection,
    "classes": ClassSection,
    "zones": ZoneSection,
    "fleets": FleetSection,
    "units": UnitSection,
    **OBJECTIVES,
}


def keys_of(section: str) -> list[str]:
    """The keys of a table, named by its own key or an objective's kind."""
    return [field.alias or key for key, field in _SECTIONS[section].model_fields.items()]


def section_with(key: str) -> str | None:
    """The only table that has `key`, if there is just one."""
    sections = [section for section in _SECTIONS if key in keys_of(section)]
    return sections[0] if len(sections) == 1 else None
