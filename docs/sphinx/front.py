"""The front page, docs/index.md, whose comments are replaced with lists that are made here."""

import re
from pathlib import Path
from urllib.parse import quote

from downloads import COURSE_ZIP, student_notebooks
from markup import directive, download_link, opening, toctree
from repository import ABOUT, address
from slides import deck_address, has_deck

from entailsum.tutorial.execute import read_notebook

# The parts of the manual by their folders in docs/. Any other page goes under "Look up".
PARTS = {"guides": "Guides", "how": "How it works", "reference": "Reference"}
LOOK_UP = "Look up"


def front_page(text: str, pages: dict[str, Path], wheel: str) -> str:
    """Return the front page's Markdown. ``wheel`` is the name of the package's file."""
    lessons = [path for path in pages.values() if path.suffix == ".ipynb"]
    replacements = {
        "<!-- package -->": package_section(wheel),
        "<!-- clone -->": clone_commands(),
        "<!-- lessons -->": lesson_list(lessons),
        "<!-- assignments -->": assignment_list(),
        "<!-- contents -->": manual_contents(pages, text),
    }
    for comment, replacement in replacements.items():
        text = text.replace(comment, replacement)
    return text


def package_section(wheel: str) -> str:
    """Return the downloads of the course and of the package, and the commands that install it."""
    commands = [
        "python3 -m venv .venv",
        "source .venv/bin/activate",
        f"pip install {wheel}",
        "entailsum --sample",
        "jupyter lab",
    ]
    course = download_link(COURSE_ZIP, "the whole course")
    package = download_link(wheel, "the package alone")
    text = (
        f"Download {course} and unpack it: it holds the package, the lessons, the assignments and "
        f"the manual. Or take {package}. Then run these in the folder that holds `{wheel}`:\n\n"
    )
    return text + directive("sh", "\n".join(commands))


def clone_commands() -> str:
    """Return the commands that clone the repository, if it has an address."""
    return directive("sh", f"git clone {address()} entailsum\ncd entailsum") if address() else ""


def lesson_list(lessons: list[Path]) -> str:
    """Return each lesson's title, first paragraph and links, and their part of the contents."""
    entries = []
    listing = ""
    for path in lessons:
        notebook = read_notebook(path)
        title, lead = opening(notebook, path)
        number = re.match(r"\d*", path.stem)[0]
        numbered = f"{number} {title}".strip()
        links = [download_link(path.name, "Notebook")]
        if has_deck(notebook):
            links.append(f'<a href="{quote(deck_address(path))}">Slides</a>')
        entries.append(f"{numbered} <{path.stem}>")
        listing += f"**[{numbered}](<{path.name}>)**\\\n{lead}\\\n{' · '.join(links)}\n\n"
    return listing + toctree(entries, "Lessons")


def assignment_list() -> str:
    """Return a list of the students' notebooks, to download."""
    lines = []
    for name, path in student_notebooks().items():
        title, _ = opening(read_notebook(path), path)
        lines.append(f"- {download_link(name, title)}\n")
    return "".join(lines)


def manual_contents(pages: dict[str, Path], front: str) -> str:
    """Return the rest of the contents list. The pages follow the front page's links to them."""

    def place(name: str) -> int:
        last_link = front.rfind(f"({name}.md)")
        return last_link if last_link >= 0 else len(front)

    manual = [name for name, path in pages.items() if path.suffix == ".md" and name != "index"]
    parts: dict[str, list[str]] = {caption: [] for caption in [*PARTS.values(), LOOK_UP]}
    for name in sorted(manual, key=place):
        if name not in ABOUT:
            folder = name.rpartition("/")[0]
            parts[PARTS.get(folder, LOOK_UP)].append(name)
    parts["About"] = [name for name in ABOUT if name in pages]
    if "readme" in pages:
        parts["About"][0] = "Overview <readme>"
    return "".join(toctree(names, caption) for caption, names in parts.items() if names)
