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

_idle: list[Popen] = []  # kept for later calls, since starting one takes a while
atexit.register(lambda: _stop(*_idle))


def spread(function: Callable[..., Any], calls: Iterable[tuple], workers: int) -> Iterator[Any]:
    """``isolated(function, *arguments)`` for each of ``calls``, in order."""
    if workers == 1:  # a short run need not wait for joblib to be imported
        return (isolated(function, *arguments) for arguments in calls)
    from joblib import Parallel, delayed

    parallel = Parallel(workers, prefer="threads", batch_size=1, return_as="generator")
    return parallel(delayed(isolated)(function, *arguments) for arguments in calls)


def attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    """What the call returns; or its error as a ValueError, returned and not raised."""
    try:
        return function(*arguments)
    except Exception as error:  # whatever one file does, the others get their summaries
        return ValueError(getattr(error, "strerror", "") or one_line(error) or type(error).__name__)


def unwrap(result: Any) -> Any:
    """A result of ``attempt``, raised if it is an error."""
    if isinstance(result, ValueError):
        raise result
    return result


def isolated(function: Callable[..., Any], *arguments: Any) -> Any:
    """``attempt`` in a subprocess, whose end is an error too."""
    call, process = cloudpickle.dumps(partial(function, *arguments)), _take_process()
    try:
        pickle.dump((os.path.abspath(os.curdir), call), process.stdin)  # noqa: PTH100
        process.stdin.flush()
        result = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        _stop(process)
        if process.returncode == 1:  # the status with which faulthandler's timer ends a process
            return ValueError("its reader hung; if it is only slow, raise the timeout option")
        return ValueError(f"its reader crashed (exit status {process.returncode})")
    except BaseException:
        _stop(process)
        raise
    _idle.append(process)
    return result


def _take_process() -> Any:
    with suppress(IndexError):
        while (process := _idle.pop()).poll() is not None:
            _stop(process)
        return process
    command = [sys.executable, "-P", "-m", __name__]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env)


def _stop(*processes: Popen) -> None:
    for process in processes:
        with suppress(OSError), process:
            process.kill()


if __name__ == "__main__":
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is not a result
    while True:  # until the caller has gone, which raises EOFError
        folder, call = pickle.load(sys.stdin.buffer)
        attempt(os.chdir, folder)  # which a cluster's machine may not have
        cloudpickle.dump(attempt(lambda data: pickle.loads(data)(), call), results)
        results.flush()
