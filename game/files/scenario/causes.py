"""Pydantic's faults in plain words."""

from pydantic_core import ErrorDetails

from game.files.problems import shown
from game.files.scenario.schema import OBJECTIVES
from game.files.values import Mistake

_CAUSES = {
    "finite_number": "must be an ordinary number, not {input}",
    "greater_than_equal": "must be at least {ge:g}, not {input}",
    "less_than_equal": "must be at most {le:g}, not {input}",
    "int_": "must be a whole number, not {input}",
    "float_": "must be a number, not {input}",
    "bool_": "must be true or false, not {input}",
    "string_too_short": "must not be empty",
    "string_too_long": "is too long: the limit is {max_length:,} characters",
    "string_": "must be text in quotes, not {input}",
    "too_short": "must not be empty",
    "too_long": "has too many entries: the limit is {max_length}",
    "tuple_": "must be a list in [brackets], not {input}",
    "union_tag_not_found": f'the key "kind" is missing. Choose from: {", ".join(OBJECTIVES)}',
    "model_": "must be a table of keys and values, not {input}",
    "dict_": "must be a table of keys and values, not {input}",
}


def cause_of(fault: ErrorDetails) -> tuple[str, str]:
    """What is wrong with a value, and a suggestion if there is one."""
    context = fault.get("ctx", {})
    if isinstance(mistake := context.get("error"), Mistake):
        return str(mistake), mistake.suggestion
    cause = next((words for start, words in _CAUSES.items() if fault["type"].startswith(start)), None)
    return cause.format(input=shown(fault["input"]), **context) if cause else fault["msg"], ""
