"""What a Gradescope bundle's tests import, so that they judge as the ``grade`` command does."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from entailsum.classroom.failures import Unanswered
from entailsum.classroom.hints import run_test
from entailsum.classroom.runner import run_steps
from entailsum.classroom.steps import Step, notebook_steps, with_functions
from entailsum.classroom.submissions import read_cells

SECONDS = 20  # for each statement or test, when the notebook is run again


class Rules(NamedTuple):
    """A decorator for one question's tests, which otter calls with the notebook's variables."""

    may_not_call: list[str]
    setup: str
    hidden_tests: dict[str, str]  # the source of each, by name
    earlier_functions: dict[str, str]  # the master's answers to the earlier questions

    def __call__(self, test: Callable) -> Callable:
        def judged(env: dict[str, Any]) -> None:
            try:
                run_test(test, env, self.may_not_call)
            except Unanswered:
                raise
            except Exception:
                if not self._passes_with_correct_answers(test.__name__):
                    raise

        return judged

    def _passes_with_correct_answers(self, name: str) -> bool:
        """Return True if a hidden test failed only because of an earlier answer."""
        notebooks = list(Path().glob("*.ipynb"))  # otter works in the submission's folder
        if name not in self.hidden_tests or not self.earlier_functions or len(notebooks) != 1:
            return False
        cells = read_cells(notebooks[0].read_bytes())
        statements = notebook_steps([c["source"] for c in cells if c["cell_type"] == "code"])
        test = Step(name, self.hidden_tests[name], "the test", self.may_not_call)
        steps = [*with_functions(statements, self.earlier_functions), test]
        return not run_steps(steps, self.setup, SECONDS)[name].error
