"""Which files have left the source folder, so that their summaries can be removed.

A file that is merely not in this run has not left. Neither has one that cannot be looked for.
"""

# ruff: noqa: PTH100, PTH113, PTH114, PTH208
# os.path is used where pathlib would raise, or would follow a link.

import os
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from entailsum.jobs.history import History
from entailsum.jobs.tasks import Source, summary_names


class SourceFolder:
    """The folder in which the names of a job's sources start.

    Its ``origin`` is a hash of its path, by which the record tells it from other source folders.
    """

    def __init__(self, sources: dict[str, Source], history: History) -> None:
        paths = {name: source for name, source in sources.items() if isinstance(source, Path)}
        self.root = _root(paths)
        self.origin = sha256(os.fsencode(self.root)).hexdigest()
        self.names = set(sources)
        self.folded_names = set(map(_folded, sources))
        self.listings: dict[Path, set[str]] = {}

        # A source that is missing or empty may be a drive that is not mounted.
        self.is_whole = all(os.path.isfile(path) or os.path.islink(path) for path in paths.values())
        # Summaries of format version 1 have no origin. They are this folder's if some match it.
        without_rows = self.names - {row.file for row in history.rows.values()}
        self.has_version_1_summaries = any(
            history.folder.is_ours(summary_names(name)[0]) for name in without_rows
        )

    def has_left(self, name: str, origin: str | None) -> bool:
        """Return True if the file, which was summarized from ``origin``, is no longer here."""
        if name in self.names or not self.root:
            return False
        was_here = self.has_version_1_summaries if origin is None else origin == self.origin
        # Where names ignore case, the summaries of Report.txt would block those of report.txt.
        is_renamed = _folded(name) in self.folded_names
        return was_here and (self.is_whole or is_renamed) and self._is_absent(name)

    def _is_absent(self, name: str) -> bool:
        """Return True if the folder has nothing of exactly this name, and False if in doubt.

        Listings are compared because asking for a file by its name ignores case on some systems.
        """
        folder = Path(self.root)
        for part in name.split("/"):
            if folder not in self.listings:
                try:
                    self.listings[folder] = set(os.listdir(folder))
                except NotADirectoryError:
                    return True
                except OSError:  # such as an unreadable folder, or a link that leads nowhere
                    return False
            if part not in self.listings[folder]:
                return True
            folder /= part
        return False


def _root(paths: dict[str, Path]) -> str:
    """Return the folder in which the files' names start, or "" if there are no files."""
    if not paths:
        return ""
    name, path = next(iter(paths.items()))
    depth = name.count("/") + 1
    return os.path.abspath(path).rsplit(os.sep, depth)[0] + os.sep


def _folded(name: str) -> str:
    """Return a name in the form in which Windows and macOS compare names."""
    return normalize("NFC", name).casefold()
