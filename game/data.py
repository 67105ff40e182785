"""Where the shipped assets, maps and example saves are, and which version they belong to."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries its data inside the package; an editable install reads the checkout.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"
EXAMPLE_SAVES = _ROOT / "saves"


def game_version() -> str:
    from importlib import metadata

    try:
        return metadata.version("blindtide")
    except metadata.PackageNotFoundError:
        return "(a source folder, not installed)"
