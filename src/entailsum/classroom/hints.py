"""Running a test on a student's answers, and saying what is wrong with them."""

import inspect
import os
import re
import traceback
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from entailsum.classroom.borrowing import forbidding
from entailsum.classroom.failures import Unanswered, Undefined

GRADING = "ENTAILSUM_GRADING"  # set while the instructor's tests run, which replace the checks
# During grading, this holds for each answer's name all the variables as they were at its check.
when_checked: dict[str, dict] = {}
_CELL_FILE = re.compile(r"ipykernel_\d|ipython-input")  # in the file names that IPython gives cells


def check(test: Callable, may_not_call: Sequence[str] = ()) -> None:
    """Run ``test`` on the answers in its notebook, and print that it passed, or a hint."""
    if os.environ.get(GRADING):
        variables = dict(test.__globals__)
        for name in inspect.signature(test).parameters:
            when_checked[name] = variables
        return
    try:
        run_test(test, test.__globals__, may_not_call)
    except Exception as error:
        print(f"✗ {explain(error)}")
    else:
        print("✓ Passed.")


def run_test(test: Callable, notebook: dict[str, Any], may_not_call: Sequence[str] = ()) -> Any:
    """Call ``test`` with the notebook's variables that its parameters name.

    A parameter that has a default keeps it if the notebook has no such variable.
    """
    answers = {}
    for name, parameter in inspect.signature(test).parameters.items():
        if name in notebook or parameter.default is parameter.empty:
            answers[name] = _answer(name, notebook, may_not_call)
    return test(**answers)


def explain(error: BaseException) -> str:
    """Return a failed assertion's hint or, for any other error, what it was and where."""
    if isinstance(error, AssertionError) and str(error):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    in_cells = [frame for frame in frames if _CELL_FILE.search(frame.filename)]
    where = f"\n  at: {in_cells[-1].line}" if in_cells else ""
    # Python 3.13 has a private kind of SyntaxError, whose name would only puzzle a student.
    kind = next(cls for cls in type(error).__mro__ if "IncompleteInput" not in cls.__name__)
    return f"{kind.__name__}: {error}{where}"


def _answer(name: str, notebook: dict[str, Any], may_not_call: Sequence[str]) -> Any:
    """Return the answer of that name. If it is a function, its calls will be watched."""
    if name not in notebook:
        raise Undefined(f"{name} is not defined. {_why_undefined(name, notebook)}")
    answer = notebook[name]
    if answer is ...:
        raise Unanswered(f"{name} is not answered yet.")
    if not callable(answer):
        return answer

    @wraps(answer)
    def watched(*args: Any, **kwargs: Any) -> Any:
        with forbidding(may_not_call):
            result = answer(*args, **kwargs)
        if result is not None:
            return result
        uses_no_names = inspect.isfunction(answer) and not answer.__code__.co_names
        if uses_no_names:
            raise Unanswered(f"{name} is not answered yet.")
        raise AssertionError(f"{name} returned None. Does it end without a return?")

    return watched


def _why_undefined(name: str, notebook: dict[str, Any]) -> str:
    for other in notebook:
        if other.lower().replace("_", "") == name.replace("_", ""):
            return f"It has been renamed {other}."
    return "Was it renamed, or did its cell fail?"
