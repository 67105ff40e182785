"""The command that makes a scenario from a real coast."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from game.cli.outputs import guard, write_output
from game.cli.terminal import BadInput, say


def import_coast(
    file: Annotated[Path, Argument(metavar="FILE.geojson", help="Land as polygons, in degrees.")],
    box: Annotated[str, Option(metavar="W,S,E,N", help="Degrees, such as -6.2,35.6,-5,36.4.")],
    out: Annotated[Path, Option(metavar="FILE.toml", help="The scenario to write.")],
    width: Annotated[str, Option(metavar="INCHES", help="The table's width; its height follows.")] = "60",
    name: Annotated[str, Option(metavar="TEXT", help="The scenario's title.", show_default=False)] = "",
) -> None:
    """Make a two-fleet scenario from the land in a GeoJSON file."""
    from game.files.coast.frame import CoastError, CoastFrame, box_of, number_of
    from game.files.coast.geojson import read_atlas
    from game.files.coast.importing import coast_scenario
    from game.files.scenario.loading import parse_scenario
    from game.story.words import counted

    try:
        frame = CoastFrame.checked(box_of(box), number_of(width, "width"))
        guard({"--out": out}, [file])
        text = coast_scenario(read_atlas(file), frame, name)
    except CoastError as error:
        raise BadInput(str(error)) from None
    battle = parse_scenario(text, source=str(out))
    write_output(out, text.encode())
    land, fleet = counted(len(battle.sea.islands), "island"), counted(len(battle.fleets[0].units), "unit")
    say(f'Wrote {out}: {battle.name}, {frame.width:g}" by {frame.height:g}", {land}, {fleet} a side.')
    if len(battle.fleets[0].units) < 3:
        say("The sea is cramped. A greater --width makes room for larger fleets.")
