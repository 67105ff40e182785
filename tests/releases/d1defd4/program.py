"""Uses every name, argument and field that the release's docs/bots.md offered, and no more."""

from pathlib import Path

import game

HERE = Path(__file__).parent
REASONS = ("withdrawal", "round_limit", "objective")
DECISION_FIELDS = {
    "nominate": ("units",),
    "activate": ("unit", "half"),
    "challenge": (),
    "fire": ("vessel", "battery", "target", "shot"),
    "ignite": ("vessel",),
    "board": ("vessel", "target"),
    "pass": (),
}
EVENT_FIELDS = {
    "round_started": "round units",
    "phase_started": "phase",
    "challenge_rolled": "challenger holder challenger_die holder_die challenger_command holder_command "
    "bonus won",
    "initiative_set": "order",
    "bag_filled": "cubes",
    "units_nominated": "fleet units",
    "cubes_drawn": "fleet cubes",
    "player_turn_started": "fleet command allowance",
    "unit_activated": "fleet unit half",
    "vessel_moved": "unit vessel",
    "volley_fired": "unit vessel target needs dice hits",
    "hull_damaged": "vessel amount cause",
    "special_triggered": "name family",
    "unit_lost": "fleet unit",
    "battle_ended": "winner reason",
}
HOUSE_RULES = {
    "special_cubes": 2,
    "max_nominations": 2,
    "units_per_half_cube": 4,
    "enemy_acts_first": True,
    "redraw_specials": True,
    "remove_lost_cubes": True,
    "must_activate_two": True,
    "failed_challenge_penalty": 1,
}


def look_round(battle, state):
    fleets = [fleet.id for fleet in battle.fleets]
    assert battle.name
    assert 1 <= state.round <= battle.rounds
    assert 0 <= state.wind_from < 360
    assert state.awaiting.fleet in fleets
    assert state.awaiting.type in ("nominate", "activate", "challenge", "board", "orders")
    for key, vessel in state.vessels.items():
        assert (vessel.id, bool(vessel.unit), vessel.fleet in fleets) == (key, True, True)
        if vessel.afloat:
            assert 0 <= vessel.pose.x <= battle.sea.width
            assert 0 <= vessel.pose.y <= battle.sea.height
            assert 0 <= vessel.pose.heading <= 360
            assert vessel.hull > 0 and vessel.crew >= 0 and vessel.speed >= 0


def brawler(battle, state, rng):
    look_round(battle, state)
    options = game.choices(battle, state)
    for option in options:
        for field in DECISION_FIELDS[option.type]:
            getattr(option, field)
    if state.awaiting.type != "orders":
        return rng.choice(options)
    assert any(vessel.unit == state.awaiting.unit for vessel in state.vessels.values())
    middle = battle.sea.width / 2, battle.sea.height / 2
    heading = rng.choice([None, 90.0])
    if move := game.sail_towards(battle, state, middle, heading=heading):
        return move
    for option in options:
        if isinstance(option, game.Fire) and option.shot == "round":
            assert option == game.Fire(option.vessel, option.battery, option.target)
            return game.Fire(vessel=option.vessel, battery=option.battery, target=option.target, shot="round")
    return game.Pass()


def idler(battle, state, rng):
    """Never gives an order."""
    return game.Pass() if state.awaiting.type == "orders" else game.choices(battle, state)[0]


def bots_play():
    seen = set()
    for sequencer in ("bag", "command", "classic"):
        battle = game.load_battle("narrows", sequencer=sequencer, rules=HOUSE_RULES)
        for seed, seats in enumerate([[brawler, "captain"], ["ensign", brawler], [idler, "random"]]):
            match = game.Match(battle, seats, seed=seed)
            result = match.play_out()
            assert result.winner in (None, *(fleet.id for fleet in battle.fleets))
            assert result.reason in REASONS
            assert (match.events[-1].winner, match.events[-1].reason) == (result.winner, result.reason)
            for event in match.events:
                seen.add(event.type)
                for field in EVENT_FIELDS.get(event.type, "").split():
                    getattr(event, field)
    assert seen >= EVENT_FIELDS.keys()


def a_seed_repeats():
    battle = game.load_battle(HERE / "scenarios" / "the-teeth.toml")
    one, other = (game.Match(battle=battle, seats=["random", brawler], seed=7) for _ in range(2))
    assert one.play_out() == other.play_out()
    assert list(one.events) == list(other.events)


def a_person_plays():
    battle = game.load_battle(name_or_path="first-blood", sequencer=None, rules=None)
    match = game.Match(battle, ["human", "admiral"])
    while match.play_out() is None and match.state.round < 2:
        before = list(match.events)
        try:
            match.submit(game.Fire("nobody", "bow", "nothing"))
        except game.IllegalInput as refusal:
            assert str(refusal)
        else:
            raise AssertionError("an illegal order was taken")
        events = match.submit(game.choices(battle, match.state)[-1])
        assert list(match.events) == before + list(events)


def bad_files_are_refused():
    for scenario, more in (("no-such-scenario", {}), ("narrows", {"rules": {"special_cubes": -1}})):
        try:
            game.load_battle(scenario, **more)
        except game.FileError as error:
            assert str(error)
        else:
            raise AssertionError("a bad scenario was loaded")


for part in (bots_play, a_seed_repeats, a_person_plays, bad_files_are_refused):
    part()
    print(part.__name__)
