"""What a notebook needs for its parameters: a check of their names, and readers of their values."""

import difflib
import symtable
import traceback
from collections.abc import Mapping
from typing import Any

from entailsum.jobs.parameters import as_flag, as_list, as_text, is_prose

__all__ = ["as_flag", "as_list", "as_text", "check_parameters", "is_prose"]

PAPERMILL_HEADER = "# Parameters\n"  # the first line of the cell that papermill adds
PAPERMILL_NAMES = {"PAPERMILL_INPUT_PATH", "PAPERMILL_OUTPUT_PATH"}  # from its --inject-paths
INPUT_ERRORS = (ValueError, OSError, ImportError)


def check_parameters(namespace: Mapping[str, Any], names: str) -> dict[str, Any]:
    """Stop at a mistyped parameter, and return the parameters' values by name.

    ``namespace`` is the notebook's ``globals()``, and ``names`` are its parameters, with spaces
    between them. From here on, the notebook shows this package's errors about bad input without a
    traceback.
    """
    shell = namespace["get_ipython"]()
    shell.set_custom_exc(INPUT_ERRORS, _show_error)

    known = names.split()
    given = _names_given(namespace["In"], set(known))
    unknown = sorted(given - set(known) - PAPERMILL_NAMES)
    if unknown:
        name = unknown[0]
        close = difflib.get_close_matches(name.lower(), known, n=1)
        hint = f" (did you mean {close[0]!r}?)" if close else ""
        raise ValueError(f"unknown parameter {name!r}{hint}; this notebook has {', '.join(known)}")
    for name in known:
        if name not in namespace:
            raise ValueError(f"{name} is not set; set it in the parameters cell, and run that")
    return {name: namespace[name] for name in known}


def _names_given(history: list[str], known: set[str]) -> set[str]:
    """Return the names that are set by the parameters cell, and by papermill's cell after it.

    The parameters cell is the latest in the kernel's history to set most of the known names.
    """
    given: set[str] = set()
    for cell in reversed(history):
        assigned = _set_and_not_used(cell)
        if cell.startswith(PAPERMILL_HEADER):
            given |= assigned
        elif len(assigned & known) > len(known) / 2:
            return given | assigned
    return given


def _set_and_not_used(cell: str) -> set[str]:
    """Return the names that a cell sets, leaving out those that it sets for its own use."""
    try:
        symbols = symtable.symtable(cell, "cell", "exec").get_symbols()
    except SyntaxError:  # then the cell did not run
        return set()
    assigned = [symbol for symbol in symbols if symbol.is_assigned()]
    return {symbol.get_name() for symbol in assigned if not symbol.is_referenced()}


def _show_error(shell: Any, kind: type, error: Exception, trace: Any, **_: object) -> None:
    """Show an error without its traceback, unless it may be a fault in the reader's own code."""
    frames = [frame for frame, _line in traceback.walk_tb(trace)]
    raised_in = frames[-1].f_globals.get("__name__", "")
    is_about_input = raised_in.startswith("entailsum.") or isinstance(error, OSError)
    shell.showtraceback((kind, error, trace), exception_only=is_about_input)
