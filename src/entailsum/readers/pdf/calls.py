"""Calling a PDFium function once for each row of a table, with the results in an array.

A page has thousands of glyphs, and PDFium describes them one call at a time. pypdfium2's wrappers
make a Python object for each call, which takes longer than the call itself.
"""

import ctypes
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium


@cache
def bare_function(name: str) -> tuple[Any, np.dtype]:
    """Return a version of a PDFium function that uses addresses for pointers, and its result type.

    It also keeps the interpreter's lock, which would otherwise be released for every call.
    """
    function = getattr(pdfium, name)
    returns_pointer = hasattr(function.restype, "contents")
    result = ctypes.c_size_t if returns_pointer else function.restype
    arguments = [kind if kind is ctypes.c_int else ctypes.c_void_p for kind in function.argtypes]
    takes_handle_and_index = arguments[1:] == [ctypes.c_int] and not name.endswith("SetIsActive")
    if takes_handle_and_index:
        arguments = []  # ctypes passes both as they are, and converting them doubles the time
    prototype = ctypes.PYFUNCTYPE(result, *arguments)
    return ctypes.cast(function, prototype), np.dtype(result)


def call(function: Any, *columns: Sequence[Any]) -> np.ndarray:
    """Return a PDFium function's result for each row of arguments.

    Objects are given by their addresses. The exception is the first argument of a function that
    takes just a handle and an index, which must be a ctypes pointer.
    """
    bare, result_type = bare_function(function.__name__)
    return np.fromiter(map(bare, *columns), result_type)


def fetch(function: Any, dtype: Any, width: int, *columns: Sequence[Any]) -> np.ndarray:
    """Return, for each row of arguments, the ``width`` numbers that a PDFium function writes.

    The function writes them through the pointers that it takes after the given arguments.
    """
    rows = np.zeros((len(columns[-1]), width), dtype)
    start = rows.ctypes.data
    stop = start + rows.nbytes
    row_size = width * rows.itemsize
    pointer_count = len(function.argtypes) - len(columns)
    pointers = [range(start + i * rows.itemsize, stop, row_size) for i in range(pointer_count)]
    call(function, *columns, *pointers)
    return rows
