"""The site's pages: which file each comes from, and the sources that Sphinx reads for them."""

from pathlib import Path

from front import front_page
from lessons import lesson_page
from reference import REFERENCE_PAGE, reference_pages
from repository import ABOUT, ROOT

from entailsum.tutorial.execute import write_notebook

RESERVED = ["search", "genindex"]  # Sphinx's own pages


def find_pages(notebooks: list[Path]) -> dict[str, Path]:
    """Return the file behind each page, by the page's name, such as ``guides/verify``."""
    docs = ROOT / "docs"
    named = [(name, ROOT / path) for name, path in ABOUT.items() if (ROOT / path).exists()]
    for path in sorted(docs.rglob("*.md")):
        named.append((path.relative_to(docs).with_suffix("").as_posix(), path))
    named += [(path.stem, path.resolve()) for path in notebooks]

    pages: dict[str, Path] = {}
    for name, path in named:
        if name in RESERVED or pages.get(name, path) != path:
            raise ValueError(f"the site already has a page named {name}; rename {path}")
        pages[name] = path
    return pages


def write_sources(pages: dict[str, Path], wheel: str, source: Path) -> None:
    """Write what Sphinx reads into ``source``. ``wheel`` is the name of the package's file."""
    source.mkdir()
    for name, path in pages.items():
        if path.suffix == ".ipynb":
            write_notebook(source / path.name, lesson_page(path))
            continue
        text = path.read_text(encoding="utf-8")
        if name == "index":
            text = front_page(text, pages, wheel)
        elif name == REFERENCE_PAGE:
            text = reference_pages(text, source)
        page = source / f"{name}.md"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, encoding="utf-8")
