"""A screen, or an overlay on one."""

from game.ui.shell.app import App
from game.ui.shell.base_scene import BaseScene
from game.ui.widgets.controls import Controls


class Scene(BaseScene):
    """Subclass it, and override what you need of `BaseScene`. It goes elsewhere through `app.navigator`."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.controls = Controls(app.refuse, app.sound.play, keeps_focus=self.keeps_focus)
