"""The command that checks that demo mode lasts the day."""

import os
from typing import Annotated

from typer import Exit, Option

from game.cli import options
from game.cli.terminal import complain, progress_bar, say
from game.cli.window import needing_a_display


def soak(
    booth: options.Booth = None,
    battles: Annotated[int, Option(metavar="N", help="How many battles to see to their end.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same battles and input.")] = 0,
    window: Annotated[bool, Option("--window", help="Show it in a window.")] = False,
) -> None:
    """Run the demo on a fast clock, with random input, and check that it lasts."""
    options.within("--battles", battles, 1, 10_000)
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    if not window:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    from game.checks import soak as endurance
    from game.files.booth import load_booth

    plan = load_booth(booth)
    try:
        with needing_a_display(), progress_bar(battles) as advance:
            report = endurance.soak(battles, options.seed_for(seed), advance, plan)
    except endurance.SoakFailure as failure:
        complain(f"The soak failed with seed {seed}. {failure}")
        raise Exit(1) from None
    inputs = ", ".join(f"{count:,} {kind}" for kind, count in report.inputs.items())
    say(f"Battles seen to the end: {report.battles}. Visits: {report.visits}, with {inputs}.")
    say("No crash and no stuck screen.")
    if battles > endurance.BASELINE:
        say(
            f"Memory: {report.baseline:.0f} MB after battle {endurance.BASELINE}, "
            f"{report.memory[-1]:.0f} MB after the last ({report.growth:+.1%}), "
            f"{max(report.memory):.0f} MB at most after any."
        )
    if report.growth > endurance.GROWTH_ALLOWED:
        complain(f"Memory grew by more than {endurance.GROWTH_ALLOWED:.0%}.")
        raise Exit(1)
