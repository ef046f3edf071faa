"""Noticing that an answer calls what it should build.

The calls are watched as they happen, so an alias or a helper does not hide one, and code that the
answer never reaches, such as a scratch cell, does not count. Compiled functions are not seen.
"""

import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType

from entailsum.classroom.failures import Borrowed


@contextmanager
def forbidding(names: Sequence[str]) -> Iterator[None]:
    """Raise ``Borrowed`` when the block ends, if it called any of ``names``.

    A name is a package or a module, for everything in it; or ``package.function``, for a function
    or class of that name in any of the package's modules.
    """
    called: list[str] = []
    packages = tuple({name.partition(".")[0] for name in names})

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        module = frame.f_globals.get("__name__") or ""
        if called or not module.startswith(packages):  # most calls stop here, which is quick
            return
        function = frame.f_code.co_qualname.partition(".")[0]
        found = [name for name in names if _forbids(name, module, function)]
        if found and not _is_importing(frame):
            called.extend(found)

    debugger = sys.gettrace()
    tracer = on_call if names else debugger
    sys.settrace(tracer)
    threading.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(debugger)
        threading.settrace(debugger)
        if called:
            raise Borrowed(
                f"The answer calls {called[0]}, which this question may not call. "
                "Build it yourself."
            )


def _forbids(name: str, module: str, function: str) -> bool:
    """Return True if the forbidden ``name`` covers this function of this module."""
    package = name.removesuffix(f".{function}")
    return module == package or module.startswith(f"{package}.")


def _is_importing(frame: FrameType) -> bool:
    """Return True if the call is part of loading a library, which is always allowed."""
    callers = (caller.f_code.co_filename for caller, _ in traceback.walk_stack(frame))
    return "<frozen importlib._bootstrap>" in callers
