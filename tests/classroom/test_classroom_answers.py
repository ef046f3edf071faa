"""answers.html shows what the student wrote, and nothing in it runs."""

import json
import re
import shutil
import subprocess

import lxml.html
import pytest

pytest.importorskip("nh3", reason='grading needs pip install ".[classroom]"')

from tiny_course import DOUBLE, HALF, grade, hand_in, notebook, write_master

from entailsum.classroom.rendering import as_html


def shown(data):
    return as_html({"cell_type": "code", "source": "", "outputs": [{"data": data}]})


def prose(text, **more):
    return as_html({"cell_type": "markdown", "source": text, **more})


def test_answers_are_shown_as_in_jupyter():
    frame = "<style scoped>th {}</style><table><tr><th>p</th><td>0.04</td></tr></table>"
    assert "<th>p</th><td>0.04</td>" in shown({"text/html": frame, "text/plain": "p 0.04"})
    assert "Figure" in shown({"text/html": "<script>draw()</script>", "text/plain": "Figure"})
    assert 'src="data:image/png;base64,AAAA"' in shown({"image/png": ["AA", "AA"]})
    assert 'src="data:image/svg+xml;base64,PHN2Zy8+"' in shown({"image/svg+xml": "<svg/>"})
    assert "<mfrac>" in shown({"text/latex": r"$\frac{1}{2}$"})
    assert "<mtable" in prose("\\begin{align}a &= 1 \\\\ b &= 2\\end{align}")
    assert "$x^$" in prose("$x^$") and "<td>2</td>" in prose("|a|b|\n|-|-|\n|1|2|")
    pasted = {"a.png": {"image/png": "AAAA"}}
    assert "base64,AAAA" in prose("![](attachment:a.png)", attachments=pasted)
    assert "cannot be shown" in prose("![](attachment:a.png)")
    error = {"ename": "KeyError", "evalue": "\x1b[31m<a>"}
    assert "KeyError: &lt;a&gt;" in as_html({"cell_type": "code", "source": "", "outputs": [error]})


@pytest.mark.parametrize(
    "html",
    [
        "<script>alert(1)</script>",
        '<img src="x.png" onerror="alert(1)"><img src="//example.invalid/a.png">',
        '![](https://example.invalid/a.png) [a](javascript:alert(1)) <a href="data:text/html,a">',
        '<iframe src="data:text/html,a"></iframe><object data="a"></object><svg onload="alert(1)">',
        '<link rel="stylesheet" href="a"><meta http-equiv="refresh" content="0;url=a">',
        '<style>body { display: none }</style><p style="position: fixed">a</p></section>',
        r"$\href{javascript:alert(1)}{a} \text{<script>alert(1)</script>}$",
        'AAAA" onerror="alert(1)',
    ],
)
def test_nothing_of_a_students_runs_or_loads(html):
    for page in (
        prose(html),
        *(shown({k: html}) for k in ("text/html", "text/plain", "image/png")),
    ):
        for element in lxml.html.fragment_fromstring(page, create_parent=True).iter():
            assert re.fullmatch(r"div|p|pre|code|a|img", element.tag)
            assert set(element.attrib) <= {"class", "alt", "src", "rel", "display"}
            assert element.get("src", "data:image/").startswith("data:image/")


@pytest.mark.parametrize(
    "text",
    [
        "It cost $14 million, but the summary says $9 million.",
        "From $5-$9, or $5/$6, or $2.5 to $3",
        r"$a \\ b$",
        r"$\boxed{5}$ $\cancel{x}$ $\color{red} x$ $\phantom{x}$ $\unknown x$ $\overline{AB}$",
        r"$5% of *a* and *b*$ $\text{a <b> c}$ $\frac{1}{2$ $a & b$ $\mathbf{xy}$",
        r"$$\begin{array}{c|c} 1 & 2 \end{array}$$",
        r"\begin{gather}a \\ b\end{gather}",
    ],
)
def test_a_formula_that_might_be_changed_is_shown_as_typed(text):
    page = lxml.html.fragment_fromstring(prose(text), create_parent=True)
    assert page.text_content().strip() == text and not page.xpath("//math")


FORMULAS = r"""
$0.93 \quad 0.55$

$$\begin{aligned} a &= 71 \\ b &= 72 \end{aligned}$$

$\frac{81}{82} \le \log 83$ and $x_{91}^{92}$

It cost $14 million, but the summary says $9 million.
"""
# The page allows no script, so this one lies beside it, and measures it in a frame.
MEASURE = """<iframe src="answers.html" width="800" height="2000" onload="
  const page = this.contentDocument, boxes = {text: page.body.innerText};
  for (const each of page.querySelectorAll('mn, mo'))
    boxes[each.textContent] = each.getBoundingClientRect();
  document.querySelector('pre').textContent = JSON.stringify(boxes)"></iframe><pre></pre>"""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_formulas_keep_their_layout_in_a_browser(tmp_path):
    write_master(tmp_path)
    hand_in(tmp_path / "in", {"al.ipynb": notebook(DOUBLE, HALF, written=FORMULAS)})
    assert grade(tmp_path) == 0
    (tmp_path / "out" / "measure.html").write_text(MEASURE)
    command = ["chromium", "--headless", "--no-sandbox", "--disable-background-networking"]
    command += ["--allow-file-access-from-files", f"--user-data-dir={tmp_path / 'profile'}"]
    command += ["--dump-dom", (tmp_path / "out" / "measure.html").as_uri()]
    page = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    box = json.loads(lxml.html.fromstring(page).findtext(".//pre"))

    assert box["0.55"]["left"] - box["0.93"]["right"] > 12  # a quad is 16 pixels here
    assert box["72"]["top"] >= box["71"]["bottom"] and box["72"]["left"] == box["71"]["left"]
    assert box["82"]["top"] >= box["81"]["bottom"]
    assert box["83"]["left"] - box["≤"]["right"] > 20
    assert box["92"]["top"] < box["91"]["top"]
    assert "It cost $14 million, but the summary says $9 million." in box["text"]
