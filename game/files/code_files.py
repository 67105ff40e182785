"""Loading FILE.py:NAME. Only the command line may call for it: no file that the game reads can."""

import ctypes
import hashlib
import inspect
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from game.files import limits
from game.files.code_folders import import_from
from game.files.problems import FileError, Problem, printable, read_bounded, shown, suggest
from game.model.own_code import CodeError, Fault, OwnCode, about, cause_of, is_own, line_in

IMPORT_SECONDS = 60


class _Overdue(BaseException):
    """No `except Exception` in the code that it stops can swallow it."""


class CodeFile(OwnCode):
    """It carries the file's text, so every process runs the same code, whatever happens to the file."""

    path: Path
    _source: bytes
    _name: str

    def target(self) -> Any:
        try:
            return getattr(_module(self.path, self._source), self._name)
        except FileError as error:  # it loaded once, but not in this process
            raise CodeError(str(error).rstrip(".")) from None

    @contextmanager
    def running(self, kind: str, seconds: float) -> Iterator[None]:
        self.target()  # importing has a limit of its own
        import_from(self.path.parent)
        with super().running(kind, seconds), _watched(seconds):
            yield


def means_a_file(word: str) -> bool:
    """Whether a seat or a sequencer is at least an attempt at FILE.py:NAME."""
    return ":" in word or word.lower().endswith(".py")


def load_code(reference: str, kind: Literal["bot", "sequencer"]) -> CodeFile:
    """Run the file, and find the bot or the sequencer in it. Raises FileError."""
    what, example = ("function", "mine.py:gunner") if kind == "bot" else ("class", "mine.py:Surge")
    code = CodeFile(printable(reference))
    if not is_own(code):
        raise FileError(reference, f"write a {kind} of your own as FILE.py:{what.upper()}, such as {example}")
    file, _, code._name = reference.rpartition(":")
    # The shell leaves a ~ alone after a comma or an equals sign.
    path = Path(os.path.expanduser(file))  # noqa: PTH111 (it never raises)
    code._source = read_bounded(path, limits.CODE_BYTES)
    code.path = path.resolve()
    module = _module(code.path, code._source)
    if not hasattr(module, code._name):
        own = [k for k, each in vars(module).items() if getattr(each, "__module__", "") == module.__name__]
        missing = f"it has no {what} {shown(code._name)}"
        raise FileError(file, [Problem(missing, suggestion=suggest(code._name, own))])
    if fault := (_unfit_bot if kind == "bot" else _unfit_sequencer)(code.target()):
        raise FileError(file, f"{code._name} is not a {kind}: {fault}")
    code.about = about(code.target())
    return code


def _unfit_bot(target: Any) -> str:
    try:
        inspect.signature(target).bind("battle", "state", "rng")
    except (TypeError, ValueError):
        return "a bot is a function of (battle, state, rng)"
    return ""


def _unfit_sequencer(target: Any) -> str:
    fit = isinstance(target, type) and callable(getattr(target, "advance", None))
    return "" if fit else "a sequencer is a class with a method advance(self, draft)"


@cache
def _module(path: Path, source: bytes) -> ModuleType:
    # A name of its own, so that a file called random.py, or two called bot.py, displace nothing.
    module = ModuleType(f"own_code_{hashlib.sha256(os.fsencode(path) + source).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    import_from(path.parent)
    try:
        with _watched(IMPORT_SECONDS):
            exec(compile(source, str(path), "exec"), vars(module))
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit too
        cause = f"it cannot be imported: it {cause_of(error)}"[:500]
        raise FileError(path, [Problem(cause, line=line_in(str(path), error))]) from None
    return module


@contextmanager
def _watched(seconds: float) -> Iterator[None]:
    """Stops Python code that runs too long, on any system and thread. Its prints stay out of our output."""
    thread, interrupt = ctypes.c_ulong(threading.get_ident()), ctypes.pythonapi.PyThreadState_SetAsyncExc
    inside = threading.Lock()

    def stop() -> None:
        if inside.acquire(blocking=False):
            interrupt(thread, ctypes.py_object(_Overdue))

    timer = threading.Timer(seconds, stop)
    timer.daemon = True
    timer.start()
    try:
        try:
            with redirect_stdout(sys.stderr):
                yield
        finally:
            timer.cancel()
            if not inside.acquire(blocking=False):
                timer.join()  # it fired at the last moment, and must land here and not in the caller
    except _Overdue as overdue:
        fault = Fault(f"was still running after {seconds:g} seconds")
        raise fault.with_traceback(overdue.__traceback__) from None
