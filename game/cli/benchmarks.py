"""The commands that measure speed: of drawing, and of simulation."""

from pathlib import Path
from typing import Annotated

from typer import Option

from game.cli import options
from game.cli.terminal import BadInput, say, say_json, say_table


def frames(
    seconds: Annotated[int, Option(metavar="N", help="How long each of the two battles plays.")] = 60,
    height: Annotated[
        int, Option(metavar="PIXELS", help="Of a 16:9 window. The targets are for 1080.")
    ] = 1080,
    as_json: options.Json = False,
) -> None:
    """Time the frames of two recorded battles, and launching, memory and idling."""
    from dataclasses import asdict

    from game.checks.frames import run

    size = options.within("--height", height, 720, 2160) * 16 // 9, height
    rows = run(
        options.within("--seconds", seconds, 1, 600),
        size,
        (lambda _: None) if as_json else say,
        "game.cli.app",
    )
    if as_json:
        say_json([asdict(row) for row in rows])
        return
    table = [(row.measure, f"{row.value:.3g} {row.unit}", row.target, row.verdict) for row in rows]
    say_table(("Measure", "Result", "Target", ""), table)


def simulation(
    peer: Annotated[
        Path | None, Option(metavar="PYTHON", help="A Python that has Catanatron 3.2.1, to time it too.")
    ] = None,
    seconds: Annotated[int, Option(metavar="N", help="About how long each measurement runs.")] = 10,
    as_json: options.Json = False,
) -> None:
    """Time battles on one core and on two, and at ten times the size."""
    from dataclasses import asdict

    from game.checks.simulation import PeerError, measure_speed

    try:
        rows = measure_speed(options.within("--seconds", seconds, 1, 600), peer)
    except PeerError as error:
        raise BadInput(str(error)) from None
    if as_json:
        say_json([asdict(row) for row in rows])
        return
    table = [(row.measure, f"{row.value:.3g}", row.target, row.verdict) for row in rows]
    say_table(("Measure", "Result", "Target", ""), table, right=(1,))
    if peer is None:
        say("\nGive --peer to time Catanatron in the same run.")
