"""The tables of a campaign file. Each checks its own values; `loading` checks them against each other."""

from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from game.files.scenario import schema as scenario
from game.files.scenario.schema import RulesSection, Section
from game.files.values import ONE_OR_MORE, Id, Line, Name, Number, Whole, key_of, keyword
from game.model.ships import Colour, Trait

FORMAT = 1
#: The id of the player's fleet, and what an objective calls its flagship.
PLAYER, FLAGSHIP = "you", "flagship"
#: In place of a ship class or a refit: one is drawn.
ANY = "any"
MOST_ENTRIES, MOST_LEGS, MOST_BUDGET, MOST_UNITS = 60, 20, 100, 10

MOST_GOLD = 1000

Icon = Literal["fight", "hold", "escort", "fort", "monster", "storm", "final"]
Deed = Literal["gunnery", "sinking", "boarding", "endurance", "sailing"]
Level = Literal["random", "ensign", "captain", "admiral"]
DIFFICULTIES = ("easy", "normal", "hard")

T = TypeVar("T")
Some = Annotated[tuple[T, ...], Field(max_length=MOST_ENTRIES), ONE_OR_MORE]
Named = Annotated[dict[Name, T], Field(max_length=MOST_ENTRIES)]
Key = Annotated[Name, AfterValidator(key_of)]
Gold = Annotated[Whole, Field(ge=0, le=MOST_GOLD)]
Percent = Annotated[Whole, Field(ge=0, le=200)]
Change = Annotated[Whole, Field(ge=-20, le=20)]
Leg = Annotated[Whole, Field(ge=1, le=MOST_LEGS)]


class Effect(Section):
    """What a reward or a choice does. `hull` and `crew` are for every ship that is no squadron."""

    gold: Annotated[Whole, Field(ge=-MOST_GOLD, le=MOST_GOLD)] = 0
    morale: Change = 0
    admiral: Change = 0
    hull: Change = 0
    crew: Change = 0
    ship: Key | None = None
    refit: Key | None = None


class Reward(Effect):
    #: The enemy's budget at a stop with this reward, in percent.
    threat: Percent = 100


class Outcome(Effect):
    text: Line = ""


class Choice(Outcome):
    """With a `chance` below 100, `otherwise` may happen instead."""

    label: Name
    price: Gold = 0
    chance: Annotated[Whole, Field(ge=1, le=100)] = 100
    otherwise: Outcome = Field(default_factory=Outcome)


class Encounter(Section):
    name: Name
    text: Line
    choices: Annotated[tuple[Choice, ...], Field(min_length=1, max_length=4), ONE_OR_MORE]


class Upgrade(Section):
    """A refit, which has a `price`, or a veteran's trait, which has a `deed`. Its numbers are added."""

    name: Name
    text: Line = ""
    price: Gold = 0
    deed: Annotated[Deed, keyword(get_args(Deed), "deed")] | None = None
    speed: Change = 0
    turn_radius: Annotated[Number, Field(ge=-20, le=20)] = 0
    hull: Change = 0
    crew: Change = 0
    broadside: Change = 0
    bow: Change = 0
    command: Change = 0
    traits: Some[Annotated[Trait, keyword(get_args(Trait), "trait")]] = ()


class StartingUnit(Section):
    name: Name
    ship_class: Key = Field(alias="class")


class Start(Section):
    name: Name
    text: Line = ""
    colour: Annotated[Colour, keyword(get_args(Colour), "colour")] = "blue"
    gold: Gold = 0
    units: Annotated[tuple[StartingUnit, ...], Field(min_length=1, max_length=MOST_UNITS), ONE_OR_MORE]


class Difficulty(Section):
    level: Annotated[Level, keyword(get_args(Level), "level")]
    budget: Percent = 100


class BattleFleet(Section):
    """A fleet in a kind of battle: its own `units`, and more drafted for `share` of the leg's budget."""

    id: Id
    zone: Id
    name: Name | None = None
    team: Name | None = None
    share: Percent = 100
    classes: Some[Key] = ()
    #: The round in which the lesser half of the drafted units comes.
    late: scenario.Round = 1
    units: Annotated[scenario.Units, Field(max_length=MOST_UNITS)] = ()


