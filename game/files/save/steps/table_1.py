"""Table game format 1 held only the players' inputs, so its events must be found by playing them again.

The sequencers here are those that format 1 was played under, and must not follow today's.
"""

from collections import Counter
from typing import Any

from game.files.save.steps.misfit import reading

Json = dict[str, Any]
_NOTES = ("stage", "waiting", "challengers", "counted")


def to_format_2(saved: Json) -> Json:
    with reading("the roster"):
        game, moves = _Game(saved["roster"]), []
    for number, inputs in enumerate(saved["moves"], 1):
        game.events = []
        with reading(f"move {number}"):
            for given in inputs:
                game.give(given)
        moves.append(
            {"events": game.events, "pause": game.pause, "outcomes": game.outcomes, "pending": None}
            | {"counters": dict(game.counters), **{name: game.turn[name] for name in _NOTES}}
        )
    end = {"turn": game.turn, "round": game.round, "lost": sorted(game.lost)}
    # Every game of format 1 spoke of fleets.
    return saved | {"format": 2, "roster": saved["roster"] | {"naval": True}, "moves": moves, "end": end}


class _Waiting(Exception):
    """For a decision, or for the outcome that is its argument."""


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _without(items: list[str], item: str) -> list[str]:
    return items[: items.index(item)] + items[items.index(item) + 1 :] if item in items else items


def _rotated(order: list[str], first: str, skip: int = 0) -> list[str]:
    return order[order.index(first) + skip :] + order[: order.index(first) + skip]


