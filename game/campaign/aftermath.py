"""What a finished battle does to a voyage."""

from collections import Counter
from dataclasses import replace

from game.campaign import words
from game.campaign.battles import as_in_battle
from game.campaign.deeds import services
from game.campaign.effects import affected
from game.campaign.ships import mended
from game.campaign.spoils import traits_for
from game.campaign.state import Ending, LogEntry, Ship, Task, Voyage
from game.files.campaign.schema import PLAYER, Effect
from game.model.record import Record
from game.rules.damage import credited
from game.story.words import counted

VETERAN_AFTER = 2


def ending_of(record: Record) -> Ending:
    result = record.state.result
    if PLAYER in record.state.conceded:
        return "broke_off"
    if result is None or not result.winners:
        return "drawn"
    return "won" if PLAYER in result.winners else "lost"


def aftermath(voyage: Voyage, record: Record) -> Voyage:
    stop, ending = voyage.stop, ending_of(record)
    voyage, losses = _survivors(voyage, record)
    prizes, pay = ([], 0) if ending == "broke_off" else _takings(voyage, record)
    gold = -words.jettisoned(voyage) if ending == "broke_off" else pay
    cost = Effect.model_construct(gold=gold, morale=-(ending in ("lost", "broke_off")))
    last = stop.leg == voyage.legs
    lead = {"won": "Victory", "drawn": "Neither side gave way", "lost": "Defeat"}.get(ending, "You broke off")
    lines = [f"{lead}."]
    if (cost.gold or cost.morale) and not last:
        paid = " in bounty" if gold > 0 and not cost.morale else ""
        lines = [f"{lead}: {words.effect_words(voyage.campaign, voyage.classes, cost)}{paid}."]
    agenda = [Task("prize", prize=prize) for prize in prizes] + _promotion(voyage)
    voyage = affected(replace(voyage, agenda=(*agenda, *([Task(stop.then)] if stop.then else []))), cost)
    if ending == "won" and not last and stop.winnings != Effect():
        voyage = affected(voyage, stop.winnings)
        lines.append(f"Reward: {words.effect_words(voyage.campaign, voyage.classes, stop.winnings)}.")
    lines += [f"You took {prize.name}." for prize in prizes] + losses
    if last or not voyage.ships:
        voyage = replace(voyage, result="won" if last and ending == "won" else "lost")
    elif voyage.over:
        lines.append("The crews will sail no further.")
    entry = LogEntry(stop.leg, stop.id, "battle", stop.name, tuple(lines), ending)
    return replace(voyage, log=(*voyage.log, entry), news=entry.lines)


def _survivors(voyage: Voyage, record: Record) -> tuple[Voyage, list[str]]:
    """The ships as the battle and their carpenters leave them, and a line for each loss."""
    place, served, mending = voyage.stop.name, services(record), voyage.campaign.mending
    ships, lost, lines = [], [], []
    for ship in voyage.ships:
        vessels = [vessel for vessel in record.state.vessels.values() if vessel.unit == ship.id]
        deeds = dict(Counter(ship.deeds) + served[ship.id].deeds)
        ship = replace(as_in_battle(ship, record.state), battles=ship.battles + 1, deeds=deeds)
        left = ship.hulls
        if not left:
            fate = vessels[-1].fate
            lost.append(replace(ship, history=(*ship.history, f"{place}: {fate}.")))
            lines.append(f"{ship.name}: {fate}.")
            continue
        story = f"{place}: {served[ship.id].story()}."
        ships.append(mended(replace(ship, history=(*ship.history, story)), mending, mending))
        if len(left) < len(vessels):
            lines.append(f"{ship.name} lost {counted(len(vessels) - len(left), 'vessel')}.")
    if ships and ships[0].id != voyage.ships[0].id:
        ships.sort(key=lambda each: -each.ship.points)
        lines.append(f"Your flag passes to {ships[0].name}.")
    return replace(voyage, ships=tuple(ships), lost=(*voyage.lost, *lost)), lines


def _takings(voyage: Voyage, record: Record) -> tuple[list[Ship], int]:
    """The ships taken, and the pay for those sunk. Boats and forts that are taken are sold at once."""
    battle, prices = record.battle, voyage.campaign.prices
    prizes, sold, sunk = [], 0, 0
    for vessel in record.state.vessels.values():
        ship = battle.ships[vessel.id]
        if not battle.hostile(PLAYER, vessel.fleet) or credited(battle, vessel) != PLAYER:
            continue
        if vessel.fate == "taken" and ship.vessels == 1 and not ship.anchored:
            story = f"Taken from {battle.fleet(vessel.fleet).name} at {voyage.stop.name}."
            prize = Ship("", battle.units[vessel.unit].name, ship, (vessel.hull,), (0,), history=(story,))
            prizes.append(mended(prize, voyage.campaign.mending, ship.crew // 2))
        elif vessel.fate == "taken":
            sold += ship.points
        elif vessel.fate == "sunk":
            sunk += ship.points
    return prizes, sold * prices.prize + sunk * prices.bounty // 100


def _promotion(voyage: Voyage) -> list[Task]:
    """One ship after each battle: the one that has done most."""
    due = [s for s in voyage.ships if s.battles >= VETERAN_AFTER and not s.trait and traits_for(voyage, s)]
    return [Task("promotion", max(due, key=lambda ship: sum(ship.deeds.values())).id)] if due else []
