"""The names by which a user's files are known, and the patterns that exclude some of them."""

# ruff: noqa: PTH100, PTH112
# os.path is used where pathlib would resolve links, or raise on a name that is too long.

import os
from collections.abc import Sequence
from pathlib import Path

WILDCARDS = "*?["


def is_excluded(path: Path, root: str, patterns: Sequence[str]) -> bool:
    """Return True if a pattern matches the path, or a folder between it and the root."""
    if not patterns:
        return False
    name = name_below(root, path)
    depth = len(Path(name).parts)
    places = [path.absolute(), *path.absolute().parents][:depth]
    for pattern in patterns:
        pattern = pattern.removeprefix("**/")
        whole_folder = pattern.removesuffix("/**").removesuffix("/*")
        if any(place.match(pattern) or place.match(whole_folder or pattern) for place in places):
            return True
    return False


def is_pattern(path: Path) -> bool:
    """Return True if the path has a wildcard."""
    return any(sign in str(path) for sign in WILDCARDS)


def fixed_part(source: Path) -> Path:
    """Return the deepest existing folder in a path or pattern."""
    return next(filter(os.path.isdir, [source, *source.parents, Path()]))


def common_folder(sources: list[Path]) -> str:
    """Return the folder that holds all the sources, or "" if they are on several drives."""
    folders = [os.path.abspath(fixed_part(source)) for source in sources]
    drives = {os.path.splitdrive(folder)[0].lower() for folder in folders}
    return os.path.commonpath(folders) if len(drives) == 1 else ""


def name_below(root: str, path: Path) -> str:
    """Return a printable name for the path. A link keeps its own name."""
    whole = os.path.abspath(path)
    below = whole[len(root) :] if root else whole.replace(":", "")
    name = below.replace(os.sep, "/").lstrip("/")
    return name.encode(errors="backslashreplace").decode()
