"""Ports and encounters."""

from collections.abc import Iterator
from dataclasses import replace

from game.ai.naming import name_units
from game.campaign import words
from game.campaign.effects import affected, done, drawn, for_sale, told
from game.campaign.ships import enlisted, mended, names_in_use, new_ship, refit_refusal, sale_price, with_ship
from game.campaign.spoils import joining
from game.campaign.state import Fork, Offer, Ship, Task, Voyage
from game.files.campaign.schema import Effect
from game.story.words import counted, listed, sentence

_SHIPS_STOCKED, _REFITS_STOCKED = 2, 3
Option = tuple[Offer, Voyage]


def port(voyage: Voyage, _: Task) -> Fork:
    repairs = [option for ship in voyage.ships for option in _repair(voyage, ship)]
    stock = [*_ships(voyage), *_trade_ins(voyage), *_refits(voyage), *_shore(voyage)]
    stock = [(offer, after) for offer, after in stock if offer.key not in voyage.bought]
    leave = Offer("leave", "Set sail", group="leave"), done(voyage)
    return Fork(voyage.stop.landfall, "The yard is open, and wants paying.", (*repairs, *stock, leave))


def _sold(voyage: Voyage, key: str, line: str) -> Voyage:
    return told(replace(voyage, bought=(*voyage.bought, key)), line)


def _repair(voyage: Voyage, ship: Ship) -> Iterator[Option]:
    """All of it or, for a purse too light, as much as that will pay for: hull first."""
    prices, kind = voyage.campaign.prices, ship.ship
    each = kind.points * prices.ship
    whole, price = ship, 0
    for hull, crew in [(1, 0)] * (kind.hull - min(ship.hulls)) + [(0, 1)] * (kind.crew - min(ship.crews)):
        better = mended(whole, hull, crew)
        more = (sum(better.hulls + better.crews) - sum(whole.hulls + whole.crews)) * prices.repair
        if price and price + more > voyage.gold:
            break
        whole, price = better, price + more
    gains = {"hull": sum(whole.hulls) - sum(ship.hulls), "crew": sum(whole.crews) - sum(ship.crews)}
    parts = [f"+{amount} {what}" for what, amount in gains.items() if amount]
    vessels = min(kind.vessels - len(ship.hulls), max(int(not price), (voyage.gold - price) // max(1, each)))
    if vessels:
        whole = replace(
            whole, hulls=whole.hulls + (kind.hull,) * vessels, crews=whole.crews + (kind.crew,) * vessels
        )
        parts.append(counted(vessels, "new vessel"))
    if parts:
        label, detail = f"Repair {ship.name}", f"{listed(parts)}."
        offer = Offer(
            f"repair:{ship.id}", label, detail, price + vessels * each, ship=ship.id, group="repair"
        )
        yield offer, told(with_ship(voyage, whole), f"You repaired {ship.name}: {detail}")


def _ships(voyage: Voyage) -> Iterator[Option]:
    most, stock = voyage.campaign.most_units, for_sale(voyage)
    stock = voyage.rng("ships").sample(stock, _SHIPS_STOCKED)
    if all(ship.ship.role != "flagship" for ship in voyage.ships):
        flagships = [ship for ship in voyage.classes.values() if ship.role == "flagship"]
        stock.append(voyage.rng("flagship").choice(flagships))
    for kind in stock:
        (name,) = name_units([kind], voyage.rng(f"name/{kind.id}"), names_in_use(voyage))
        ship, key = new_ship(name, kind), f"buy:{kind.id}"
        after = enlisted(voyage, ship, f"Bought at {voyage.stop.landfall}.")
        if kind.role == "flagship":
            after = replace(after, ships=(after.ships[-1], *after.ships[:-1]))
        offer = Offer(
            key,
            f"Buy {name}",
            f"{words.ship_words(ship)} {joining(voyage)}",
            ship.points * voyage.campaign.prices.ship,
            f"A fleet has at most {counted(most, 'unit')}: sell one first."
            if len(voyage.ships) >= most
            else "",
            picture=kind,
            group="ships",
        )
        yield offer, _sold(after, key, f"{name} joined the fleet.")


def _trade_ins(voyage: Voyage) -> Iterator[Option]:
    """Only to make room, so that no fleet can be sold down to nothing."""
    for ship in voyage.ships[1:] if len(voyage.ships) >= voyage.campaign.most_units else ():
        gold, rest = sale_price(voyage, ship), tuple(each for each in voyage.ships if each is not ship)
        offer = Offer(f"trade:{ship.id}", f"Sell {ship.name}", f"+{gold} gold.", ship=ship.id, group="ships")
        yield offer, told(replace(voyage, ships=rest, gold=voyage.gold + gold), f"You sold {ship.name}.")


def _refits(voyage: Voyage) -> Iterator[Option]:
    """A refit is paid for only once a ship is chosen for it."""
    refits = voyage.campaign.refits
    for key in voyage.rng("refits").sample(refits, min(len(refits), _REFITS_STOCKED)):
        upgrade = voyage.campaign.upgrades[key]
        refusal = "No ship can take it." if all(refit_refusal(voyage, s, key) for s in voyage.ships) else ""
        detail = words.upgrade_words(upgrade)
        offer = Offer(f"refit:{key}", upgrade.name, detail, upgrade.price, refusal, group="refits")
        task = Task("refit", key, price=upgrade.price)
        yield offer, replace(voyage, gold=voyage.gold + upgrade.price, agenda=(task, *voyage.agenda))


def _shore(voyage: Voyage) -> Iterator[Option]:
    prices = voyage.campaign.prices
    if voyage.morale < voyage.campaign.morale:
        offer = Offer("shore_leave", "Shore leave", "+1 morale.", prices.shore_leave, group="shore")
        yield offer, _sold(affected(voyage, Effect(morale=1)), offer.key, "The crews had a night ashore.")
    if voyage.sequencer == "command":
        price = prices.admiral * (voyage.admiral + 1)
        offer = Offer("admiral", "Hire a flag officer", "+1 Command.", price, group="shore")
        yield offer, _sold(affected(voyage, Effect(admiral=1)), offer.key, "A flag officer came aboard.")


def encounter(voyage: Voyage, _: Task) -> Fork:
    campaign = voyage.campaign
    meeting, options = campaign.encounters[voyage.stop.landfall], []
    for index, choice in enumerate(meeting.choices):
        rng = voyage.rng(f"choice/{index}")
        hoped, feared = drawn(voyage, choice, rng), drawn(voyage, choice.otherwise, rng)
        good, bad = (words.effect_words(campaign, voyage.classes, each) for each in (hoped, feared))
        lucky = rng.random() * 100 < choice.chance
        detail = (
            f"{sentence(good)}." if choice.chance == 100 else f"{choice.chance}%: {good}. Otherwise {bad}."
        )
        result = good if lucky else bad
        lines = [(choice if lucky else choice.otherwise).text or f"{choice.label}."]
        lines += [f"{sentence(result)}."] * (result != words.NOTHING)
        after = told(affected(done(voyage), hoped if lucky else feared), *lines)
        if voyage.morale + min(hoped.morale, feared.morale if choice.chance < 100 else 0) <= 0:
            detail += " With no morale left, the voyage ends."
        options.append((Offer(f"choice:{index}", choice.label, detail, choice.price), after))
    return Fork(meeting.name, meeting.text, tuple(options))