class _Game:
    """Nothing in `turn` is changed in place, so a step that must wait is undone with a shallow copy."""

    def __init__(self, roster: Json) -> None:
        self.roster, self.rules = roster, roster["rules"]
        sizes = [len(fleet["units"]) for fleet in roster["fleets"]]
        _require(len(sizes) <= 4 and max(sizes) <= 400 and 0 <= self.rules["special_cubes"] <= 20)
        self.units = {f["id"]: {unit["id"]: unit["command"] for unit in f["units"]} for f in roster["fleets"]}
        self.round = 0
        self.lost: set[str] = set()
        self.counters: Counter[str] = Counter()
        self.events: list[Json] = []
        self.outcomes: list[Json] = []
        self.pause: Json | None = {"why": "round_end"}
        self.wanted: tuple[Any, ...] = ()
        self.new_turn(last_activator="", holder="")

    def new_turn(self, **kept: str) -> None:
        lists = ("order", "nominees", "drawn", "hand", "failed", "waiting", "challengers")
        self.turn: Json = {"sequencer": self.roster["sequencer"], "fleet": "", "stage": "", **kept}
        self.turn |= {name: [] for name in lists} | {
            name: {} for name in ("marks", "filled", "bag", "counted")
        }
        self.turn |= {"allowance": 0, "used": 0}

    def emit(self, type: str, **fields: object) -> None:
        self.events.append({"type": type, **fields})

    def give(self, given: Json) -> None:
        kind, decision = given["type"], None
        if self.wanted:
            wanted, count, pool = self.wanted
            values = given["faces" if wanted == "rolled" else "cubes"]
            _require(kind == wanted and len(values) == count and Counter(values) <= Counter(pool))
            self.outcomes = [*self.outcomes, given]
            self.counters["dice" if kind == "rolled" else "bag"] += 1
        elif kind == "loss":
            _require(given["lost"] != (given["unit"] in self.lost))
            self.lost ^= {given["unit"]}
            self.emit("loss_marked", unit=given["unit"], lost=given["lost"])
            if self.pause:
                return
        elif self.pause:
            _require(kind == "done" and self.pause["why"] != "over")
            if self.pause["why"] == "round_end" and len(self.in_play()) > 1:
                self.round += 1
                self.new_turn(last_activator=self.turn["last_activator"], holder=self.turn["holder"])
                units = {fleet: self.afloat(fleet) for fleet in self.in_play()}
                self.emit("round_started", round=self.round, units=units, sequencer=self.turn["sequencer"])
        else:
            decision = given
        self.run(decision)

    def run(self, decision: Json | None) -> None:
        step = {"bag": self.bag, "command": self.command, "classic": self.classic}[self.turn["sequencer"]]
        self.pause, self.wanted = None if len(self.in_play()) > 1 else {"why": "over"}, ()
        while not self.pause:
            turn, count = dict(self.turn), len(self.events)
            self.decision, self.unused, decision = decision, iter(self.outcomes), None
            try:
                step(self.turn)
            except _Waiting as waiting:
                self.turn, self.wanted = turn, waiting.args
                del self.events[count:]
                return
            self.outcomes = []

    def chance(self, kind: str, count: int, pool: list[Any]) -> Any:
        if (outcome := next(self.unused, None)) is None:
            raise _Waiting(kind, count, pool)
        return outcome["faces" if kind == "rolled" else "cubes"]

    def roll(self, count: int = 1) -> Any:
        return self.chance("rolled", count, [1, 2, 3, 4, 5, 6] * count) if count else []

    def ask(self, only: Json | None = None) -> Json:
        if answer := self.decision or only:
            return answer
        raise _Waiting

    def afloat(self, fleet: str) -> list[str]:
        return [unit for unit in self.units[fleet] if unit not in self.lost]

    def command_of(self, fleet: str) -> int:
        return int(max((self.units[fleet][unit] for unit in self.afloat(fleet)), default=0))

    def ready(self, fleet: str) -> list[str]:
        return [unit for unit in self.afloat(fleet) if unit not in self.turn["marks"]]

    def in_play(self) -> list[str]:
        return [fleet for fleet in self.units if self.afloat(fleet)]

    def rotation(self, first: str, skip: int = 0) -> list[str]:
        return [fleet for fleet in _rotated(list(self.units), first, skip) if self.afloat(fleet)]

    def next_ready(self) -> str | None:
        order, now = self.turn["order"], self.turn["fleet"]
        return next(
            (fleet for fleet in (_rotated(order, now, 1) if now else order) if self.ready(fleet)), None
        )

    def roll_order(self, fleets: list[str], again: bool = False) -> list[str]:
        if len(fleets) < 2:
            return fleets
        rolls = [(fleet, self.roll()[0], self.command_of(fleet)) for fleet in fleets]
        self.emit("initiative_rolled", rolls=rolls, again=again)
        order = []
        for total in sorted({die + add for _, die, add in rolls}, reverse=True):
            order += self.roll_order([fleet for fleet, die, add in rolls if die + add == total], True)
        return order

    def set_order(self, order: list[str], stage: str) -> None:
        self.emit("initiative_set", order=order)
        self.turn.update(order=order, stage=stage)

    def activate(self, fleet: str, units: list[str], halves: list[bool], may_stop: bool = False) -> None:
        turn, forced = self.turn, len(units) * len(halves) == 1 and not may_stop
        answer = self.ask({"type": "activate", "unit": units[0], "half": halves[0]} if forced else None)
        if may_stop and answer["type"] == "pass":
            self.emit("player_turn_stopped", fleet=fleet, used=turn["used"])
            turn["allowance"] = turn["used"]
            return
        _require(answer["type"] == "activate" and answer["unit"] in units and answer["half"] in halves)
        unit, cube = answer["unit"], "half" if answer["half"] else fleet
        drawer = turn["fleet"] if turn["sequencer"] == "bag" else ""
        self.emit("unit_activated", fleet=fleet, unit=unit, half=answer["half"], drawer=drawer)
        turn.update(marks=turn["marks"] | {unit: cube}, last_activator=fleet, used=turn["used"] + 1)
        turn.update(nominees=_without(turn["nominees"], unit), hand=_without(turn["hand"], cube))
        self.pause = {"why": "act", "acting": self.events[-1]}

    def bag(self, turn: Json) -> None:
        afloat = {fleet: len(self.afloat(fleet)) for fleet in self.in_play()}
        if not turn["stage"]:
            self.set_order(self.roll_order(self.in_play()), "nominate")
            per_half = self.rules["units_per_half_cube"]
            halves = sum(afloat.values()) // per_half if per_half else 0
            cubes = afloat | {"half": halves, "special": self.rules["special_cubes"]}
            self.emit("bag_filled", cubes=cubes)
            turn.update(filled=cubes, bag=cubes, counted=afloat)
        elif turn["stage"] == "draw":
            left: Counter[str] = Counter(turn["bag"])
            hand, wanted = [], len(turn["nominees"])
            while wanted:
                drawn = self.chance("drawn", wanted, list(left.elements()))
                left.subtract(drawn)
                hand += drawn
                wanted = drawn.count("special") if self.rules["redraw_specials"] else 0
            self.emit("cubes_drawn", fleet=turn["fleet"], cubes=hand, bag=turn["bag"])
            turn.update(bag=dict(left), drawn=hand, hand=hand, stage="hand")
        elif turn["stage"] == "hand":
            self.resolve(turn, afloat)
        elif fleet := self.next_ready():
            ready = self.ready(fleet)
            units = self.ask({"units": ready} if len(ready) == 1 else None)["units"]
            _require(0 < len(units) <= self.rules["max_nominations"] and Counter(units) <= Counter(ready))
            self.emit("units_nominated", fleet=fleet, units=units)
            turn.update(fleet=fleet, nominees=units, drawn=[], used=0, stage="draw")
        else:
            self.pause = {"why": "round_end"}

    def resolve(self, turn: Json, afloat: dict[str, int]) -> None:
        def set_aside(cube: str) -> None:
            self.emit("cube_set_aside", cube=cube)
            turn["hand"] = _without(hand, cube)

        fleet, hand = turn["fleet"], turn["hand"]
        others = [other for other in turn["order"] if other != fleet and other in hand]
        nominees = [unit for unit in turn["nominees"] if unit in self.ready(fleet)]
        own, halves = hand.count(fleet), hand.count("half")
        if "special" in hand:
            set_aside("special")
            self.pause = {"why": "event"}
        elif (own or halves) and not (others and self.rules["enemy_acts_first"]):
            if own + halves > len(nominees):
                set_aside("half" if halves else fleet)
            else:
                self.activate(fleet, nominees, [False] * bool(own) + [True] * bool(halves))
        elif others and self.ready(others[0]):
            self.activate(others[0], self.ready(others[0]), [False])
        elif others:
            set_aside(others[0])
        else:
            self.emit("hand_resolved", fleet=fleet, unserved=nominees)
            turn.update(nominees=[], stage="nominate")
            if self.rules["remove_lost_cubes"]:
                for each, before in turn["counted"].items():
                    count = min(before - afloat.get(each, 0), turn["bag"][each] - len(self.ready(each)))
                    if count > 0:
                        self.emit("cubes_removed", fleet=each, count=count)
                        turn["bag"] = turn["bag"] | {each: turn["bag"][each] - count}
                turn["counted"] = afloat

    def open_round(self, holder: str, why: str) -> None:
        """Without a bag. With no `holder`, the zone or the dice choose one."""
        if not holder:
            zoned = self.roster["initiative"] in self.in_play()
            holder = self.roster["initiative"] if zoned else self.roll_order(self.in_play())[0]
            why = "zone" if zoned else "roll"
        self.emit("initiative_held", fleet=holder, why=why)
        dice = self.roll(self.rules["special_cubes"])
        triggers = sum(die >= 2 for die in dice)
        if dice:
            self.emit("specials_rolled", dice=dice, needs=2, triggers=triggers)
        self.turn.update(holder=holder, counted={"special": triggers}, stage="start")

    def triggered(self, turn: Json) -> bool:
        if turn["stage"] == "start" and turn["counted"]["special"]:
            turn["counted"], self.pause = {"special": turn["counted"]["special"] - 1}, {"why": "event"}
        return bool(self.pause)

    def classic(self, turn: Json) -> None:
        if not turn["stage"]:
            self.open_round(turn["holder"] and self.rotation(turn["holder"])[0], "kept")
        elif self.triggered(turn):
            return
        elif turn["stage"] == "start":
            self.set_order(self.rotation(turn["holder"]), "turns")
        elif turn["fleet"] and self.ready(turn["fleet"]):
            self.activate(turn["fleet"], self.ready(turn["fleet"]), [False])
        elif fleet := self.next_ready():
            turn.update(fleet=fleet, allowance=len(self.ready(fleet)), used=0)
            self.emit("fleet_turn_started", fleet=fleet, allowance=turn["allowance"])
        else:
            self.pause = {"why": "round_end"}

    def command(self, turn: Json) -> None:
        if not turn["stage"]:
            self.open_round(turn["last_activator"] and self.rotation(turn["last_activator"], 1)[0], "handed")
            turn["waiting"] = self.rotation(turn["holder"])[1:]
        elif self.triggered(turn):
            return
        elif turn["stage"] == "start":
            self.challenges(turn)
        elif turn["used"] < turn["allowance"] and self.ready(turn["fleet"]):
            least = 2 if self.rules["must_activate_two"] else 1
            may_stop = turn["used"] >= least and self.next_ready() != turn["fleet"]
            self.activate(turn["fleet"], self.ready(turn["fleet"]), [False], may_stop)
        elif fleet := self.next_ready():
            penalty = self.rules["failed_challenge_penalty"] * (fleet in turn["failed"])
            command = max(0, self.command_of(fleet) - penalty)
            turn.update(fleet=fleet, allowance=max(2, command), used=0)
            self.emit("player_turn_started", fleet=fleet, command=command, allowance=turn["allowance"])
        else:
            self.pause = {"why": "round_end"}

    def challenges(self, turn: Json) -> None:
        if asked := next((fleet for fleet in turn["waiting"] if self.afloat(fleet)), None):
            answer = self.ask()["type"]
            _require(answer in ("challenge", "pass"))
            if answer == "pass":
                self.emit("challenge_declined", fleet=asked)
            turn["challengers"] = turn["challengers"] + [asked] * (answer == "challenge")
            turn["waiting"] = _without(turn["waiting"], asked)
            return
        holder, dice = turn["holder"], {fleet: self.roll()[0] for fleet in turn["challengers"]}
        if dice:
            held = {"holder": holder, "holder_die": self.roll()[0], "holder_command": self.command_of(holder)}
            bonus = 1 if self.round <= 6 else 2
            totals = {fleet: die + self.command_of(fleet) for fleet, die in dice.items()}
            best = max(totals, key=totals.__getitem__)
            for fleet, die in dice.items():
                won = fleet == best and totals[best] > held["holder_die"] + held["holder_command"] + bonus
                ours = {
                    "challenger": fleet,
                    "challenger_die": die,
                    "challenger_command": self.command_of(fleet),
                }
                self.emit("challenge_rolled", **ours, **held, bonus=bonus, won=won)
                turn.update({"holder": fleet} if won else {"failed": [*turn["failed"], fleet]})
        self.set_order(self.rotation(turn["holder"]), "turns")
