"""Playing the game's sounds. With no audio device everything here is silent, and nothing fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import numpy as np
import pygame

from game.ui.audio import synth


@contextmanager
def _no_stderr() -> Iterator[None]:
    """ALSA writes its complaints straight to the file descriptor."""
    try:
        saved = os.dup(2)
    except OSError:  # a windowed build has no standard error
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


class Sound:
    """The names are those of `synth.RECIPES`: cannon, broadside, splash, hit, sink, explosion, boarding,
    bag, cube, dice, monster, wind, bell, click, refuse and victory. The sea plays by itself."""

    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._maker: Thread | None = None
        self._volume = 1.0
        self._sea = True

    def start(self) -> None:
        """Open the device, and make the sounds in the background."""
        if self._maker is not None:
            return
        try:
            with _no_stderr():
                pygame.mixer.init(synth.RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_num_channels(16)
        pygame.mixer.set_reserved(1)
        self._maker = Thread(target=self._make, name="sounds", daemon=True)
        self._maker.start()

    def _make(self) -> None:
        for name in synth.RECIPES:
            samples = (synth.synthesise(name) * 32767).astype(np.int16)
            self._sounds[name] = pygame.mixer.Sound(buffer=samples.tobytes())
        self._apply()
        pygame.mixer.Channel(0).play(self._sounds["sea"], loops=-1, fade_ms=1500)

    def play(self, name: str, volume: float = 1.0) -> None:
        if name not in synth.RECIPES:
            raise ValueError(f"there is no sound called {name!r}")
        sound = self._sounds.get(name)
        if sound is not None and self._volume and (channel := sound.play()):
            channel.set_volume(volume)

    def set_volume(self, volume: float) -> None:
        """From 0, which is mute, to 1."""
        self._volume = volume
        self._apply()

    def sea(self, on: bool) -> None:
        """Switch the sound of the sea on or off."""
        self._sea = on
        self._apply()

    def _apply(self) -> None:
        for name, sound in list(self._sounds.items()):
            sound.set_volume(self._volume if self._sea or name != "sea" else 0)

    def close(self) -> None:
        if self._maker is not None:
            self._maker.join()
            self._maker = None
            self._sounds.clear()
            pygame.mixer.quit()
