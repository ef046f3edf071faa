"""The files that the site offers: the package, the notebooks, and one archive of them all."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from repository import ROOT, fill_install_cell

from entailsum.tutorial.execute import read_notebook, write_notebook

COURSE_ZIP = "entailsum-course.zip"
STUDENT_FOLDER = ROOT / "notebooks/assignments/student"  # the masters hold the answers
PACKAGE_PARTS = ["pyproject.toml", "README.md", "LICENSE", "src", "data"]


def student_notebooks() -> dict[str, Path]:
    """Return the students' copies of the assignments, by their addresses on the site."""
    return {f"assignments/{path.name}": path for path in sorted(STUDENT_FOLDER.glob("*.ipynb"))}


def write_downloads(pages: dict[str, Path], site: Path) -> str:
    """Write every download into ``site``, and return the name of the package's file."""
    site.mkdir()
    wheel = build_wheel(site)
    lessons = {path.name: path for path in pages.values() if path.suffix == ".ipynb"}
    manual = [path for path in pages.values() if path.suffix == ".md"]
    with ZipFile(site / COURSE_ZIP, "w", ZIP_DEFLATED, strict_timestamps=False) as course:
        course.write(wheel, wheel.name)
        for name, path in (lessons | student_notebooks()).items():
            write_download(path, site / name, wheel.name)
            course.write(site / name, f"notebooks/{name}")
        for path in manual:  # the notebooks link to it
            course.write(path, path.relative_to(ROOT))
    return wheel.name


def write_download(path: Path, target: Path, wheel: str) -> None:
    """Write a notebook for download, and beside it a script that holds the same text.

    When the site is opened from disk, a browser shows a notebook as text instead of saving it, and
    lets the page read no file but a script. ``static/site.js`` then saves the script's copy.
    """
    notebook = read_notebook(path)
    fill_install_cell(notebook, wheel)
    target.parent.mkdir(exist_ok=True)
    write_notebook(target, notebook)
    arguments = f"{json.dumps(target.name)}, {json.dumps(target.read_text(encoding='utf-8'))}"
    target.with_name(f"{target.name}.js").write_text(f"saveFile({arguments});\n", encoding="utf-8")


def build_wheel(site: Path) -> Path:
    """Build the package into ``site`` from a copy of its files, and return the wheel's path."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for path in package_files():
            copy = Path(folder, path.relative_to(ROOT))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", site]
        built = subprocess.run([*command, folder], capture_output=True, text=True, errors="replace")
    if built.returncode != 0:
        raise ValueError(f"the package could not be built:\n{built.stdout}{built.stderr}")
    return next(site.glob("*.whl"))


def package_files() -> list[Path]:
    """Return the package's files. In a clone, a file that git does not track is not published."""
    if (ROOT / ".git").exists():
        listed = subprocess.check_output(["git", "ls-files", "-z", *PACKAGE_PARTS], cwd=ROOT)
        paths = [ROOT / name for name in listed.decode().split("\0")]
    else:
        paths = [ROOT / part for part in PACKAGE_PARTS]
        paths += [path for part in PACKAGE_PARTS for path in (ROOT / part).rglob("*")]
    return [path for path in paths if path.is_file()]
