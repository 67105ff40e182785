"""The way into the campaign."""

from pathlib import Path

from game.campaign.logbook import read_voyages
from game.files.campaign.loading import load_campaign
from game.files.problems import FileError
from game.ui.campaign.start import StartScreen, resume
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog


def open_campaign(app: App, path: Path | None = None) -> None:
    """Go on with the latest voyage in progress, or offer a new one. With a `path`, only of that campaign."""
    try:
        campaign = load_campaign(path)
    except FileError as error:
        app.push(Dialog(app, "This campaign cannot be opened", str(error)))
        return
    for index, listed in enumerate(read_voyages()):
        voyage = listed.voyage
        if voyage is None and index == 0:
            app.push(StartScreen(app, campaign))
            app.push(Dialog(app, "Your last voyage cannot be opened", listed.error))
            return
        if voyage and not voyage.over and (path is None or voyage.campaign == campaign):
            resume(app, campaign, listed.folder, lambda: None)
            return
    app.push(StartScreen(app, campaign))
