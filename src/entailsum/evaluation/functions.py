"""A user's own functions and options: finding them, calling them, and naming them in a record."""

from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np


def call(function: Callable[..., Any], *arguments: Any, **extras: Any) -> Any:
    """Call a user's function, with those ``extras`` that it has a parameter for."""
    wanted = list(signature(function).parameters)[len(arguments) :]
    return function(*arguments, **{name: extras[name] for name in wanted if name in extras})


def as_function(given: Any) -> Callable[..., Any]:
    """Return a function as it is, or import the one that ``"module:name"`` names."""
    function = given
    if isinstance(given, str):
        try:
            function = resolve_name(given.replace(".py:", ":"))
        except (ImportError, AttributeError, ValueError) as error:
            raise ValueError(f"cannot import {given!r} as module:function ({error})") from error
    if not callable(function):
        raise ValueError(f"{given!r} is not a function")
    return function


def named(given: Any) -> list[tuple[Any, Any]]:
    """Return (name, value) pairs from a dict, a list or one value. Only a dict gives names."""
    if isinstance(given, Mapping):
        return list(given.items())
    values = given if is_list(given) else [given]
    return [(None, value) for value in values]


def is_list(value: Any) -> bool:
    """Return True for a list, an array, a range or the like, but not for a string or a dict."""
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def describe(value: Any) -> Any:
    """Return a value as JSON can hold it: a function by its name, and a table by its size."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Path):
        return value.name
    if isinstance(value, Mapping):
        return f"a table of {len(value)}"
    if callable(value):
        return getattr(value, "__name__", type(value).__name__)
    return str(value)
