"""The game's sounds, made from noise and sine waves. Each is mono, at `RATE`, between -1 and 1."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Wave = NDArray[np.float64]


def _time(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """Noise between two frequencies. It is filtered as a loop, so its ends meet."""
    count = round(seconds * RATE)
    pitch = np.fft.rfftfreq(count, 1 / RATE) + 1e-6
    band = 1 / np.sqrt((1 + (low / pitch) ** 4) * (1 + (pitch / high) ** 4))
    wave = np.fft.irfft(np.fft.rfft(np.random.default_rng(seed).normal(size=count)) * band, count)
    return np.asarray(wave / wave.std())


def _struck(wave: Wave, decay: float, attack: float = 0.002) -> Wave:
    t = _time(len(wave) / RATE)
    return np.asarray(
        wave * np.exp(-t / decay) * np.minimum(t / attack, 1) * np.minimum((t[-1] - t) / 0.02, 1)
    )


def _swell(wave: Wave) -> Wave:
    return np.asarray(wave * np.sin(np.linspace(0, np.pi, len(wave))) ** 2)


def _glide(seconds: float, start: float, end: float) -> Wave:
    pitch = np.geomspace(start, end, round(seconds * RATE))
    return np.asarray(np.sin(2 * np.pi * np.cumsum(pitch) / RATE))


def _mix(parts: Iterable[tuple[float, Wave]]) -> Wave:
    """Lay waves over each other, each starting at its own second."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    mixed = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        mixed[start : start + len(wave)] += wave
    return mixed


def _ring(pitch: float, partials: Iterable[float], decay: float) -> Wave:
    t = _time(decay * 5)
    tones = (_struck(np.sin(2 * np.pi * pitch * ratio * t), decay / ratio**0.7) / ratio for ratio in partials)
    return _mix((0, tone) for tone in tones)


def _knock(pitch: float, seed: int = 0) -> Wave:
    """Wood on wood."""
    snap = _struck(_noise(0.06, pitch, pitch * 4, seed), 0.005) * 0.4
    return _mix([(0, _ring(pitch, (1, 1.58, 2.7), 0.018)), (0, snap)])


def _rattle(seconds: float, count: int, pitch: float, seed: int) -> Wave:
    rng = np.random.default_rng(seed)
    starts = rng.uniform(0, seconds, count)
    return _mix(
        (at, _knock(pitch * rng.uniform(0.7, 1.4), i) * rng.uniform(0.3, 1)) for i, at in enumerate(starts)
    )


def _bounce(pitch: float, gap: float) -> Wave:
    return _mix((gap * (1 - 0.62**i) / 0.38, _knock(pitch * (1 + i * 0.03), i) * 0.62**i) for i in range(5))


def _cannon(seed: int = 0, size: float = 1) -> Wave:
    crack = _struck(_noise(0.25, 400, 3500, seed), 0.025) * 0.7
    thump = _struck(_glide(0.6 * size, 120 / size, 36), 0.13 * size) * 2.2
    rumble = _struck(_noise(1.5 * size, 35, 330, seed + 1), 0.28 * size, 0.01)
    return np.tanh(_mix([(0, crack), (0, thump), (0, rumble)]) * 0.6)


def _broadside() -> Wave:
    return _mix((at, _cannon(i * 2, 1 - i % 3 * 0.1)) for i, at in enumerate((0, 0.09, 0.21, 0.28, 0.41)))


def _bubbles(seconds: float, count: int, pitch: float) -> Wave:
    draws = np.random.default_rng(count).uniform((0, 0.6), (seconds, 1.6), (count, 2))
    return _mix((at, _struck(_glide(0.09, pitch * k, pitch * k * 1.9), 0.025)) for at, k in draws)


def _splash() -> Wave:
    spray = _struck(_noise(0.8, 700, 4500), 0.16, 0.04) * 0.5
    return _mix(
        [(0, _struck(_glide(0.15, 260, 110), 0.04)), (0.02, spray), (0.1, _bubbles(0.4, 7, 600) * 0.3)]
    )


def _hit() -> Wave:
    crunch = _struck(_noise(0.4, 150, 2200, 5), 0.06)
    return _mix([(0, crunch), (0, _struck(_glide(0.3, 150, 70), 0.07) * 2), (0.03, _rattle(0.3, 9, 520, 3))])


