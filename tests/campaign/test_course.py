from dataclasses import replace
from random import Random

import pytest

from game.campaign import bot
from game.campaign.battles import battle_for, match_for
from game.campaign.course import conclude, situation, take
from game.campaign.effects import affected
from game.campaign.ships import new_ship
from game.campaign.state import Task
from game.campaign.storing import encode, read_voyage
from game.files.campaign.schema import Effect
from game.files.save.consistency import check_record
from game.files.save.consistent_battle import check_battle
from game.files.save.value_checker import Inconsistent
from game.match.saving import load_match, save_match
from game.model.inputs import Concede, IllegalInput
from game.rules.victory import scores
from tests.campaign.voyaging import at_battle, ended, fresh, shipped

SUNK = {"fate": "sunk", "hull": 0}


def offers(voyage):
    return {offer.key: offer for offer in situation(voyage).offers}


def test_the_shipped_campaign_has_enough_of_everything():
    campaign = shipped()
    assert len(campaign.battles) > 12 and len(campaign.upgrades) >= 15 and len(campaign.encounters) >= 10
    assert 6 <= len(campaign.budgets) <= 8


@pytest.mark.parametrize("seed", range(5))
def test_a_chart_leads_by_choices_to_the_monster(seed):
    voyage = fresh(seed)
    assert voyage == fresh(seed) and voyage.stops != fresh(seed + 1).stops
    reached = {*voyage.onward, *(link for stop in voyage.stops.values() for link in stop.links)}
    assert reached == set(voyage.stops)
    for stop in voyage.stops.values():
        assert len(stop.links) in {7: (0,), 6: (1,)}.get(stop.leg, (2, 3))
        assert 0 < stop.x < 1 and 0 < stop.y < 1 and all((stop.enemy, stop.weather, stop.reward))
        assert (stop.kind == "bellwether") == (stop.leg == 7)
        assert len({voyage.stops[link].kind for link in stop.links}) == len(stop.links)


def test_every_kind_of_battle_takes_the_bulkiest_fleet_and_can_be_saved():
    kinds = {}
    for seed in range(4):
        voyage = fresh(seed, difficulty="hard")
        kinds |= {stop.kind: replace(voyage, path=(stop.id,)) for stop in voyage.stops.values()}
    assert kinds.keys() == shipped().battles.keys()
    for voyage in kinds.values():
        ships = tuple(new_ship("Faith", voyage.classes["sloop"], f"ship-{n}") for n in range(5))
        check_record(match_for(replace(voyage, ships=ships)).record())


def damaged():
    voyage = at_battle()
    flag, frigate, sloops = voyage.ships
    ships = replace(flag, hulls=(5,), crews=(3,)), frigate, replace(sloops, hulls=(1,), crews=(2,))
    return replace(voyage, ships=ships)


def test_a_battle_starts_with_the_damage_which_gives_no_points_and_is_saved(tmp_path):
    match = match_for(damaged())
    mine = {v.id: (v.hull, v.crew) for v in match.state.vessels.values() if v.id.startswith("ship")}
    assert mine == {"ship-1": (5, 3), "ship-2": (10, 5), "ship-3.1": (1, 2)}
    assert not any(scores(match.battle, match.state).values())
    hurt = ended(damaged(), ship_2={"hull": 5, "hit_by": "enemy"})
    assert scores(hurt.battle, hurt.state)["enemy"] == 4
    save_match(match, tmp_path / "a.blindtide")
    assert load_match(tmp_path / "a.blindtide").record() == match.record()


def test_a_save_with_a_ship_that_starts_sunk_is_refused():
    voyage = at_battle()
    battle = battle_for(replace(voyage, ships=(replace(voyage.ships[0], hulls=(0,)),)))
    with pytest.raises(Inconsistent, match="impossible damage"):
        check_battle(battle)


def test_damage_and_losses_carry_over_and_the_flag_passes():
    voyage = at_battle(replace(fresh(), admiral=2), winnings=Effect(gold=7))
    after = conclude(voyage, ended(voyage, ship_1=SUNK, ship_2={"hull": 2}, ship_3_1=SUNK))
    assert [(ship.name, ship.hulls) for ship in after.ships] == [("Lapwing", (4,)), ("Afterthoughts", (2, 2))]
    assert [ship.name for ship in after.lost] == ["Perseverance"] and after.gold == voyage.gold + 7
    assert battle_for(after).units["ship-2"].ship.command == 4


def test_a_prize_joins_or_is_sold():
    voyage = at_battle(winnings=Effect())
    after = conclude(voyage, ended(voyage, enemy_0={"fate": "taken", "hit_by": "you", "hull": 1, "crew": 0}))
    kind = voyage.stop.forces[0].units[0]
    assert take(after, "sell").gold == after.gold + 2 * kind.points
    kept = take(after, "keep").ships[-1]
    assert (kept.ship, kept.hulls, kept.id) == (kind, (3,), "ship-4")


