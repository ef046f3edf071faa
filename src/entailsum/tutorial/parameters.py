"""What a notebook needs for its parameters: a check of their names, and readers of their values."""

import difflib
import symtable
import traceback
from collections.abc import Mapping
from typing import Any

from entailsum.jobs.parameters import as_flag, as_list, as_text, is_prose

__all__ = ["as_flag", "as_list", "as_text", "check_parameters", "is_prose"]


def check_parameters(namespace: Mapping[str, Any], names: str) -> dict[str, Any]:
    """Stop at a mistyped parameter, and return the parameters' values by name.

    ``namespace`` is the notebook's ``globals()``, and ``names`` are its parameters, with spaces
    between them. The parameters cell is the latest in the kernel's history to set most of them.
    From here on, the notebook shows this package's errors about bad input without a traceback.
    """
    namespace["get_ipython"]().set_custom_exc((ValueError, OSError, ImportError), _show_error)
    known, given = names.split(), set()
    for cell in reversed(namespace["In"]):
        assigned = _set_and_not_used(cell)
        if cell.startswith("# Parameters\n"):  # papermill adds this cell
            given |= assigned
        elif len(assigned & set(known)) > len(known) / 2:
            given |= assigned
            break
    for name in sorted(given - {*known, "PAPERMILL_INPUT_PATH", "PAPERMILL_OUTPUT_PATH"}):
        close = difflib.get_close_matches(name.lower(), known, n=1)
        hint = f" (did you mean {close[0]!r}?)" if close else ""
        raise ValueError(f"unknown parameter {name!r}{hint}; this notebook has {', '.join(known)}")
    if missing := [name for name in known if name not in namespace]:
        raise ValueError(f"{missing[0]} is not set; set it in the parameters cell, and run that")
    return {name: namespace[name] for name in known}


def _show_error(shell: Any, kind: type, error: Exception, trace: Any, **_: object) -> None:
    frames = [frame for frame, _line in traceback.walk_tb(trace)]
    is_ours = frames[-1].f_globals.get("__name__", "").startswith("entailsum.")
    shell.showtraceback((kind, error, trace), exception_only=is_ours or isinstance(error, OSError))


def _set_and_not_used(cell: str) -> set[str]:
    try:
        symbols = symtable.symtable(cell, "cell", "exec").get_symbols()
    except SyntaxError:  # then the cell did not run
        return set()
    return {s.get_name() for s in symbols if s.is_assigned() and not s.is_referenced()}
