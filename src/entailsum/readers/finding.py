"""From what a user names (files, folders, patterns, lists of them) to the files to summarize."""

# ruff: noqa: PTH111, PTH112, PTH114
# os.path is used where pathlib would raise, on a name that is too long or on "~$a.docx".

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from entailsum.readers.folders import Walk, natural_order
from entailsum.readers.formats import FORMATS, NOT_DOCUMENTS, TABLES
from entailsum.readers.paths import common_folder, fixed_part, is_excluded, is_pattern, name_below
from entailsum.support.messages import plural
from entailsum.support.outputs import without_outputs

Names = str | Path | Sequence[str | Path]
EXAMPLES = 3  # skipped files that a note names


@dataclass(frozen=True)
class Found:
    """The result of a search. A name is a path below the folder that holds all the sources.

    Attributes:
        files: the files to read, by name, each once and in order.
        skipped: the names of the files that are of another kind.
        unreachable: the reason, by name, for each folder that could not be listed and each link
            that leads nowhere. Nothing is known about the files at or below these names.
    """

    files: dict[str, Path] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    unreachable: dict[str, str] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        """A note for each unreachable name, and one that counts the skipped files."""
        notes = [f"{name} was left out: {reason}" for name, reason in self.unreachable.items()]
        if self.skipped:
            examples = ", ".join(self.skipped[:EXAMPLES])
            more = ", …" if len(self.skipped) > EXAMPLES else ""
            count = plural(len(self.skipped), "file")
            notes.append(f"Skipped {count} of another kind: {examples}{more}")
        return notes


def find_files(
    source: Names, exclude: Sequence[str] = (), *, tables: bool = False, keep_missing: bool = False
) -> Found:
    """Find the documents that ``source`` names.

    Of a folder's files, only those with a known extension are documents. A file that is named, or
    matched by a pattern such as ``*.log``, may have any extension but those of pictures, programs,
    settings and keys. A lone file is never skipped. Folders and patterns leave out hidden files,
    notebooks, and what a job wrote.

    Args:
        source: a file, a folder, a pattern, or a list of them.
        exclude: patterns for the last parts of the paths of files and folders to leave out.
        tables: find tables instead of documents.
        keep_missing: take a name that finds nothing for a file, unless no name finds anything.
    """
    given = [source] if isinstance(source, str | os.PathLike) else source
    if not given or not all(given):
        raise ValueError(f"source={source!r} is empty; give a file, a folder or a pattern")
    paths = [Path(os.path.expanduser(name)) for name in given]
    root = common_folder(paths)
    is_left_out = partial(is_excluded, root=root, patterns=exclude)
    walk = Walk(is_left_out)
    matches = {path: files_of(path, walk) for path in paths if not is_left_out(path)}
    for path, files in matches.items():
        if not files and not is_searched_in_part(path, walk):
            if not keep_missing or not any(matches.values()):
                raise nothing_found(path)
            files[path] = True

    candidates: dict[Path, bool] = {}
    for files in matches.values():
        for file, is_named in files.items():
            wanted = is_wanted(file, tables, is_named, is_lone=paths == [file])
            candidates[file] = wanted or candidates.get(file, False)
    found = sort_out(candidates, root, walk.errors)
    check_any_file(found, exclude, tables)
    return found


def source_paths(source: Names) -> list[Path]:
    """Return the paths of the documents that ``find_files`` finds."""
    return list(find_files(source).files.values())


def files_of(source: Path, walk: Walk) -> dict[Path, bool]:
    """Return the files of one source, and for each whether the user asked for it by its name."""
    if os.path.isdir(source):
        files = dict.fromkeys(walk.files(source), False)
    elif os.path.lexists(source):
        return {source: True}
    else:
        base = fixed_part(source)  # kept out of the pattern, since its name may hold brackets
        matches = walk.matches(base, source.relative_to(base).parts)
        is_named = source.name.strip("*.") != ""  # *.log asks for logs, but * and *.* do not
        files = {}
        for path in sorted(matches, key=lambda path: [natural_order(Path(p)) for p in path.parts]):
            if os.path.isdir(path):
                files |= dict.fromkeys(walk.files(path), False)
            else:
                files[path] = is_named
    inputs = without_outputs([file for file in files if file.suffix != ".ipynb"])
    return {file: files[file] for file in inputs}


def sort_out(candidates: dict[Path, bool], root: str, errors: dict[Path, OSError]) -> Found:
    """Name the files, given whether each is wanted. A file that has two names is read once."""
    found = Found()
    real_paths = set()
    for file in filter(candidates.get, candidates):
        real_path = os.path.realpath(file)
        if real_path not in real_paths:
            real_paths.add(real_path)
            found.files[name_below(root, file)] = file
    others = [name_below(root, file) for file in candidates if not candidates[file]]
    found.skipped.extend(name for name in dict.fromkeys(others) if name not in found.files)
    for path, error in errors.items():
        found.unreachable[name_below(root, path)] = reason_for(path, error)
    return found


def is_searched_in_part(source: Path, walk: Walk) -> bool:
    """Return True if a source may have files that were excluded or out of reach."""
    if not os.path.isdir(source) and not is_pattern(source):
        return False
    base = fixed_part(source)
    return any(place.is_relative_to(base) for place in [*walk.errors, *walk.excluded])


def is_wanted(file: Path, tables: bool, is_named: bool, is_lone: bool) -> bool:
    """Return True if the file is of the kind that is to be read."""
    extension = file.suffix.lower()
    if tables:
        return extension in TABLES or (is_lone and extension == ".txt")  # Excel's, with tabs
    if is_lone or extension in FORMATS:
        return True
    kind = extension or file.name.lower()  # ".env" has no extension
    return is_named and kind not in NOT_DOCUMENTS


def reason_for(path: Path, error: OSError) -> str:
    """Say why a folder or a link is out of reach."""
    if os.path.isdir(path):
        return f"the folder cannot be listed ({error.strerror})"
    if os.path.islink(path):
        return f"the link leads nowhere ({error.strerror})"
    return f"it cannot be opened ({error.strerror})"


def nothing_found(source: Path) -> FileNotFoundError:
    """Return the error for a source that has no files."""
    is_search = os.path.lexists(source) or is_pattern(source)
    fault = f"nothing matched {source}" if is_search else f"{source} does not exist"
    where = "" if source.is_absolute() else f" (looked in {Path.cwd()})"
    return FileNotFoundError(f"{fault}{where}; give a file, a folder or a pattern")


def check_any_file(found: Found, exclude: Sequence[str], tables: bool) -> None:
    """If there is no file to read, raise an error that says why."""
    if found.files:
        return
    if found.unreachable:
        name, reason = next(iter(found.unreachable.items()))
        raise OSError(f"there is no file to summarize. {name or 'The source'}: {reason}")
    if not found.skipped:
        raise ValueError(f"exclude={exclude!r} leaves no file to summarize")
    if tables:
        raise ValueError(f"{min(found.skipped)} is not a .csv or .jsonl table; save it as CSV")
    raise ValueError(
        f"{min(found.skipped)} is not a document with a known extension; for a table, set column, "
        "and for a text, name the file or give a pattern such as *.log"
    )
