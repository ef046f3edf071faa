"""The process in which a student's code runs. It logs the start and the end of every step."""

import faulthandler
import inspect
import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from entailsum.classroom.failures import classify
from entailsum.classroom.hints import explain, run_test, when_checked
from entailsum.classroom.steps import NOTEBOOK, Step, function_name

LONGEST_MESSAGE = 600  # characters
LONGEST_VALUE = 100_000  # characters
MOST_RUNS = 3  # of a notebook that uses names before it defines them
SPARE_SECONDS = 5


class Shell(InteractiveShell):
    """IPython without ``!commands``, so that no ``%pip install`` changes the grader's Python."""

    def ignore(self, *args: Any, **kwargs: Any) -> Any:
        return None, None  # IPython unpacks two values from enable_matplotlib

    system = getoutput = ask_exit = enable_matplotlib = showtraceback = ignore


def main(folder: Path) -> None:
    """Carry out the job in ``folder``, then wait for the grader, which ends this process."""
    job = json.loads((folder / "job.json").read_text(encoding="utf-8"))
    steps = [Step(*step) for step in job["steps"]]
    log = (folder / "log.jsonl").open("a", encoding="utf-8", errors="replace", buffering=1)
    shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    exec(job["setup"], {})  # so that no student's step pays for these imports

    def run(step: Step) -> BaseException | None:
        # If the grader itself is killed, this still ends an endless loop.
        faulthandler.dump_traceback_later(2 * job["seconds"] + SPARE_SECONDS, exit=True, file=2)
        return _run_and_log(step, job["setup"], shell, log)

    for _ in range(MOST_RUNS):
        errors = [run(step) for step in steps if step.group == NOTEBOOK]
        unknown_names = [error.name for error in errors if isinstance(error, NameError)]
        if not any(name in shell.user_ns for name in unknown_names):
            break
    for step in steps:
        if step.group != NOTEBOOK:
            run(step)
    time.sleep(job["seconds"])


def _run_and_log(step: Step, setup: str, shell: Shell, log: TextIO) -> BaseException | None:
    """Run a step, and return the error that it raised, if any."""
    print(json.dumps({"name": step.name}), file=log)
    outcome = {}
    error = None
    try:
        if step.group == NOTEBOOK:
            shell.run_cell(step.source, silent=True).raise_error()
        else:
            value = _call_on_answers(step, setup, shell.user_ns)
            outcome["text"] = value[:LONGEST_VALUE] if isinstance(value, str) else ""
    except BaseException as raised:  # sys.exit too
        error = raised
        outcome["error"] = explain(error)[:LONGEST_MESSAGE]
        outcome["failure"] = classify(error, shell.user_ns)
    print(json.dumps({"name": step.name, "outcome": outcome}, ensure_ascii=False), file=log)
    return error


def _call_on_answers(step: Step, setup: str, notebook: dict[str, Any]) -> object:
    """Call one of the instructor's functions on the answers among the notebook's variables."""
    names: dict[str, Any] = {}
    exec(setup, names)  # afresh, in case an earlier call changed the data in place
    exec(step.source, names)
    test = names[function_name(step.source)]
    try:
        return run_test(test, notebook, step.may_not_call)
    except Exception:
        # A later cell may have reused the name of an answer, or of anything that it uses.
        first_answer = next(iter(inspect.signature(test).parameters), "")
        if first_answer in when_checked:
            with suppress(Exception), patch.dict(notebook, when_checked[first_answer], clear=True):
                return run_test(test, notebook, step.may_not_call)
        raise


if __name__ == "__main__":
    main(Path(sys.argv[1]))
