import pytest

from game.ui.widgets.canvas import Canvas


@pytest.fixture
def written(monkeypatch):
    """Every line of text as it is painted, with its place."""
    lines, text = {}, Canvas.text

    def note(canvas, words, *args, **kwargs):
        lines[words] = text(canvas, words, *args, **kwargs)
        return lines[words]

    monkeypatch.setattr(Canvas, "text", note)
    return lines
