"""What follows from the repository's address, which is ``Repository`` in pyproject.toml.

Run this file to write the address into the install cell of every notebook in the repository.
"""

import re
import tomllib
from pathlib import Path
from urllib.parse import quote

import nbformat

from entailsum.tutorial.execute import read_notebook, write_notebook

ROOT = Path(__file__).resolve().parents[2]
ABOUT = {  # the pages that come from outside docs/, by their names on the site
    "readme": "README.md",
    "contributing": "CONTRIBUTING.md",
    "data": "data/README.md",
    "changelog": "CHANGELOG.md",
}
BRANCH = "main"
GITHUB = "https://github.com/"
INSTALL_CELL = """\
# Where entailsum is missing, as on Google Colab, this installs it from the repository's address.
REPOSITORY = "{address}"
from importlib.util import find_spec

if not find_spec("entailsum"):
    if not REPOSITORY:
        raise RuntimeError({advice}        )
    %pip install --quiet "git+{REPOSITORY}\""""
CLONE_ADVICE = """
            "entailsum is not installed. Set REPOSITORY to the repository's address, or run "
            "'%pip install FOLDER' in a new cell, where FOLDER is a clone of it. Then run again."
"""
WHEEL_ADVICE = """
            "entailsum is not installed. Download the package from the course's site, run "
            "'%pip install PATH/{wheel}' in a new cell, and then run again."
"""
# The address is published, and goes into commands, so it may have no password, quote or space.
PLAIN_ADDRESS = re.compile(r"(https?|file)://[\w.:/~-]+")


def address() -> str:
    """Return the repository's address, or "" if it is not set."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    url = settings["project"].get("urls", {}).get("Repository", "").rstrip("/")
    if url and not PLAIN_ADDRESS.fullmatch(url):
        raise ValueError("Repository in pyproject.toml must be like https://HOST/OWNER/NAME")
    return url


def github_name() -> str:
    """Return ``OWNER/NAME`` if the repository is on GitHub, or else ""."""
    url = address()
    return url.removeprefix(GITHUB).removesuffix(".git") if url.startswith(GITHUB) else ""


def file_url(path: Path) -> str:
    """Return where GitHub shows this file or folder of the repository, or "" if it does not."""
    if not github_name() or not path.is_relative_to(ROOT):
        return ""
    return f"{GITHUB}{github_name()}/blob/{BRANCH}/{quote(path.relative_to(ROOT).as_posix())}"


def launch_urls(path: Path) -> dict[str, str]:
    """Return the links that open a notebook of the repository, by the name of their service."""
    if not address().startswith("http") or not path.is_relative_to(ROOT / "notebooks"):
        return {}
    inside = quote(path.relative_to(ROOT).as_posix())
    name = github_name()
    if not name:  # Colab reads only GitHub
        repository = quote(address(), safe="")
        return {"Binder": f"https://mybinder.org/v2/git/{repository}/{BRANCH}?labpath={inside}"}
    return {
        "Colab": f"https://colab.research.google.com/github/{name}/blob/{BRANCH}/{inside}",
        "Binder": f"https://mybinder.org/v2/gh/{name}/{BRANCH}?labpath={inside}",
    }


def is_install_cell(cell: nbformat.NotebookNode) -> bool:
    """Return True if the cell sets ``REPOSITORY`` and calls pip. A student's copy has no tags."""
    return cell.cell_type == "code" and "\nREPOSITORY = " in cell.source and "%pip" in cell.source


def fill_install_cell(notebook: nbformat.NotebookNode, wheel: str = "") -> bool:
    """Write the install cell for the address, and return True if that changed the notebook.

    A notebook that the site offers is given the name of the ``wheel`` that the site offers too.
    """
    advice = WHEEL_ADVICE.format(wheel=wheel) if wheel else CLONE_ADVICE
    source = INSTALL_CELL.replace("{address}", address()).replace("{advice}", advice)
    stale = [cell for cell in notebook.cells if is_install_cell(cell) and cell.source != source]
    for cell in stale:
        cell.source = source
    return bool(stale)


if __name__ == "__main__":
    for path in sorted(ROOT.glob("notebooks/**/*.ipynb")):
        if path.parent.name != ".ipynb_checkpoints":
            notebook = read_notebook(path)
            if fill_install_cell(notebook):
                write_notebook(path, notebook)
                print(f"Filled {path.relative_to(ROOT)}")
