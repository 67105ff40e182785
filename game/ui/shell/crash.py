"""When the game fails: save the battle, write a log, and tell the player where both are."""

import platform
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame

from game.files import paths
from game.ui.shell.app import App
from game.ui.shell.dialog import Dialog


def guarded(app: App, start: Callable[[App], object]) -> int:
    """Let `start` push the first scenes, run the game, and close it. Returns the exit status."""
    try:
        start(app)
        app.run()
        app.close()
    except KeyboardInterrupt:
        app.close()
        return 130
    except Exception as error:
        message = report(app, error)
        print(message, file=sys.stderr)
        _show(app, message)
        return 1
    return 0


def report(app: App, error: Exception) -> str:
    """Rescue what the scenes hold and write the log. Returns what to tell the player."""
    log = [
        f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}, {platform.platform()}",
        "Scenes: " + " > ".join(type(scene).__name__ for scene in app.scenes),
        "".join(traceback.format_exception(error)),
    ]
    lines = [f"Blindtide met a fault of its own and has to close ({type(error).__name__})."]
    for scene in app.scenes:
        try:
            if saved := scene.rescue():
                lines.append(f"Your game is saved in {saved}")
        except Exception as failure:
            log.append(traceback.format_exc())
            lines.append(f"Your game could not be saved: {failure}")
    try:
        lines.append(f"The details are in {_write_log(log)}")
    except OSError as failure:
        lines += [f"The log could not be written ({failure}), so here it is:", *log]
    return "\n".join(lines)


def _write_log(parts: list[str]) -> Path:
    path = paths.dated_path(paths.logs_dir(), "crash", ".log")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(parts), encoding="utf-8", errors="backslashreplace")
    return path


def _show(app: App, message: str) -> None:
    # Whatever broke may break again here; the terminal already has the message.
    while app.scenes:
        with suppress(Exception):
            app.scenes.pop().leave()
    app.supervisor, app.locked, app.running = None, False, True
    with suppress(Exception):
        if pygame.display.get_driver() not in ("dummy", "offscreen"):
            app.push(Dialog(app, "Blindtide has to close", message.replace("\n", "\n\n")))
            app.run()
    with suppress(Exception):
        app.close()
