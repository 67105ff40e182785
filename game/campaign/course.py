"""The course of a voyage, as pure functions: beginning it, what it offers now, and taking a step."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from game.campaign import landfalls, spoils
from game.campaign.aftermath import aftermath
from game.campaign.battles import seed_for
from game.campaign.chart import draw_chart
from game.campaign.effects import done
from game.campaign.ships import new_ship
from game.campaign.state import Fork, LogEntry, Offer, Ship, Situation, Stage, Task, Voyage
from game.files.campaign.schema import Campaign
from game.files.scenario.catalogue import fleet_limits, ship_classes
from game.files.values import pick
from game.model.inputs import IllegalInput
from game.model.record import Record

SEQUENCERS = ("bag", "command")
_FORKS: Mapping[Stage, Callable[[Voyage, Task], Fork]] = {
    "prize": spoils.prize,
    "refit": spoils.refit,
    "promotion": spoils.promotion,
    "port": landfalls.port,
    "encounter": landfalls.encounter,
}


def starting_ships(campaign: Campaign, fleet: str) -> tuple[Ship, ...]:
    units = enumerate(campaign.fleets[fleet].units, 1)
    return tuple(new_ship(unit.name, ship_classes()[unit.ship_class], f"ship-{n}") for n, unit in units)


def begin(campaign: Campaign, fleet: str, sequencer: str, difficulty: str, seed: int) -> Voyage:
    """Raises `Mistake`, a ValueError, for a fleet, sequencer or difficulty that there is not."""
    fleet = pick(fleet, campaign.fleets, "starting fleet")
    ships = starting_ships(campaign, fleet)
    voyage = Voyage(
        campaign=campaign,
        classes={key: ship_classes()[key] for key in fleet_limits().most},
        seed=seed,
        sequencer=pick(sequencer, SEQUENCERS, "sequencer"),
        difficulty=pick(difficulty, campaign.difficulties, "difficulty"),
        fleet=fleet,
        gold=campaign.fleets[fleet].gold,
        morale=campaign.morale,
        ships=ships,
        stops={},
        joined=len(ships),
    )
    return replace(voyage, stops=draw_chart(voyage))


def fork(voyage: Voyage) -> Fork:
    """It holds the result of every gamble, so players and the bot see only the `situation`."""
    campaign, voyage = voyage.campaign, replace(voyage, news=())
    if voyage.over:
        won = voyage.result == "won"
        return Fork(campaign.name, campaign.victory if won else campaign.defeat)
    if voyage.stage == "battle":
        return Fork(voyage.stop.name, campaign.battles[voyage.stop.kind].text)
    if voyage.agenda:
        return _FORKS[voyage.stage](voyage, voyage.agenda[0])
    options = tuple(
        (
            Offer(f"sail:{stop.id}", stop.name, f"{stop.title}. {stop.objective}.", stop=stop.id),
            replace(voyage, path=(*voyage.path, stop.id), agenda=(Task("battle"),), bought=()),
        )
        for stop in map(voyage.stops.__getitem__, voyage.onward)
    )
    return Fork(
        f"Leg {len(voyage.path) + 1} of {voyage.legs}", "" if voyage.path else campaign.opening, options
    )


def situation(voyage: Voyage) -> Situation:
    now = fork(voyage)
    return Situation(voyage.stage, now.title, now.text, tuple(_priced(voyage, o) for o, _ in now.options))


def _priced(voyage: Voyage, offer: Offer) -> Offer:
    if offer.refusal or offer.price <= voyage.gold:
        return offer
    return replace(offer, refusal=f"It costs {offer.price} gold, and you have {voyage.gold}.")


def take(voyage: Voyage, key: str) -> Voyage:
    """Raises `IllegalInput` with the reason."""
    for offer, after in fork(voyage).options:
        if offer.key == key:
            if refusal := _priced(voyage, offer).refusal:
                raise IllegalInput(refusal)
            return _settled(replace(after, gold=max(0, after.gold - offer.price)))
    raise IllegalInput("That is not on offer.")


def conclude(voyage: Voyage, record: Record) -> Voyage:
    """The voyage after the battle at its stop. Raises `IllegalInput` for any other record."""
    if voyage.stage != "battle" or record.luck.ai_seed != seed_for(voyage):
        raise IllegalInput("This is not the battle that the voyage is waiting for.")
    if not record.state.over:
        raise IllegalInput("The battle is not over.")
    return _settled(aftermath(voyage, record))


def _settled(voyage: Voyage) -> Voyage:
    """Pass over a promotion that has lapsed, and open the log's entry for a landfall."""
    while voyage.stage == "promotion" and not fork(voyage).options:
        voyage = done(voyage)
    stage = voyage.stage
    if (stage == "port" or stage == "encounter") and voyage.log[-1].kind != stage:
        entry = LogEntry(voyage.stop.leg, voyage.stop.id, stage, fork(voyage).title, ())
        return replace(voyage, log=(*voyage.log, entry))
    return voyage