def test_what_each_ending_costs():
    voyage = replace(at_battle(winnings=Effect(gold=7)), gold=40)
    match = match_for(voyage)
    match.submit(Concede("you"))
    ends = [conclude(voyage, each) for each in (match.record(), ended(voyage, "enemy"), ended(voyage, None))]
    assert [(end.log[0].outcome, end.gold, end.morale, end.over) for end in ends] == [
        ("broke_off", 30, 2, False),
        ("lost", 40, 2, False),
        ("drawn", 40, 3, False),
    ]
    assert conclude(replace(voyage, morale=1), match.record()).result == "lost"
    alone = replace(voyage, ships=voyage.ships[:1])
    assert conclude(alone, ended(alone, ship_1=SUNK)).result == "lost"


def test_only_a_win_ends_the_last_battle_well_and_only_its_own_record_counts():
    last = replace(fresh(), path=("7-0",), agenda=(Task("battle"),))
    assert [conclude(last, ended(last, winner)).result for winner in ("you", None)] == ["won", "lost"]
    with pytest.raises(IllegalInput, match="not the battle"):
        conclude(last, ended(at_battle()))


def test_a_port_repairs_what_can_be_paid_for_and_charges_once_for_a_refit():
    voyage = at_battle(then="port", landfall="Tarwick", winnings=Effect())
    port = replace(conclude(voyage, ended(voyage, ship_1={"hull": 2})), gold=4)
    poor = take(port, "repair:ship-1")
    assert (poor.gold, poor.ships[0].hulls) == (0, (6,))
    with pytest.raises(IllegalInput, match="costs 2 gold, and you have 0"):
        take(poor, "repair:ship-1")
    rich = replace(port, gold=50)
    refit = next(offer for offer in offers(rich).values() if offer.group == "refits")
    assert take(take(rich, refit.key), "back").gold == 50
    fitted = take(take(rich, refit.key), "fit:ship-1")
    assert fitted.gold == 50 - refit.price and fitted.ships[0].ship != rich.ships[0].ship
    assert refit.key not in offers(fitted) and fitted.stage == "port"


@pytest.mark.parametrize("seed", range(12))
def test_any_choices_reach_an_end_and_reloading_changes_no_offer(seed, tmp_path):
    rng = Random(seed)
    voyage = fresh(seed, rng.choice(list(shipped().fleets)), rng.choice(["bag", "command"]))
    fates = [{}] * 5 + [{"hull": 1, "crew": 1}, SUNK, {"fate": "taken"}]
    while not voyage.over:
        if voyage.stage == "battle":
            ids = (key.replace("-", "_").replace(".", "_") for key in battle_for(voyage).ships)
            record = ended(voyage, rng.choice(["you"] * 4 + ["enemy"]), **{k: rng.choice(fates) for k in ids})
            voyage = conclude(voyage, record)
            (tmp_path / "v").write_bytes(encode(voyage))
            assert situation(read_voyage(tmp_path / "v")) == situation(voyage)
        else:
            voyage = take(voyage, rng.choice([key for key, o in offers(voyage).items() if not o.refusal]))
        assert voyage.gold >= 0 and len(voyage.ships) <= 5


def test_survivors_get_a_history_from_the_events_and_then_a_trait():
    voyage = at_battle()
    voyage = replace(voyage, ships=tuple(replace(ship, battles=1) for ship in voyage.ships))
    record = bot.fight(voyage, "captain")
    after = conclude(voyage, record)
    stories = " ".join(ship.history[-1] for ship in after.ships)
    beaten = [v for v in record.state.vessels.values() if v.fleet != "you" and v.fate in ("sunk", "taken")]
    assert any(record.battle.name_of(vessel.id) in stories for vessel in beaten)
    while after.stage != "promotion":
        after = take(after, bot.choose(after))
    first, _ = offers(after).values()
    assert [s.id for s in take(after, first.key).ships if s.trait] == [first.ship]


def test_the_bot_breaks_off_from_a_hopeless_fight_unless_that_ends_the_voyage():
    voyage = fresh(difficulty="hard")
    stop = next(stop for stop in voyage.stops.values() if stop.leg == 6)
    voyage = replace(voyage, path=(stop.id,), ships=voyage.ships[2:])
    assert bot.fight(voyage, "captain").state.conceded == ("you",)
    assert not bot.fight(replace(voyage, morale=1), "captain").state.conceded


def test_morale_that_there_is_no_room_for_is_paid_in_gold():
    for morale, gain in ((3, (0, 6)), (2, (1, 0))):
        voyage = replace(fresh(), morale=morale)
        after = affected(voyage, Effect(morale=1))
        assert (after.morale - voyage.morale, after.gold - voyage.gold) == gain


def test_only_a_full_fleet_may_sell_a_ship_in_port_and_never_its_flagship():
    voyage = at_battle(then="port", landfall="Tarwick", winnings=Effect())
    port = conclude(voyage, ended(voyage))
    assert not any(key.startswith("trade:") for key in offers(port))
    more = (replace(port.ships[1], id=f"ship-{n}", name=f"Spare {n}") for n in (8, 9))
    full = replace(port, ships=(*port.ships, *more))
    assert "trade:ship-1" not in offers(full)
    sold = take(full, "trade:ship-9")
    assert (len(sold.ships), sold.gold) == (4, full.gold + 14)
