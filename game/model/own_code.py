"""A bot or a sequencer that a player wrote, and the error that names it when it fails."""

import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PureWindowsPath
from typing import Any, Self

from game.model.chance import ChanceNeeded

_REFERENCE = re.compile(r".{1,1000}\.py:[^\W\d]\w{0,200}", re.IGNORECASE)
_LONGEST_CAUSE = 400


def is_own(name: str) -> bool:
    r"""Whether a seat's or a sequencer's name has the form FILE.py:NAME. It loads nothing.

    >>> is_own(r"C:\bots\mine.py:gunner"), is_own("captain")
    (True, False)
    """
    return bool(_REFERENCE.fullmatch(name))


def short_name(name: str) -> str:
    r"""Without the folders.

    >>> short_name(r"C:\bots\mine.py:gunner"), short_name("bots/a.py:b"), short_name("captain")
    ('mine.py:gunner', 'a.py:b', 'captain')
    """
    file, _, inner = name.rpartition(":")
    return f"{PureWindowsPath(file).name}:{inner}" if is_own(name) else name


def inner_name(name: str) -> str:
    """The function's or the class's."""
    return name.rpartition(":")[2]


def flag_value(text: str) -> str:
    """As the shells of all three systems take it."""
    return f'"{text}"' if " " in text else text


class CodeError(Exception):
    """A bot or a sequencer of your own has failed. Its text says which, where and why."""

    #: The round and the seed, once a match has seen it.
    when = ""

    def __str__(self) -> str:
        return f"{self.args[0]} ({self.when})" if self.when else str(self.args[0])


class BotError(CodeError):
    """The match is sound, and can go on with another seat."""


class MissingCode(CodeError):
    """A battle has only the name of its sequencer, as it has when it comes from a save."""

    @classmethod
    def of(cls, name: str) -> Self:
        # The name is from a file, and may be pasted into a shell.
        flag = flag_value(name) if re.fullmatch(r"[\w ./:\\~-]+", name) else f"FILE.py:{inner_name(name)}"
        return cls(
            f"This battle is played with the sequencer {inner_name(name)}, and a save loads no code. "
            f"It can be watched as it is. To play on, add --sequencer {flag} to blindtide play SAVE"
        )


class Fault(Exception):
    """What own code has done wrong, worded to follow its name."""


class OwnCode(str):
    """The name FILE.py:NAME, with the code attached. Files hold only the text, so none can bring code."""

    _target: Any
    #: The class's docstring.
    about = ""

    @classmethod
    def of(cls, target: Any) -> "OwnCode":
        """For a function or a class that a program already has."""
        code = _code_of(target)
        file = PureWindowsPath(code.co_filename).name if code else ""
        name = re.sub(r"\W", "", getattr(target, "__name__", type(target).__name__))
        own = OwnCode(f"{file if file.endswith('.py') else 'program.py'}:{name}")
        own._target, own.about = target, about(target)
        return own

    def named(self, name: str) -> Self:
        """The same code, under the name that a save knows it by."""
        twin = str.__new__(type(self), name)
        twin.__dict__.update(self.__dict__)
        return twin

    def target(self) -> Any:
        return self._target

    @contextmanager
    def running(self, kind: str, seconds: float) -> Iterator[None]:
        """Turns whatever goes wrong inside into a `CodeError`. Only a file's code is held to `seconds`."""
        try:
            yield
        except (CodeError, ChanceNeeded, KeyboardInterrupt):
            raise
        except BaseException as error:  # sys.exit too
            raise self.blamed(kind, cause_of(error), error) from error

    def blamed(self, kind: str, cause: str, error: BaseException | None = None) -> CodeError:
        """It names the last line that `error` passed in the code's file, or else where the code starts."""
        code, line = _code_of(self.target()), 0
        if code:
            line = line_in(code.co_filename, error) or code.co_firstlineno
        place = f", at line {line} of {PureWindowsPath(code.co_filename).name}," if code else ""
        plain = "".join(each if each.isprintable() else " " for each in cause[:_LONGEST_CAUSE])
        failure = BotError if kind == "bot" else CodeError
        return failure(f"The {kind} {self}{place} {plain.rstrip('.')}")


def about(target: Any) -> str:
    text = " ".join(str(target.__doc__ or "").split())[:1000]
    return "".join(filter(str.isprintable, text))


def _code_of(target: Any) -> Any:
    """Of a function, a partial, a callable object, or a sequencer's `advance`."""
    inner: Iterator[Any] = (
        getattr(target, name, None) for name in ("__wrapped__", "func", "advance", "__call__")
    )
    return next((each.__code__ for each in (target, *inner) if hasattr(each, "__code__")), None)


def line_in(file: str, error: BaseException | None) -> int:
    """The last line of that file on an error's way, or 0."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno or 0
    frames = traceback.walk_tb(error.__traceback__ if error else None)
    return [0, *(line for frame, line in frames if frame.f_code.co_filename == file)][-1]


def cause_of(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"called sys.exit({'' if error.code is None else repr(error.code)})"
    if isinstance(error, Fault):
        return str(error)
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"raised {type(error).__name__}: {words}".removesuffix(": ")
