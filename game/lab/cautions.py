"""What would make a study's figures, or its files, easy to misread."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from game.lab.study import Study
from game.model.battle import Battle
from game.model.numbers import HouseRules
from game.sequencers.house_rules import in_force, users_of


def not_in_force(rules: Iterable[str], sequencers: Iterable[str]) -> list[str]:
    """A line for each rule that one of the sequencers never uses."""
    played = list(dict.fromkeys(sequencers))
    lines = []
    for rule in rules:
        if idle := [each for each in played if not in_force(rule, each)]:
            under, users = " or ".join(idle), " or ".join(users_of(rule))
            lines.append(f"{rule} is not in force under {under}, only under --sequencer {users}.")
    return lines


def foreseen(study: Study) -> list[str]:
    """What is known before any battle is played."""
    return not_in_force(study.asked, (battle.sequencer for battle in study.variants.values()))


def found(study: Study) -> list[str]:
    """What is known only afterwards. The backstop for `foreseen` needs no table of rules."""
    lines = [
        f"{variant} against {baseline}: {no_effect(count)}"
        for variant, baseline in study.pairs()
        if (count := study.identical(variant, baseline))
        and _as_played(study.variants[variant]) != _as_played(study.variants[baseline])
    ]
    return [*lines, *study.files.left_over(), *study.unkept]


def no_effect(count: int) -> str:
    battles = "the one battle" if count == 1 else f"all {count:,} battles"
    return f"{battles} came out the same under both, so the change had no effect here."


def _as_played(battle: Battle) -> Battle:
    idle = {key: usual for key, usual in asdict(HouseRules()).items() if not in_force(key, battle.sequencer)}
    return replace(battle, rules=replace(battle.rules, **idle))
