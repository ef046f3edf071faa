"""The ways in which an answer can fail. The grader acts on the kind, never on the message."""

import builtins
from enum import StrEnum
from types import ModuleType
from typing import Any


class Failure(StrEnum):
    """Why a test failed. After the last four, the mark may not reflect the student's work."""

    WRONG = "wrong"
    UNANSWERED = "unanswered"
    UNDEFINED = "undefined"
    BORROWED = "borrowed"
    DOUBTFUL = "doubtful"
    STOPPED = "stopped"


class Unanswered(AssertionError):
    """The answer is still the blank that was handed out."""


class Undefined(AssertionError):
    """The notebook has no variable with the answer's name."""


class Borrowed(AssertionError):
    """The answer calls something that the question asks the student to build."""


class Doubtful(AssertionError):
    """A master's test raises this when a person should confirm that the answer is wrong."""


_KINDS: dict[type, Failure] = {
    Unanswered: Failure.UNANSWERED,
    Undefined: Failure.UNDEFINED,
    Borrowed: Failure.BORROWED,
    # These are what ordinary mistakes raise. Any other error, such as an ImportError or an
    # OSError, may come from a difference between the student's computer and the grader's.
    AssertionError: Failure.WRONG,
    AttributeError: Failure.WRONG,
    IndexError: Failure.WRONG,
    KeyError: Failure.WRONG,
    OverflowError: Failure.WRONG,
    TypeError: Failure.WRONG,
    ValueError: Failure.WRONG,
    ZeroDivisionError: Failure.WRONG,
}


def classify(error: BaseException, notebook: dict[str, Any]) -> Failure:
    """Return the kind of failure that ``error`` is, given the notebook's variables."""
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return Failure.DOUBTFUL  # the student may have another version of the library
    if isinstance(error, TypeError) and _hides_a_builtin(notebook):
        return Failure.DOUBTFUL
    return _KINDS.get(type(error), Failure.DOUBTFUL)


def _hides_a_builtin(notebook: dict[str, Any]) -> bool:
    """Return True if the notebook has given a function's name to a value, as in ``max = 3``."""
    values = [name for name, value in notebook.items() if not callable(value)]
    return any(callable(getattr(builtins, name, None)) for name in values)
