"""Running the notebooks headless, so that what is saved holds results and nothing else."""

import os
import tempfile
from copy import deepcopy
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from entailsum.support.files import write_whole
from entailsum.tutorial.session import SAVING

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def find_notebooks(paths: list[Path]) -> list[Path]:
    """Return the notebooks among ``paths``, and the numbered notebooks in each folder."""
    found = []
    for path in paths:
        inside = sorted(path.glob("[0-9][0-9]_*.ipynb")) if path.is_dir() else [path]
        if not inside or not path.exists():
            raise FileNotFoundError(f"no notebook at {path}; name a notebook or a folder of them")
        found += inside
    return found


def read_notebook(path: Path) -> NotebookNode:
    """Read a notebook from its file."""
    return nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)


def write_notebook(path: Path, notebook: NotebookNode) -> None:
    """Write a notebook to its file, as JupyterLab would."""
    write_whole(path, nbformat.writes(notebook) + "\n")


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run a copy of the notebook in an empty folder, and return it with its new outputs."""
    fresh = deepcopy(notebook)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        client = NotebookClient(
            fresh,
            config=Config({"KernelManager": {"transport_encryption": "auto"}}),
            kernel_name="python3",
            record_timing=False,
            coalesce_streams=True,
            store_widget_state=False,
        )
        client.execute(cwd=folder, env=os.environ | {SAVING: "1"})
    fresh.metadata = nbformat.from_dict(METADATA)
    return fresh
