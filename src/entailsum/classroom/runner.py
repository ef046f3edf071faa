"""Running students' code in scratch folders, under limits. This is not a sandbox."""

import json
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from threading import Event
from typing import NamedTuple, TextIO

import psutil
from tqdm import tqdm

from entailsum.classroom.failures import Failure
from entailsum.classroom.hints import GRADING
from entailsum.classroom.steps import NOTEBOOK, Step

START_SECONDS = 180.0
POLL_SECONDS = 0.1
GIGABYTE = 2**30
MEMORY = 2 * GIGABYTE
WATCHED = 3  # times the usual limit for a step whose calls are watched, which slows Python code
# After so many of a group's steps were stopped, the rest of that group is not run.
NOTEBOOK_STOPS = 6
GROUP_STOPS = 2
_interrupted = Event()


class Outcome(NamedTuple):
    """How a step ended: with the ``text`` that it returned, or with a failure and its message."""

    error: str = ""
    failure: str = ""
    text: str = ""

    @property
    def stopped(self) -> bool:
        return self.failure == Failure.STOPPED


def run_steps(steps: list[Step], setup: str, seconds: float) -> dict[str, Outcome]:
    """Return each step's outcome, by name. After a hang or crash, go on without that step."""
    outcomes: dict[str, Outcome] = {}
    stops: Counter[str] = Counter()
    waiting = steps
    while waiting:
        finished = [s for s in steps if s.name in outcomes and not outcomes[s.name].stopped]
        needed_again = [step for step in finished if step.group == NOTEBOOK]
        latest = _run_once(needed_again + waiting, setup, seconds)
        outcomes |= latest
        stops.update(s.group for s in steps if s.name in latest and latest[s.name].stopped)
        for step in waiting:
            most_stops = NOTEBOOK_STOPS if step.group == NOTEBOOK else GROUP_STOPS
            if stops[step.group] >= most_stops:
                reason = f"not run, after {stops[step.group]} stops in {step.group}"
                outcomes.setdefault(step.name, Outcome(reason, Failure.STOPPED))
        waiting = [step for step in steps if step.name not in outcomes]
    return outcomes


def run_each(work: Callable, jobs: Sequence, workers: int) -> list:
    """Call ``work`` on each job, several at once. Ctrl-C ends the students' processes too."""
    with ThreadPoolExecutor(workers) as pool:
        try:
            return list(tqdm(pool.map(work, jobs), total=len(jobs), unit="notebook", disable=None))
        finally:
            _interrupted.set()
            pool.shutdown(cancel_futures=True)
            _interrupted.clear()


def _run_once(steps: list[Step], setup: str, seconds: float) -> dict[str, Outcome]:
    """Return the outcomes from one worker, up to its end or to the step that stopped it."""
    limits = {step.name: seconds * (WATCHED if step.may_not_call else 1) for step in steps}
    job = {"setup": setup, "seconds": max(limits.values()), "steps": steps}
    with tempfile.TemporaryDirectory(prefix="entailsum-", ignore_cleanup_errors=True) as scratch:
        Path(scratch, "job.json").write_text(json.dumps(job), encoding="utf-8")
        with Path(scratch, "log.jsonl").open("a+", encoding="utf-8") as log:
            worker = _start(scratch)
            try:
                return _watch(worker, log, limits)
            finally:
                _end(worker)


def _start(scratch: str) -> psutil.Popen:
    """Start a worker on the job in ``scratch``, in an empty folder, with no input or output."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("ENTAILSUM_")}
    settings = {
        GRADING: "1",
        "IPYTHONDIR": scratch,
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",
        "PYTHONHASHSEED": "1",
        "PYTHONUTF8": "1",
        "TMPDIR": scratch,
    }
    return psutil.Popen(
        [sys.executable, "-m", "entailsum.classroom.worker", scratch],
        cwd=tempfile.mkdtemp(dir=scratch),
        env=inherited | settings,
        start_new_session=True,
        stdin=DEVNULL,
        stdout=DEVNULL,
        stderr=DEVNULL,
    )


def _watch(worker: psutil.Popen, log: TextIO, limits: dict[str, float]) -> dict[str, Outcome]:
    """Follow the worker's log until every step has an outcome, or one must be stopped."""
    outcomes: dict[str, Outcome] = {}
    current = ""
    unfinished_line = ""
    deadline = time.monotonic() + START_SECONDS
    while not _interrupted.wait(POLL_SECONDS):
        has_ended = worker.poll() is not None
        *lines, unfinished_line = (unfinished_line + log.read()).split("\n")
        for line in lines:
            with suppress(ValueError):  # half a line, from a process that the student forked
                event = json.loads(line)
                current = event["name"]
                deadline = time.monotonic() + limits[current]
                if "outcome" in event:  # a statement may run again, but its first run is reported
                    outcomes.setdefault(current, Outcome(**event["outcome"]))
        if len(outcomes) == len(limits):
            return outcomes
        if has_ended:
            reason = f"Python crashed or was told to exit (status {worker.returncode})"
        elif _memory_used(worker) > MEMORY:
            reason = f"stopped at the memory limit of {MEMORY / GIGABYTE:g} GB"
        elif time.monotonic() > deadline:
            reason = f"stopped at the time limit of {limits.get(current, START_SECONDS):g} s"
        else:
            continue
        if not current:
            raise OSError(f"the master's setup cells did not run ({reason}); try them in Jupyter")
        return outcomes | {current: Outcome(reason, Failure.STOPPED)}
    raise KeyboardInterrupt


def _memory_used(worker: psutil.Popen) -> int:
    try:
        processes = [worker, *worker.children(recursive=True)]
        return sum(process.memory_info().rss for process in processes)
    except psutil.Error:  # a process may end between any two of these calls
        return 0


def _end(worker: psutil.Popen) -> None:
    """End the worker and all that it started."""
    with suppress(psutil.Error):
        for process in [*worker.children(recursive=True), worker]:
            with suppress(psutil.Error):
                process.kill()
    if sys.platform != "win32":  # its group also holds processes whose parents have ended
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)
    worker.wait()
