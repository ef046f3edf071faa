"""From what a user names (files, folders, patterns, lists of them) to the files to summarize."""

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path

from entailsum.readers import TABLES, is_clutter, list_files, natural_order
from entailsum.support.messages import plural
from entailsum.support.outputs import without_outputs

Names = str | Path | Sequence[str | Path]
WILDCARD = re.compile(r"[*?\[]")
NOT_DOCUMENTS = set(TABLES) | set(
    """.png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .avif .svg .ico .psd .eps .mp3 .m4a .wav
    .flac .ogg .opus .aac .mp4 .m4v .mov .avi .mkv .webm .wmv .zip .gz .tgz .bz2 .xz .7z .rar .tar
    .iso .dmg .exe .msi .dll .so .bin .pyc .db .sqlite .parquet .lnk .ttf .otf .woff .woff2 .css
    .js .json .xlsx .xlsm .xls .ods .npy .npz .pkl .url .ics .vcf""".split()  # noqa: SIM905
)


def find_files(
    source: Names, exclude: Sequence[str] = (), *, tables: bool = False, keep_missing: bool = False
) -> tuple[dict[str, Path], list[str]]:
    """The documents that ``source`` names, each once and in order, and the other files' names.

    A name is a file's path below the folder that holds all of ``source``. Folders and patterns
    leave out hidden files, notebooks, and what a job wrote. A lone file is never skipped.

    Args:
        source: a file, a folder, a pattern, or a list of them.
        exclude: patterns for the last parts of the paths of files and folders to leave out.
        tables: find tables instead of documents.
        keep_missing: take a name that finds nothing for a file, unless no name finds anything.
    """
    given = [source] if isinstance(source, str | os.PathLike) else source
    if not given or not all(given):
        raise ValueError(f"source={source!r} is empty; give a file, a folder or a pattern")
    paths = [Path(os.path.expanduser(name)) for name in given]  # noqa: PTH111 (~$a is no user)
    found = {path: _files(path) for path in paths}
    distinct: dict[str, Path] = {}
    for path, matches in found.items():
        if not matches and not (keep_missing and any(found.values())):
            is_search = os.path.lexists(path) or WILDCARD.search(str(path))
            fault = f"nothing matched {path}" if is_search else f"{path} does not exist"
            where = "" if path.is_absolute() else f" (looked in {Path.cwd()})"
            raise FileNotFoundError(f"{fault}{where}; give a file, a folder or a pattern")
        for file in matches or [path]:
            distinct.setdefault(os.path.realpath(file), file)
    files = _relative_names(list(distinct.values()), paths)
    files = {name: file for name, file in files.items() if not _excluded(name, file, exclude)}
    if not files:
        raise ValueError(f"exclude={exclude!r} leaves no file to summarize")
    is_lone = list(distinct.values()) == paths and len(paths) == 1
    wanted = {name: file for name, file in files.items() if _is_wanted(file, tables, is_lone)}
    if not wanted:
        what = (
            "a .csv or .jsonl table; save it as CSV"
            if tables
            else "a document; for a table, set column"
        )
        raise ValueError(f"{min(files)} is not {what}")
    return wanted, [name for name in files if name not in wanted]


def skipped_note(skipped: list[str]) -> list[str]:
    """A note that counts the skipped files, if there are any."""
    examples = ", ".join(skipped[:3]) + (", …" if skipped[3:] else "")
    note = f"Skipped {plural(len(skipped), 'file')} of another kind: {examples}"
    return [note] if skipped else []


def source_paths(source: Names) -> list[Path]:
    """The paths of the documents that ``find_files`` finds."""
    return list(find_files(source)[0].values())


def _files(name: Path) -> list[Path]:
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises if the name is too long)
        files = list_files(name)
    elif os.path.lexists(name):
        return [name]
    else:
        base = _fixed_part(name)  # kept out of the pattern, since its name may hold brackets
        found = glob.glob(str(name.relative_to(base)), root_dir=base, recursive=True)  # noqa: PTH207
        files = []
        for path in sorted(
            map(Path, found), key=lambda p: [*map(natural_order, map(Path, p.parts))]
        ):
            if not any(is_clutter(base / part) for part in [path, *path.parents[:-1]]):
                files += list_files(base / path) if (base / path).is_dir() else [base / path]
    return without_outputs([file for file in files if file.suffix != ".ipynb"])  # as papermill's


def _relative_names(files: list[Path], given: list[Path]) -> dict[str, Path]:
    paths = list(map(os.path.abspath, files))  # not resolved: links keep their own names
    folders = {*map(os.path.abspath, map(_fixed_part, given)), *map(os.path.dirname, paths)}
    if len({os.path.splitdrive(folder)[0] for folder in folders}) > 1:  # no folder holds them all
        paths, folders = [path.replace(":", "") for path in paths], {""}
    root = os.path.commonpath(list(folders))
    names = [path[len(root) :].replace(os.sep, "/").lstrip("/") for path in paths]
    printable = [name.encode(errors="backslashreplace").decode() for name in names]
    return dict(zip(printable, files, strict=True))


def _fixed_part(name: Path) -> Path:
    """The deepest existing folder in a path or pattern."""
    return next(filter(os.path.isdir, [name, *name.parents, Path()]))


def _excluded(name: str, file: Path, patterns: Sequence[str]) -> bool:
    """Whether a pattern matches the file, or one of the folders in its name."""
    paths = [file.absolute(), *file.absolute().parents[: name.count("/")]] if patterns else []
    return any(path.match(pattern.removeprefix("**/")) for pattern in patterns for path in paths)


def _is_wanted(file: Path, tables: bool, is_lone: bool) -> bool:
    suffix = file.suffix.lower()
    if tables:
        return suffix in TABLES or (is_lone and suffix == ".txt")  # as Excel saves one with tabs
    return is_lone or suffix not in NOT_DOCUMENTS
