"""The rules in words, read from assets/text and filled in with a battle's own numbers."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from game.data import ASSETS
from game.model.numbers import HouseRules, NavalRules
from game.model.own_code import is_own, short_name
from game.story.figures import event_figures, figures
from game.story.own_rules import SequencerLines, own_line
from game.story.words import Line

Kind = Literal["source", "ruling", "ours", "house", "own", "credit"]

LABELS: Mapping[Kind, str] = {
    "source": "From the source",
    "ruling": "Our ruling",
    "ours": "Our own rule",
    "house": "House rule in force",
    "own": "Your own code",
    "credit": "Credit",
}
DEFAULTS = HouseRules()


@dataclass(frozen=True, slots=True)
class Rule:
    """`id` is a number such as "B5", or a word: an event, trait or condition goes by its own name."""

    id: str
    title: str
    kind: Kind
    effect: str
    #: How long an event lasts, and a monster's hull and points: one on the sea has figures of its own.
    usual: str = ""
    #: Where the system that it belongs to was published, unless that is our own.
    source: str = ""

    @property
    def text(self) -> str:
        return f"{self.effect} {self.usual}".rstrip()

    @property
    def label(self) -> str:
        return f"From {self.source}" if self.kind == "source" and self.source else LABELS[self.kind]

    @property
    def provenance(self) -> str:
        """The label in full, for a rule that is shown apart from its chapter."""
        silent = f", where {self.source} is silent" if self.source and self.kind == "ruling" else ""
        return self.label + silent

    @property
    def heading(self) -> str:
        return f"{self.id} {self.title}" if self.id[1:].isdigit() else self.title


@dataclass(frozen=True, slots=True)
class Chapter:
    id: str
    title: str
    intro: str
    rules: tuple[Rule, ...]


@lru_cache(maxsize=4)
def _read(name: str) -> Mapping[str, Any]:
    return tomllib.loads((ASSETS / "text" / f"{name}.toml").read_text(encoding="utf-8"))


def _chapters() -> Mapping[str, Any]:
    return {**_read("turns"), **_read("naval"), **_read("events")}


def rulebook(numbers: NavalRules, house: HouseRules = DEFAULTS) -> tuple[Chapter, ...]:
    """Every chapter, ending with the credits."""
    values = figures(numbers, house)
    chapters = [
        Chapter(
            key,
            chapter["title"],
            chapter["intro"],
            tuple(
                _written(name, chapter, numbers, house, values)
                for name, entry in chapter["rules"].items()
                if _in_force(entry, numbers) or "otherwise" in entry
            ),
        )
        for key, chapter in _chapters().items()
    ]
    sources, ours = _read("choices")["credits"]
    thanks = (Rule("sources", "Sources", "credit", sources), Rule("unofficial", "Unofficial", "credit", ours))
    return (*chapters, Chapter("credits", "Credits", "", thanks))


def rule(name: str, numbers: NavalRules, house: HouseRules = DEFAULTS) -> Rule:
    if is_own(name):
        return own_chapter(name).rules[0]
    for chapter in _chapters().values():
        if name in chapter["rules"]:
            return _written(name, chapter, numbers, house, figures(numbers, house))
    raise KeyError(name)


def own_chapter(sequencer: str) -> Chapter:
    line = own_line(sequencer)
    intro = (
        f"In this battle {short_name(sequencer)} decides who acts next. Every unit still acts once a round."
    )
    return Chapter(sequencer, line.title, intro, (Rule(sequencer, line.title, "own", line.text),))


def _in_force(entry: Mapping[str, str], numbers: NavalRules) -> bool:
    return "number" not in entry or bool(getattr(numbers, entry["number"]))


def _written(
    name: str, chapter: Mapping[str, Any], numbers: NavalRules, house: HouseRules, values: Mapping[str, str]
) -> Rule:
    entry = chapter["rules"][name]
    text = entry["text"] if _in_force(entry, numbers) else entry.get("otherwise", entry["text"])
    key = entry.get("house")
    kind = next(kind for kind in LABELS if kind == entry["kind"])
    if key and getattr(house, key) != getattr(DEFAULTS, key):
        kind, text = "house", entry.get("changed" if getattr(house, key) else "zero", text)
    if any(getattr(house, each) != getattr(DEFAULTS, each) for each in entry.get("quotes", ())):
        kind = "house"
    if event := numbers.events.get(entry.get("event", name)):
        values = {**values, **event_figures(event)}
    usual = entry.get("usual", "").format_map(values)
    return Rule(name, entry["title"], kind, text.format_map(values), usual, chapter.get("source", ""))


def house_rule_lines() -> Mapping[str, Line]:
    """By the keys of `HouseRules`."""
    return {key: Line(**line) for key, line in _read("choices")["house_rules"].items()}


def sequencer_lines() -> Mapping[str, Line]:
    return SequencerLines({key: Line(**line) for key, line in _read("choices")["sequencers"].items()})


def credits() -> str:
    return " ".join(_read("choices")["credits"])
