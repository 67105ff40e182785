import io
import weakref

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.ui.export.encoders import write_gif, write_mp4, write_webp

SIZE = (70, 38)  # no whole number of blocks
PLACES = [3, 3, 3, 21, 40, 61]


def frame(x):
    pixels = np.full((SIZE[1], SIZE[0], 3), (20, 90, 140), np.uint8)
    pixels[27:, x : x + 9] = 250
    return Image.fromarray(pixels)


@pytest.mark.parametrize(("write", "error"), [(write_gif, 0), (write_webp, 2)])
def test_a_clip_reads_back_with_its_pictures_and_its_times(write, error):
    write(file := io.BytesIO(), map(frame, PLACES), SIZE, 12.5)
    clip = Image.open(file)
    read = [
        (np.asarray(each.convert("RGB"), int), each.info["duration"]) for each in ImageSequence.Iterator(clip)
    ]
    assert clip.info["loop"] == 0
    assert [duration for _, duration in read] == [240, 80, 80, 80]
    for (pixels, _), x in zip(read, PLACES[2:], strict=True):
        assert np.abs(pixels - np.asarray(frame(x))).mean() <= error


def test_a_slow_fade_is_not_lost():
    write_gif(file := io.BytesIO(), (Image.new("RGB", SIZE, (n, n, n)) for n in range(61)), SIZE, 12.5)
    clip = Image.open(file)
    clip.seek(clip.n_frames - 1)
    assert clip.convert("RGB").getpixel((5, 5)) == (60, 60, 60)


def test_a_video_reads_back():
    write_mp4(file := io.BytesIO(), map(frame, PLACES), SIZE, 30)
    file.seek(0)
    with av.open(file) as video:
        read = list(video.decode(video=0))
    assert [round(each.time * 30) for each in read] == list(range(len(PLACES)))
    assert np.abs(read[-1].to_ndarray(format="rgb24").astype(int) - np.asarray(frame(61))).mean() < 4


@pytest.mark.parametrize("write", [write_gif, write_webp])
def test_frames_are_written_as_they_come_and_not_kept(write):
    file, lengths, made = io.BytesIO(), [], []

    def frames():
        for x in range(20):
            assert sum(each() is not None for each in made) <= 2
            lengths.append(file.tell())
            made.append(weakref.ref(image := frame(x)))
            yield image

    write(file, frames(), SIZE, 20)
    assert len(set(lengths)) >= 19
