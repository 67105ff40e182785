"""The screens that are open, one above another."""

from game.ui.shell.base_scene import BaseScene


class SceneStack:
    def __init__(self) -> None:
        self.scenes: list[BaseScene] = []
        #: Whether what was last drawn, and so the list of controls, is out of date.
        self._stale = True

    @property
    def scene(self) -> BaseScene:
        """The scene on top."""
        return self.scenes[-1]

    def in_view(self) -> list[BaseScene]:
        """The top scene and any that show beneath it, lowest first."""
        lowest = max((index for index, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        return self.scenes[lowest:]

    def push(self, scene: BaseScene) -> None:
        if self.scenes:
            self.scene.let_go()
        self.scenes.append(scene)
        self._uncover()

    def pop(self) -> None:
        """Close the top scene. Closing the last one ends the game."""
        self.scenes.pop().leave()
        self._uncover()

    def replace(self, scene: BaseScene) -> None:
        """Put a scene in the place of the top one."""
        self.scenes.pop().leave()
        self.push(scene)

    def unwind(self, keep: int = 1, then: BaseScene | None = None) -> None:
        """Close all but the lowest `keep` scenes (by default, back to the title), and `then` open one."""
        while len(self.scenes) > keep:
            self.scenes.pop().leave()
        if then is None:
            self._uncover()
        else:
            self.push(then)

    def _uncover(self) -> None:
        self._stale = True
        if self.scenes:
            for scene in self.scenes[: -len(self.in_view())]:
                scene.hide()
            self.scene.enter()
