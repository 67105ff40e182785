"""A study as one HTML file that needs nothing else."""

from dataclasses import asdict

from jinja2 import Environment, StrictUndefined

from game.data import ASSETS
from game.files.problems import printable
from game.lab import charts, verdicts
from game.lab.study import Study
from game.model.battle import Hold
from game.model.numbers import HouseRules

_HEAT = ((255, 240, 180), (250, 180, 80), (222, 84, 48), (110, 16, 48))


def report_html(study: Study) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"percent": lambda part: f"{100 * part:.1f}%", "heat": _heat_colour}
    template = environment.from_string((ASSETS / "lab" / "report.html").read_text(encoding="utf-8"))
    battle = study.battle
    rules = [asdict(variant.rules) for variant in study.variants.values()]
    return template.render(
        study=study,
        battle=battle,
        heading=verdicts.heading(study),
        house_rules=[
            f"{key} = {rules[0][key]}".lower()
            for key, usual in asdict(HouseRules()).items()
            if all(each[key] == rules[0][key] != usual for each in rules)
        ],
        troubles=[printable(line) for line in verdicts.troubles(study)],
        evenness={variant: verdicts.evenness(study, variant) for variant in study.variants},
        verdicts=verdicts.verdicts(study),
        note=verdicts.NOISE_NOTE,
        charts=[chart for measure in study.measures if (chart := charts.interval_chart(study, measure))],
        lengths=charts.length_chart(study),
        heat_maps=charts.heat_maps(study),
        holds=[goal for goal in battle.objectives if isinstance(goal, Hold)],
        kept=[(verdicts.describe(each), printable(str(each.path))) for each in study.kept],
    )


def _heat_colour(heat: float) -> str:
    position = min(heat, 0.999) * (len(_HEAT) - 1)
    cooler, hotter, part = _HEAT[int(position)], _HEAT[int(position) + 1], position % 1
    channels = (round(a + (b - a) * part) for a, b in zip(cooler, hotter, strict=True))
    return "#" + "".join(f"{channel:02x}" for channel in (*channels, round(255 * min(1, 0.15 + heat * 5))))
