"""Run Sphinx in a temporary folder, then copy the site to the output folder.

``python -m entailsum.tutorial site`` runs this file with the output folder and the notebooks.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from downloads import write_downloads
from pages import find_pages, write_sources
from publishing import earlier_files, publish
from repository import address
from slides import SLIDES_FOLDER, write_decks
from sphinx.application import Sphinx
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

DECK_EXTENSIONS = ["myst_nb", "sphinx_revealjs", "rendering"]  # instead of those in conf.py


def build(notebooks: list[Path], output: Path) -> bool:
    """Write the site into ``output``, and return True if Sphinx gave no warning."""
    if any(path.resolve().is_relative_to(output.resolve()) for path in notebooks):
        raise ValueError(f"the notebooks in {output} would be overwritten; choose another --output")
    address()  # stops here if it is not fit to publish
    earlier = earlier_files(output)
    pages = find_pages(notebooks)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        work = Path(folder).resolve()
        site = work / "site"

        wheel = write_downloads(pages, site)
        write_sources(pages, wheel, work / "pages")
        is_clean = run_sphinx("html", work / "pages", site, pages=pages)

        decks = write_decks(pages, work / "decks")
        if decks:
            settings = {"pages": pages, "root_doc": decks[0], "extensions": DECK_EXTENSIONS}
            is_clean &= run_sphinx("revealjs", work / "decks", site / SLIDES_FOLDER, **settings)
        publish(site, output, earlier)
    return is_clean


def run_sphinx(builder: str, source: Path, target: Path, **settings: object) -> bool:
    """Build ``source`` into ``target``, and return True if there was no warning."""
    with patch_docutils(), docutils_namespace():
        sphinx = Sphinx(
            srcdir=source,
            confdir=Path(__file__).parent,
            outdir=target,
            doctreedir=source.with_suffix(".doctrees"),
            buildername=builder,
            confoverrides=settings,
            status=None,
            warningiserror=True,
        )
        sphinx.build()
    return sphinx.statuscode == 0


def main() -> int:
    """Build the site, and return 0, or 1 after a warning, or 2 after an error."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("notebooks", type=Path, nargs="+")
    options = parser.parse_args()
    nocolor()
    try:
        is_clean = build(options.notebooks, options.output)
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"Open {options.output / 'index.html'}")
    return 0 if is_clean else 1


if __name__ == "__main__":
    sys.exit(main())
