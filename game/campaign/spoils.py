"""The choices that follow a battle or a gift: a prize, a refit and a veteran's trait."""

from dataclasses import replace

from game.campaign import words
from game.campaign.effects import done, told
from game.campaign.ships import enlisted, refit_refusal, sale_price, suits, upgraded, with_ship
from game.campaign.state import Fork, Offer, Ship, Task, Voyage

_TRAITS_OFFERED = 2


def joining(voyage: Voyage) -> str:
    """What one more unit means for the turn order."""
    return "One more cube in the bag." if voyage.sequencer == "bag" else "One more unit to command."


def prize(voyage: Voyage, task: Task) -> Fork:
    ship, after = task.prize, done(voyage)
    assert ship is not None
    story, gold = f"Joined after {voyage.stop.name}.", sale_price(voyage, ship)
    options = []
    if len(voyage.ships) < voyage.campaign.most_units:
        offer = Offer("keep", f"Keep {ship.name}", joining(voyage), picture=ship.ship)
        options.append((offer, told(enlisted(after, ship, story), f"{ship.name} joined the fleet.")))
    else:
        for old in voyage.ships[1:]:
            paid = sale_price(voyage, old)
            rest = replace(after, ships=tuple(s for s in after.ships if s is not old), gold=after.gold + paid)
            detail = f"Your fleet is full. Sell {old.name} for {paid} gold."
            offer = Offer(f"swap:{old.id}", f"Replace {old.name}", detail, ship=old.id)
            options.append((offer, told(enlisted(rest, ship, story), f"{ship.name} replaced {old.name}.")))
    sold = told(replace(after, gold=after.gold + gold), f"You sold {ship.name} for {gold} gold.")
    options.append((Offer("sell", f"Sell {ship.name}", f"+{gold} gold.", picture=ship.ship), sold))
    return Fork(f"Yours to keep or sell: {ship.name}", words.ship_words(ship), tuple(options))


def refit(voyage: Voyage, task: Task) -> Fork:
    key, after = task.subject, done(voyage)
    upgrade = voyage.campaign.upgrades[key]
    stocked = after if task.price is None else replace(after, bought=(*after.bought, f"refit:{key}"))
    options = []
    for ship in voyage.ships:
        fitted = replace(upgraded(ship, upgrade), refits=(*ship.refits, key))
        refusal = refit_refusal(voyage, ship, key)
        detail = "" if refusal else words.change_words(ship.ship, fitted.ship)
        offer = Offer(f"fit:{ship.id}", f"Fit to {ship.name}", detail, task.price or 0, refusal, ship.id)
        options.append(
            (offer, told(with_ship(stocked, fitted), f"You refitted {ship.name}: {upgrade.name}."))
        )
    if task.price is None:
        gold = upgrade.price // 2
        sold = told(replace(after, gold=after.gold + gold), f"{upgrade.name}: sold for {gold} gold.")
        options.append((Offer("sell", "Sell it", f"+{gold} gold."), sold))
    else:
        options.append((Offer("back", "Think again", "Keep your gold.", group="leave"), after))
    return Fork(upgrade.name, f"{upgrade.text} {words.upgrade_words(upgrade)}".strip(), tuple(options))


def traits_for(voyage: Voyage, ship: Ship) -> list[str]:
    """A trait for each of the things that a ship has done most. No two ships afloat share one."""
    upgrades, rng = voyage.campaign.upgrades, voyage.rng(f"traits/{ship.id}")
    held = {each.trait for each in voyage.ships}
    by_deed = {
        deed: key
        for key in rng.sample(list(upgrades), len(upgrades))
        if (deed := upgrades[key].deed) and key not in held and suits(ship, upgrades[key])
    }
    deeds = sorted(by_deed, key=lambda deed: -ship.deeds.get(deed, 0))
    return [by_deed[deed] for deed in deeds[:_TRAITS_OFFERED]]


def promotion(voyage: Voyage, task: Task) -> Fork:
    """The ship may have been sold since the battle, and then there is nothing to offer."""
    options = []
    ship = next((each for each in voyage.ships if each.id == task.subject), None)
    if ship is None:
        return Fork("", "")
    for key in traits_for(voyage, ship):
        trait = voyage.campaign.upgrades[key]
        veteran = replace(upgraded(ship, trait), trait=key)
        detail = f"{trait.text} {words.upgrade_words(trait)}".strip()
        after = told(with_ship(done(voyage), veteran), f"{ship.name} earned a name: {trait.name}.")
        options.append((Offer(f"trait:{key}", trait.name, detail, ship=ship.id), after))
    return Fork(f"A name for {ship.name}", " ".join(ship.history[-2:]), tuple(options))
