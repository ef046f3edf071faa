"""A student's cells as HTML, as Jupyter shows them. Nothing in that HTML runs or is fetched."""

import base64
from html import escape
from typing import Any

import nh3
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from entailsum.classroom.formulas import MATHML_ATTRIBUTES, MATHML_TAGS, typeset
from entailsum.classroom.submissions import Cell

LONGEST_TEXT = 50_000  # characters in one cell or one output
ATTRIBUTES = {"src", "alt", "colspan", "rowspan", "start"}


class WithFormulas(IPythonRenderer):
    """Markdown as Jupyter reads it. A formula is typeset exactly, or else left as it was typed."""

    def inline_math(self, body: str) -> str:
        return typeset(body, "inline") or escape(f"${body}$")

    def block_math(self, body: str) -> str:
        return typeset(body, "block") or f"<pre>$${escape(body)}$$</pre>"

    def latex_environment(self, name: str, body: str) -> str:
        source = rf"\begin{{{name}}}{body}\end{{{name}}}"
        return typeset(source, "block") or f"<pre>{escape(source)}</pre>"


def as_html(cell: Cell) -> str:
    """Return a cell and its saved outputs, without scripts, styles, links or remote pictures."""
    source = escape(_cut(cell["source"]))
    try:
        if cell["cell_type"] == "markdown":
            html = _safe(_markdown(cell["source"], cell.get("attachments")))
            if "<math" in html:
                html += f"<details><summary>As typed</summary><pre>{source}</pre></details>"
            return html
        outputs = "".join(_safe(_output(output)) for output in cell.get("outputs") or [])
    except Exception:  # a missing attachment, or an output that breaks the notebook format
        outputs = "<p><i>This cell cannot be shown in full: see the notebook.</i></p>"
    return f'<pre class="source">{source}</pre>{outputs}'


def _output(output: dict[str, Any]) -> str:
    """Return the richest form of an output that can be shown without a script."""
    forms = output.get("data", {})
    data = {kind: "".join(lines) for kind, lines in forms.items() if not kind.endswith("json")}
    if "image/svg+xml" in data:  # as an image, an SVG can neither run nor fetch anything
        data["image/svg+xml"] = base64.b64encode(data["image/svg+xml"].encode()).decode()
    for kind, content in data.items():
        if kind.startswith("image/"):
            return f'<img alt="figure" src="data:{kind};base64,{content}">'
    visible_html = nh3.clean(data.get("text/html", ""), tags={"img"})
    if visible_html.strip():
        return data["text/html"]
    for kind in ("text/markdown", "text/latex"):
        if data.get(kind):
            return _markdown(data[kind])
    if "ename" in output:
        text = f"{output['ename']}: {output['evalue']}"
    else:
        text = "".join(output.get("text", data.get("text/plain", "")))
    return f"<pre>{escape(strip_ansi(_cut(text)))}</pre>"


def _markdown(text: str, attachments: dict | None = None) -> str:
    renderer = WithFormulas(escape=False, exclude_anchor_links=True, attachments=attachments)
    return MarkdownWithMath(renderer=renderer).render(_cut(text))


def _safe(html: str) -> str:
    return nh3.clean(
        html.encode(errors="replace").decode(),
        tags=nh3.ALLOWED_TAGS | MATHML_TAGS,
        attributes={"*": ATTRIBUTES} | dict.fromkeys(MATHML_TAGS, MATHML_ATTRIBUTES),
        url_schemes={"data"},
        url_relative="deny",
    )


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}\n[cut: see the notebook]"
