"""Listing the files in a folder, or those that a pattern matches, without a system's clutter."""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

# What operating systems and editors leave beside a user's documents, in lower case.
CLUTTER = (
    *(".*", "~$*", "~*.tmp", "*~", "#*#"),
    *("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__"),
)


@dataclass
class Walk:
    """A search through folders that goes on past those that it cannot open.

    Attributes:
        is_excluded: says whether a file or folder is left out. Such a folder is never opened.
        excluded: the files and folders that were left out so far.
        errors: what went wrong at each folder that could not be listed, and each broken link.
    """

    is_excluded: Callable[[Path], bool] = lambda _: False
    excluded: set[Path] = field(default_factory=set)
    errors: dict[Path, OSError] = field(default_factory=dict)

    def files(self, folder: Path) -> Iterator[Path]:
        """Yield the files in a folder and below it, in natural order."""
        for path in self.entries(folder):
            if is_real_folder(path):
                yield from self.files(path)
            elif self.is_file(path):
                yield path

    def matches(self, folder: Path, pattern: tuple[str, ...]) -> Iterator[Path]:
        """Yield the files and folders that match the parts of a pattern, as ``glob`` does.

        ``glob`` itself enters every folder, and is silent about those that it cannot list.
        """
        first, *rest = pattern
        if first == "**" and not rest:
            yield folder
        elif first == "**":  # this folder, and any below it
            yield from self.matches(folder, tuple(rest))
            for subfolder in filter(is_real_folder, self.entries(folder)):
                yield from self.matches(subfolder, pattern)
        else:
            for path in self.entries(folder):
                if not fnmatch(path.name, first):
                    continue
                if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir may raise)
                    yield from self.matches(path, tuple(rest)) if rest else [path]
                elif self.is_file(path) and not rest:
                    yield path

    def entries(self, folder: Path) -> list[Path]:
        """Return what one folder holds, or nothing if it cannot be listed."""
        try:
            paths = set(folder.iterdir())
            self.excluded.update(filter(self.is_excluded, paths))
            kept = [path for path in paths - self.excluded if not is_clutter(path)]
            return sorted(kept, key=natural_order)
        except OSError as error:
            self.errors[folder] = error
            return []

    def is_file(self, path: Path) -> bool:
        """Return True for an ordinary file or a link to one, and record a link that is broken."""
        try:
            return stat.S_ISREG(path.stat().st_mode)
        except OSError as error:
            self.errors[path] = error
            return False


def list_files(folder: Path) -> list[Path]:
    """Return all the files in a folder and below it, or raise an error if any is out of reach."""
    walk = Walk()
    files = list(walk.files(folder))
    for error in walk.errors.values():
        raise error
    return files


def is_real_folder(path: Path) -> bool:
    """Return True for a folder, but not for a link to one, which could lead in a circle."""
    return os.path.isdir(path) and not os.path.islink(path)  # noqa: PTH112, PTH114


def natural_order(path: Path) -> tuple[list[str | int], str]:
    """Return a sort key that puts ``2.txt`` before ``10.txt``, the same on every system."""
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], path.name


def is_clutter(path: Path) -> bool:
    """Return True for a hidden file, a leftover, or the folder that is saved beside a web page."""
    name = path.name.lower()
    if any(fnmatch(name, pattern) for pattern in CLUTTER):
        return True
    if sys.platform == "win32" and path.lstat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
        return True
    page = path.name.removesuffix("_files")
    if page == path.name:
        return False
    return path.with_name(f"{page}.html").exists() or path.with_name(f"{page}.htm").exists()
