"""What the tests of the site share."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import lxml.html
import pytest

from entailsum.tutorial.execute import find_notebooks
from entailsum.tutorial.site import EXTRA

ROOT = Path(__file__).parents[2]
NOTEBOOKS = find_notebooks([ROOT / "notebooks"])


def build(folder, *arguments):
    if not all(map(find_spec, EXTRA)):
        pytest.skip('the site needs pip install -e ".[site]"')
    command = [sys.executable, "-m", "entailsum.tutorial", "site", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def page(path):
    return lxml.html.fromstring(path.read_text(encoding="utf-8"))


def page_names(site):
    """Return the addresses of the site's pages and decks."""
    names = (path.relative_to(site).as_posix() for path in site.rglob("*.html"))
    return sorted(name for name in names if "_static/" not in name)
