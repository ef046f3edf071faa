"""Calls spread through joblib, each in a process that may crash or hang without harm to the rest.

joblib's own processes all stop when one dies, and a Dask worker may not use ``multiprocessing``.
So each joblib thread or Dask worker hands its calls to a subprocess, which runs this module.
"""

import atexit
import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

import cloudpickle

from entailsum.support.messages import one_line

TIMED_OUT = 1  # the exit status with which faulthandler's timer ends a process
_idle: list[Popen] = []  # kept for later calls, since starting one takes a while


def spread(function: Callable[..., Any], calls: Iterable[tuple], workers: int) -> Iterator[Any]:
    """Yield ``isolated(function, *arguments)`` for each of ``calls``, in order."""
    if workers == 1:  # a short run need not wait for joblib to be imported
        return (isolated(function, *arguments) for arguments in calls)
    from joblib import Parallel, delayed

    parallel = Parallel(workers, prefer="threads", batch_size=1, return_as="generator")
    return parallel(delayed(isolated)(function, *arguments) for arguments in calls)


def attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function and return its result. If it raises an error, return that as a ValueError."""
    try:
        return function(*arguments)
    except Exception as error:  # whatever one file does, the others get their summaries
        if isinstance(error, OSError) and error.strerror:
            return ValueError(error.strerror)  # without the path, which outputs must not hold
        return ValueError(one_line(error) or type(error).__name__)


def unwrap(result: Any) -> Any:
    """Return a result of ``attempt``, or raise it if it is an error."""
    if isinstance(result, ValueError):
        raise result
    return result


def isolated(function: Callable[..., Any], *arguments: Any) -> Any:
    """Run ``attempt`` in a subprocess. If that process ends, the result is an error too."""
    call = cloudpickle.dumps(partial(function, *arguments))
    folder = os.path.abspath(os.curdir)  # noqa: PTH100
    process = _take_process()
    try:
        pickle.dump((folder, call), process.stdin)
        process.stdin.flush()
        result = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        _stop(process)
        if process.returncode == TIMED_OUT:
            return ValueError("its reader hung; if it is only slow, raise the timeout option")
        return ValueError(f"its reader crashed (exit status {process.returncode})")
    except BaseException:
        _stop(process)
        raise
    _idle.append(process)
    return result


def _take_process() -> Any:
    """Return an idle process that is still alive, or else start one."""
    with suppress(IndexError):  # the list is empty; testing first would race with other threads
        while True:
            process = _idle.pop()
            if process.poll() is None:
                return process
            _stop(process)
    command = [sys.executable, "-P", "-m", __name__]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env)


def _stop(process: Popen) -> None:
    with suppress(OSError), process:  # leaving the block closes its pipes and waits for it
        process.kill()


@atexit.register
def _stop_idle() -> None:
    for process in _idle:
        _stop(process)


def _serve() -> None:
    """Answer calls from standard input until the caller has gone, which raises EOFError."""
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is not a result
    while True:
        folder, call = pickle.load(sys.stdin.buffer)
        with suppress(OSError):  # a cluster's machine may not have the caller's folder
            os.chdir(folder)
        cloudpickle.dump(attempt(_run, call), results)
        results.flush()


def _run(call: bytes) -> Any:
    return pickle.loads(call)()


if __name__ == "__main__":
    _serve()
