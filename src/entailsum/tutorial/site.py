"""Building the site with Sphinx, whose configuration is in the repository's ``docs/sphinx``."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

SCRIPT = Path("docs/sphinx/build.py")
EXTRA = (
    "build",
    "myst_nb",
    "setuptools",
    "sphinx_book_theme",
    "sphinx_copybutton",
    "sphinx_revealjs",
)  # its modules


def build_site(notebooks: list[Path], output: Path) -> int:
    """Write the site into ``output``, and return the exit status.

    The status is 0 on success, 1 if there was a warning, and 2 if no site could be built.
    """
    if not all(map(find_spec, EXTRA)):
        raise ValueError('the site needs Sphinx; in the repository, run: pip install -e ".[site]"')
    installed_from = Path(__file__).parents[3]  # the repository, after pip install -e
    for root in (Path.cwd(), installed_from):
        if (root / SCRIPT).is_file():
            return subprocess.call([sys.executable, root / SCRIPT, "--", output, *notebooks])
    raise FileNotFoundError("the site is made from docs/; run this in a clone of the repository")
