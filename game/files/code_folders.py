"""Letting each file of a user's code import the files beside it, though two folders have the same names."""

import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from types import ModuleType

#: What could be imported from each folder that has held such a file.
_names: dict[str, set[str]] = {}
#: By folder, the modules that have made way for their namesakes.
_set_aside: defaultdict[str, dict[str, ModuleType]] = defaultdict(dict)


def import_from(path: Path) -> None:
    """From now on, a name that several such folders have means the module in this one."""
    folder = str(path)
    if folder not in _names:
        _names[folder] = set()
        with suppress(OSError):  # a cluster's worker may not have it
            _names[folder] = {each.stem for each in path.iterdir()} - {"game", "__main__"}
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a file called random.py displaces nothing
    if len(_names) == 1:
        return
    for name in _names[folder] & sys.modules.keys():
        if (home := _home_of(sys.modules[name])) != folder and home in _names:
            for each in [each for each in list(sys.modules) if each.partition(".")[0] == name]:
                _set_aside[home][each] = sys.modules.pop(each)
    sys.modules.update(_set_aside.pop(folder, {}))
    first, own = next(n for n, each in enumerate(sys.path) if each in _names), sys.path.index(folder)
    sys.path[first], sys.path[own] = folder, sys.path[first]


def _home_of(module: ModuleType) -> str:
    """The folder that holds a module's file, or a package's folder."""
    places = [*getattr(module, "__path__", ()), getattr(module, "__file__", None) or ""]
    return str(Path(places[0]).parent)
