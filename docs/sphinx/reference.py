"""The pages made from the docstrings, one for each package that the manual links to."""

import pkgutil
import re
from pathlib import Path

from markup import toctree
from repository import ROOT

import entailsum

REFERENCE_PAGE = "reference/functions"
PACKAGE_LINK = re.compile(  # such as [Readers](../../src/entailsum/readers)
    r"""
    \[ (?P<title>[^]]+) \]
    \( \.\./\.\./src/ (?P<folder>entailsum[\w/]*) (?P<exports>/__init__\.py)? \)
    """,
    re.VERBOSE,
)


def reference_pages(text: str, source: Path) -> str:
    """Write a page for each link to a package, and return the text with links to those pages."""
    names = []
    for link in PACKAGE_LINK.finditer(text):
        package = link["folder"].replace("/", ".")
        if link["exports"]:
            name = "api"
            body = main_names()
        else:
            name = f"api-{package.removeprefix('entailsum.')}"
            body = modules_of(package)
        (source / f"{name}.rst").write_text(heading(link["title"], "=") + body, encoding="utf-8")
        text = text.replace(link[0], f"[{link['title']}](/{name}.rst)")
        names.append(f"/{name}")
    return f"{text}\n{toctree(names, 'Modules')}"


def main_names() -> str:
    """Return autodoc's directives for the names that ``entailsum`` exports, ``summarize`` first."""
    others = [name for name in entailsum.__all__ if name != "summarize"]
    functions = ["summarize", *(name for name in others if name.islower())]
    classes = [name for name in others if not name.islower()]
    directives = [f".. autofunction:: {name}\n\n" for name in functions]
    directives += [f".. autoclass:: {name}\n   :members:\n\n" for name in classes]
    return ".. automodule:: entailsum\n\n" + "".join(directives)


def modules_of(package: str) -> str:
    """Return autodoc's directives for the modules in a package, leaving out its subpackages."""
    text = "" if package == "entailsum" else automodule(package)
    for module in pkgutil.iter_modules([str(ROOT / "src" / package.replace(".", "/"))]):
        if not module.ispkg and not module.name.startswith("_"):
            text += heading(f"``{module.name}``", "-") + automodule(f"{package}.{module.name}")
    return text


def automodule(name: str) -> str:
    """Return the directive that documents all that a module defines."""
    return f".. automodule:: {name}\n   :members:\n   :ignore-module-all:\n\n"


def heading(title: str, rule: str) -> str:
    """Return a heading in reStructuredText, underlined with the character ``rule``."""
    return f"{title}\n{rule * len(title)}\n\n"
