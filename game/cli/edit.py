"""The command that opens the scenario editor."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.window import needing_a_display

_HELP = "A scenario's id or path, or a GeoJSON file of a coast. Without one, a new scenario."


def edit(scenario: Annotated[str | None, typer.Argument(help=_HELP)] = None) -> None:
    """Draw and change a scenario in the window."""
    from game.editing.manuscript import Manuscript, is_coast

    coast = Path(scenario) if scenario and is_coast(Path(scenario)) and Path(scenario).is_file() else None
    manuscript = Manuscript.open(scenario) if scenario and not coast else None
    with needing_a_display():
        from game.ui import launch

        raise typer.Exit(launch.editor(manuscript, coast))