def _sink() -> Wave:
    creak = _swell(np.maximum(_glide(1.1, 46, 24), 0) ** 12 * _noise(1.1, 250, 700, 2))
    wash = _swell(_noise(2.2, 90, 900, 7)) * 0.4
    return _mix([(0, _hit() * 0.5), (0.1, creak), (0.3, wash), (0.9, _bubbles(1.5, 30, 260) * 0.6)])


def _explosion() -> Wave:
    return _mix([(0, _cannon(9, 1.8)), (0.12, _cannon(4, 1.3) * 0.6), (0.4, _rattle(1, 14, 600, 8) * 0.15)])


def _boarding() -> Wave:
    blows = ((0.1, 1900), (0.31, 2350), (0.44, 1700), (0.7, 2150), (0.86, 2500))
    steel = [(at, _ring(pitch, (1, 1.41, 2.13, 2.87), 0.07)) for at, pitch in blows]
    return _mix([(0, _swell(_noise(1.3, 300, 900, 4)) * 0.35), (0, _knock(180) * 2), *steel])


def _bag() -> Wave:
    shake = _mix([(0, _swell(_noise(0.2, 500, 2500)) * 0.16), (0.03, _rattle(0.12, 6, 620, 1))])
    return _mix([(0, shake), (0.19, shake * 0.7), (0.38, shake), (0.45, _rattle(0.15, 4, 700, 2) * 0.6)])


def _monster() -> Wave:
    voice = np.tanh(3 * _glide(2, 78, 44)) + 0.6 * np.tanh(2 * _glide(2, 119, 61))
    growl = (voice + _noise(2, 120, 650, 6) * 0.6) * (0.7 + 0.3 * _glide(2, 27, 13))
    return _mix([(0, _struck(growl, 0.7, 0.4)), (0.1, _bubbles(1.3, 16, 170) * 0.3)])


def _wind() -> Wave:
    return _mix([(0, _swell(_noise(2, 250, 700, 1))), (0.4, _swell(_noise(1.4, 820, 900, 2)) * 0.6)])


def _bell() -> Wave:
    stroke = _ring(660, (1, 2, 2.4, 3.01, 4.2, 5.4), 0.45)
    return _mix([(0, stroke), (0.3, stroke * 0.85)])


def _victory() -> Wave:
    def horn(pitch: float, seconds: float) -> Wave:
        t = _time(seconds)
        tone = _mix((0, np.sin(2 * np.pi * pitch * n * t) / n**1.4) for n in range(1, 7))
        return _struck(tone, seconds * 0.5, 0.03)

    call = [(0.0, horn(294, 0.25)), (0.2, horn(392, 0.25)), (0.4, horn(494, 0.25))]
    return _mix([*call, *((0.62, horn(pitch, 1.8) * 0.6) for pitch in (196, 392, 494, 587))])


def _sea() -> Wave:
    """Twelve seconds that loop without a join."""
    turn = 2 * np.pi * _time(12) / 12
    surge = (0.5 + 0.32 * np.sin(2 * turn) + 0.18 * np.sin(3 * turn + 1)) ** 2
    foam = np.roll(surge, RATE // 2) ** 2
    return np.asarray(_noise(12, 60, 480) * (0.35 + surge) + _noise(12, 900, 3800, 1) * foam * 0.45)


# Each sound's recipe and its peak level.
RECIPES: dict[str, tuple[Callable[[], Wave], float]] = {
    "click": (lambda: _knock(1100), 0.16),
    "refuse": (lambda: _mix([(0, _knock(240)), (0.09, _knock(180))]), 0.4),
    "sea": (_sea, 0.2),
    "cannon": (_cannon, 0.7),
    "broadside": (_broadside, 0.85),
    "splash": (_splash, 0.35),
    "hit": (_hit, 0.6),
    "sink": (_sink, 0.65),
    "explosion": (_explosion, 0.9),
    "boarding": (_boarding, 0.45),
    "bag": (_bag, 0.45),
    "cube": (lambda: _bounce(760, 0.09), 0.5),
    "dice": (
        lambda: _mix([(0, _bounce(1300, 0.11)), (0.04, _bounce(1550, 0.13)), (0.1, _bounce(1120, 0.1))]),
        0.4,
    ),
    "monster": (_monster, 0.8),
    "wind": (_wind, 0.4),
    "bell": (_bell, 0.35),
    "victory": (_victory, 0.5),
}


def synthesise(name: str) -> Wave:
    recipe, level = RECIPES[name]
    wave = recipe()
    return np.asarray(wave * level / np.abs(wave).max())
