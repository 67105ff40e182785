"""The docs' examples as files, and a sequencer that does all that the draft allows."""

import re
from pathlib import Path

import game
from game.files.code_files import load_code

DOCS = Path(__file__).parents[2] / "docs"


def documented(page):
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


(GUNNER,), (SURGE, OPEN_HAND) = documented("bots.md"), documented("sequencers.md")


def written(folder, text, name, file="mine.py"):
    """FILE.py:NAME"""
    folder.mkdir(exist_ok=True)
    (folder / file).write_text(text, encoding="utf-8")
    return f"{folder / file}:{name}"


def sequencer_from(folder, text, name):
    return load_code(written(folder, text, name), "sequencer")


class Chaos:
    """Turns, half activations, draws and nominations, as the dice fall."""

    def advance(self, draft):
        turn = draft.turn
        if not turn.order:
            return draft.sea_events() or draft.open(reversed(draft.in_play()))
        if turn.nominees and not turn.drawn:
            return draft.draw(turn.fleet, len(turn.nominees))
        if turn.hand:
            cube = turn.hand[-1]
            fleet = {"half": turn.order[len(turn.marks) % 2], "special": ""}.get(cube, cube)
            units = [u for u in draft.ready(fleet) if u in turn.nominees] or draft.ready(fleet)[:2]
            return draft.ask(fleet, units, half=cube == "half") if units else draft.set_aside(cube)
        if turn.nominees:
            return draft.end_draw()
        fleet = draft.next_ready()
        if fleet is None:
            return game.Cue.DONE
        if turn.used < turn.allowance and (ready := draft.ready(turn.fleet)):
            return draft.ask(turn.fleet, ready[-2:], half=turn.used == 1, may_stop=True)
        if draft.notes.get("nominate") == len(turn.marks) + 1 and sum(turn.bag.values()) > 3:
            return draft.ask_nominees(fleet, 3)
        (die,) = draft.roll()
        if die <= 2:
            return draft.start_turn(fleet, 3)
        if sum(turn.bag.values()) < 4:
            return draft.fill_bag({fleet: 3, turn.order[0]: 2, "half": 2, "special": 1})
        if die <= 4:
            return draft.draw(fleet, 2)
        draft.notes["nominate"] = len(turn.marks) + 1
        return game.Cue.CONTINUE
