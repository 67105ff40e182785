"""A study as one HTML file that needs nothing else."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from game.data import game_version
from game.files.problems import printable
from game.lab import cautions, charts, verdicts
from game.lab.measures import DECISIONS
from game.lab.shell import command_line, seen_from
from game.lab.study import Study
from game.model.battle import Hold
from game.model.numbers import HouseRules
from game.story.templates import templates_in

_HEAT = ((255, 240, 180), (250, 180, 80), (222, 84, 48), (110, 16, 48))


def report_html(study: Study, folder: Path = Path(), arguments: Sequence[str] = ()) -> str:
    """`folder` is where the report goes, and `arguments` are those of the command that ran the study."""
    environment = templates_in("lab")
    environment.filters |= {"percent": lambda part: f"{100 * part:.1f}%", "heat": _heat_colour}
    template = environment.get_template("report.html")
    battle = study.battle
    rules = [asdict(variant.rules) for variant in study.variants.values()]
    found = verdicts.verdicts(study)
    measures = verdicts.measured(study)
    drawn = [(each in DECISIONS, chart) for each in measures if (chart := charts.interval_chart(study, each))]
    troubles = (*verdicts.troubles(study), *cautions.foreseen(study), *cautions.found(study))
    return template.render(
        study=study,
        battle=battle,
        heading=verdicts.heading(study),
        sequencers=verdicts.sequencers(study),
        version=game_version(),
        command=printable(command_line(("blindtide", *arguments))) if arguments else "",
        run_in=printable(seen_from(folder, Path())),
        house_rules=[
            f"{key} = {rules[0][key]}".lower()
            for key, usual in asdict(HouseRules()).items()
            if all(each[key] == rules[0][key] != usual for each in rules)
        ],
        troubles=[printable(line) for line in troubles],
        evenness={variant: verdicts.evenness(study, variant) for variant in study.variants},
        verdicts=found,
        differences=charts.difference_charts(found),
        note=verdicts.NOISE_NOTE,
        measures=measures,
        # A variant's name and its figure share a line.
        chart_width=max(320, 170 + 7 * max(map(len, study.variants))),
        charts=[chart for decision, chart in drawn if not decision],
        decision_charts=[chart for decision, chart in drawn if decision],
        nominations=charts.nomination_chart(study),
        lengths=charts.length_chart(study),
        heat_maps=charts.heat_maps(study),
        holds=[goal for goal in battle.objectives if isinstance(goal, Hold)],
        kept=[(verdicts.describe(each), _replay(folder, each.path)) for each in study.kept],
    )


def _replay(folder: Path, save: Path) -> str:
    return printable(command_line(("blindtide", "replay", seen_from(folder, save))))


def _heat_colour(heat: float) -> str:
    position = min(heat, 0.999) * (len(_HEAT) - 1)
    cooler, hotter, part = _HEAT[int(position)], _HEAT[int(position) + 1], position % 1
    channels = (round(a + (b - a) * part) for a, b in zip(cooler, hotter, strict=True))
    return "#" + "".join(f"{channel:02x}" for channel in (*channels, round(255 * min(1, 0.15 + heat * 5))))
