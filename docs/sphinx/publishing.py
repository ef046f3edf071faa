"""Copying a finished site to the output folder, without touching any file of the user's."""

import shutil
from pathlib import Path

MANIFEST = ".site-files"  # in the output folder: the files that the last build wrote


def files_in(folder: Path) -> set[str]:
    """Return the paths of all the files under a folder, relative to it."""
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def earlier_files(output: Path) -> set[str]:
    """Return the files in ``output`` that the last build wrote. Refuse a folder of other things."""
    if (output / MANIFEST).is_file():
        listed = (output / MANIFEST).read_text(encoding="utf-8").splitlines()
        return files_in(output).intersection(listed)
    if output.exists() and any(not path.name.startswith(".") for path in output.iterdir()):
        raise ValueError(
            f"{output} holds files that could be overwritten; "
            "choose an empty or new folder with --output"
        )
    return set()


def publish(site: Path, output: Path, earlier: set[str]) -> None:
    """Copy ``site`` to ``output``, replacing or removing only files that a build wrote."""
    fresh = files_in(site)
    for name in sorted(fresh - earlier):
        if (output / name).exists():
            raise ValueError(f"{output / name} would be overwritten; move it, or change --output")
    for name in earlier - fresh:
        (output / name).unlink()
    output.mkdir(parents=True, exist_ok=True)
    (output / MANIFEST).write_text("\n".join(sorted(fresh)), encoding="utf-8")
    shutil.copytree(site, output, dirs_exist_ok=True)
