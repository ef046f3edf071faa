"""A Sphinx extension: formulas as MathML, figures with their alt text, and the repository's links.

``pages`` in Sphinx's configuration gives the file behind each page.
"""

import re
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from downloads import student_notebooks
from markup import download_link
from pygments.lexers import TextLexer
from repository import ROOT, file_url
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from entailsum.tutorial.execute import read_notebook

LOGGER = logging.getLogger(__name__)
BEFORE_SPHINX = 400  # Sphinx collects a page's images at priority 500
# TeX reads \frac12 as a half, but docutils takes the 12 for one number.
FRACTION_OF_DIGITS = re.compile(r"(\\[dt]?frac) *(\d)(\d)")
AFTER_FUNCTION = "<mo>&ApplyFunction;</mo>"  # as between the log and the p of "log p"
SPACE_AFTER_FUNCTION = '<mo rspace="0.17em">&ApplyFunction;</mo>'


def write_formula(writer: HTML5Translator, node: nodes.Element) -> None:
    """Write a formula as MathML, which browsers draw without any script or downloaded font."""
    is_block = isinstance(node, nodes.math_block)
    tex = FRACTION_OF_DIGITS.sub(r"\1{\2}{\3}", node.astext())
    try:
        markup = tex2mathml(tex, as_block=is_block).replace(AFTER_FUNCTION, SPACE_AFTER_FUNCTION)
    except MathError as error:
        LOGGER.warning("cannot convert the formula %s: %s", node.astext(), error, location=node)
        markup = f"<code>{writer.encode(node.astext())}</code>"
    writer.body.append(f'<span class="formula">{markup}</span>' if is_block else markup)
    raise nodes.SkipNode


def adapt_page(app: Sphinx, doctree: nodes.document) -> None:
    """Point a page's links and images from where its file lies to where the site has them."""
    origin = app.config.pages.get(app.env.docname)
    if origin is None:  # a page that is made from docstrings
        return
    for link in list(doctree.findall(addnodes.pending_xref)):
        if link["reftype"] == "myst" and link["refdomain"] is None:
            redirect(app, link, origin)

    stored = iter(figure_metadata(origin))
    for image in doctree.findall(nodes.image):
        if image.parent.get("mime_type") == "image/png":
            image["alt"] = next(stored).get("alt", "")
        elif "mime_type" not in image.parent and (origin.parent / image["uri"]).is_file():
            copy = Path("images", app.env.docname, Path(image["uri"]).name)
            (app.srcdir / copy).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(origin.parent / image["uri"], app.srcdir / copy)
            image["uri"] = f"/{copy.as_posix()}"


def redirect(app: Sphinx, link: addnodes.pending_xref, origin: Path) -> None:
    """Send a relative link to its page, its download, or GitHub. Sphinx warns of a dead one."""
    path, _, anchor = link["reftarget"].partition("#")
    target = (origin.parent / path).resolve()
    if origin.suffix == ".ipynb" and not target.exists():  # a copy of a lesson, in another folder
        target = (ROOT / "notebooks" / path).resolve()
    if not path or not target.exists():
        return

    text = link[0].children
    page = page_name(target, app.config.pages)
    downloads = {file: address for address, file in student_notebooks().items()}
    is_slide = app.builder.name == "revealjs"
    to_top = "../" if is_slide else "../" * app.env.docname.count("/")
    if page and not is_slide:
        link.attributes.update(refdomain="doc", reftarget=page, reftargetid=anchor)
    elif page:  # the decks are built apart from the pages
        link.replace_self(nodes.reference("", "", *text, refuri=f"{to_top}{quote(page)}.html"))
    elif target in downloads:
        html = download_link(to_top + downloads[target], link.astext())
        link.replace_self(nodes.raw("", html, format="html"))
    elif file_url(target):
        link.replace_self(nodes.reference("", "", *text, refuri=file_url(target)))
    else:
        place = target.relative_to(ROOT).as_posix() if target.is_relative_to(ROOT) else path
        where = [] if place in link.astext() else [nodes.Text(f" ({place})")]
        link.replace_self([*text, *where])


def page_name(file: Path, pages: dict[str, Path]) -> str:
    """Return the name of the page that shows this file, or a copy of this lesson, or else ""."""
    if file.parent == ROOT / "notebooks" and file.stem in pages:
        return file.stem
    return next((name for name, path in pages.items() if path == file), "")


def figure_metadata(path: Path) -> list[dict[str, str]]:
    """Return what a notebook stores with each PNG, in order. myst-nb ignores the alt text there."""
    cells = read_notebook(path).cells if path.suffix == ".ipynb" else []
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    return [picture.metadata.get("image/png", {}) for picture in pictures]


def shorten_paths(*arguments: Any) -> tuple[str | None, str | None]:
    """Return a signature whose default paths start in the repository, and not at this machine."""
    *_, signature, return_type = arguments  # as autodoc-process-signature sends them
    if signature:
        signature = signature.replace(f"{ROOT.as_posix()}/", "")
    return signature, return_type


def setup(app: Sphinx) -> None:
    """Add this extension to Sphinx."""
    app.add_config_value("pages", {}, "")
    app.add_lexer("csv", TextLexer)  # GitHub knows it, and Pygments does not
    app.add_html_math_renderer("mathml", (write_formula, None), (write_formula, None))
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-signature", shorten_paths)
    app.connect("doctree-read", adapt_page, priority=BEFORE_SPHINX)