class Beast(Section):
    """Numbers for the monsters that start on the table, and any more of their kinds."""

    dice: scenario.Dice | None = None
    radius: Annotated[Number, Field(ge=0.5, le=6)] | None = None
    reach: Annotated[Number, Field(ge=0.5, le=12)] | None = None
    victims: Annotated[Whole, Field(ge=1, le=10)] | None = None


class BattleKind(Section):
    name: Name
    text: Line = ""
    objective: Name = "Sink more than you lose"
    icon: Annotated[Icon, keyword(get_args(Icon), "icon")] = "fight"
    from_leg: Leg = 1
    rounds: scenario.Round = 4
    rules: RulesSection = Field(default_factory=RulesSection)
    sea: scenario.SeaSection
    beast: Beast = Field(default_factory=Beast)
    objectives: Some[
        Annotated[scenario.ObjectiveSection, Field(discriminator="kind"), BeforeValidator(scenario.with_kind)]
    ] = ()
    zones: Some[scenario.ZoneSection] = ()
    fleets: Annotated[tuple[BattleFleet, ...], Field(max_length=4), ONE_OR_MORE] = ()


class Prices(Section):
    #: Of a point of hull or crew.
    repair: Annotated[Whole, Field(ge=1, le=100)] = 1
    #: These two are for each point of a ship, bought and sold.
    ship: Gold = 3
    prize: Gold = 2
    #: The percentage of the points sunk that is paid in gold.
    bounty: Gold = 50
    shore_leave: Gold = 15
    #: Paid in place of each point of morale that there is no room for.
    spare_morale: Gold = 6
    admiral: Gold = 15
    #: The percentage of the gold that is lost by breaking off.
    breaking_off: Annotated[Whole, Field(ge=0, le=100)] = 25


class Campaign(Section):
    format: Annotated[Whole, Field(ge=1, le=FORMAT)] = FORMAT
    name: Name
    opening: Line = ""
    victory: Line = "The voyage is won."
    defeat: Line = "The voyage is lost."
    #: The enemy's points on each leg. There is one battle a leg.
    budgets: Annotated[
        tuple[Annotated[Whole, Field(ge=1, le=MOST_BUDGET)], ...], Field(min_length=1, max_length=MOST_LEGS)
    ]
    finale: Key
    morale: Annotated[Whole, Field(ge=1, le=9)] = 3
    most_units: Annotated[Whole, Field(ge=1, le=MOST_UNITS)] = 5
    #: The hull and crew that each vessel gets back after a battle.
    mending: Annotated[Whole, Field(ge=0, le=200)] = 2
    #: The enemy's budgets under Command, in percent.
    under_command: Percent = 100
    places: Some[Name] = ()
    ports: Some[Name] = ()
    prices: Prices = Field(default_factory=Prices)
    difficulties: Named[Difficulty] = Field(
        default_factory=lambda: {
            "easy": Difficulty(level="ensign", budget=80),
            "normal": Difficulty(level="captain"),
            "hard": Difficulty(level="captain", budget=120),
        }
    )
    rewards: Some[Reward] = ()
    #: House rules that some stops have.
    waters: Some[RulesSection] = ()
    fleets: Annotated[Named[Start], Field(min_length=1, max_length=8)]
    upgrades: Named[Upgrade] = Field(default_factory=dict)
    encounters: Named[Encounter] = Field(default_factory=dict)
    battles: Annotated[Named[BattleKind], Field(min_length=1)]

    def enemy_budget(self, difficulty: str, sequencer: str) -> int:
        """In percent of the legs' budgets."""
        share = self.under_command if sequencer == "command" else 100
        return round(self.difficulties[difficulty].budget * share / 100)

    @property
    def refits(self) -> list[str]:
        return [key for key, upgrade in self.upgrades.items() if upgrade.deed is None]


def sides_of(kind: BattleKind) -> tuple[BattleFleet, ...]:
    """The player's first. Those that are not listed are the player in the west and an enemy in the east."""
    mine = [side for side in kind.fleets if side.id == PLAYER] or [BattleFleet(id=PLAYER, zone="west")]
    others = [side for side in kind.fleets if side.id != PLAYER] or [BattleFleet(id="enemy", zone="east")]
    return (*mine, *others)
