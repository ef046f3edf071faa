"""The examples in the README and the manual must run.

A page's ``python`` and ``sh`` blocks run in order, in a folder with the files that ``workspace``
makes. A block is left out if the line before it is ``<!-- not run: the reason -->``.
"""

import csv
import os
import re
import shutil
import subprocess
import sysconfig
import textwrap
import zipfile
from importlib.util import find_spec
from pathlib import Path
from xml.sax.saxutils import escape

import matplotlib
import pytest
import yaml
from markdown_it import MarkdownIt
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from entailsum.cli.arguments import parser
from entailsum.samples import sample_path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*/*.md"))]
ARTICLE = sample_path("article").read_text(encoding="utf-8")
PARAGRAPHS = [" ".join(paragraph.split()) for paragraph in ARTICLE.strip().split("\n\n")]
SECONDS_FOR_A_BLOCK = 300

CHANGES_THE_ENVIRONMENT = re.compile(r"pip install|conda env|-m venv|pytest|\.ci/run")
EXTRAS = {  # for each extra, a module that it installs, and the signs that a block needs it
    "models": ("transformers", r"--verify|verify\(|\bnli\b|\bNLI\b|embedding"),
    "classroom": ("otter", r"entailsum\.classroom"),
    "site": ("myst_nb", r"entailsum\.tutorial site"),
}
# Status 1 is how --verify reports an unsupported claim, which an example may well show.
SHELL_START = 'entailsum() { command entailsum "$@" || [ $? -eq 1 ]; }\n'


def examples(page):
    """Return the language, first line and code of each block that can be run."""
    text = page.read_text(encoding="utf-8")
    lines = ["", *text.splitlines()]
    found = []
    for token in MarkdownIt().disable("html_block").parse(text):
        if token.type == "fence" and token.info in ("python", "sh"):
            is_marked = lines[token.map[0]].strip().startswith("<!-- not run")
            if not is_marked and not CHANGES_THE_ENVIRONMENT.search(token.content):
                found.append((token.info, token.map[0] + 1, token.content))
    return found


def write_pdf(path):
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(path) as pdf:
        for paragraphs in (PARAGRAPHS[:5], PARAGRAPHS[5:]):
            page = Figure(figsize=(8.5, 11))
            text = "\n\n".join(textwrap.fill(paragraph, 90) for paragraph in paragraphs)
            page.text(0.1, 0.9, text, va="top", size=9, parse_math=False)
            pdf.savefig(page)


def write_docx(path):
    body = ""
    for heading, text in zip(["The dam", "The vote", "Next steps"], PARAGRAPHS[1:], strict=False):
        style = '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>'
        body += f"<w:p>{style}<w:r><w:t>{heading}</w:t></w:r></w:p>"
        body += f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(path, "w") as archive:
        document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """Work in a folder that holds the files which the examples name."""
    summary = PARAGRAPHS[1].split(". ")[0].rstrip(".") + "."
    write_pdf(tmp_path / "report.pdf")
    write_docx(tmp_path / "minutes.docx")
    (tmp_path / "article.txt").write_text(ARTICLE, encoding="utf-8")
    (tmp_path / "summary.txt").write_text(summary, encoding="utf-8")
    shutil.copytree(sample_path("cluster"), tmp_path / "reports")
    answers = [[n, PARAGRAPHS[n], PARAGRAPHS[n + 3]] for n in (1, 2, 3)]
    write_csv(tmp_path / "survey.csv", [["id", "q1", "q2"], *answers])
    pairs = [[PARAGRAPHS[1], summary], [PARAGRAPHS[2], "The dam was painted red in 2031."]]
    write_csv(tmp_path / "answers.csv", [["source", "summary"], *pairs])
    for folder in ("notebooks", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


def skip_without_its_extra(code, place):
    for extra, (module, signs) in EXTRAS.items():
        if re.search(signs, code) and not find_spec(module):
            pytest.skip(f"from {place} on, the examples need the {extra} extra")


def run_in_bash(code, place):
    if os.name == "nt":
        pytest.skip(f"from {place} on, the examples need a Unix shell")
    run = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", SHELL_START + code],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=SECONDS_FOR_A_BLOCK,
    )
    assert run.returncode == 0 and "Traceback" not in run.stderr, f"{place}\n{code}\n{run.stderr}"


@pytest.mark.slow
@pytest.mark.usefixtures("workspace")
@pytest.mark.parametrize(
    "page", list(filter(examples, PAGES)), ids=lambda page: page.relative_to(ROOT).as_posix()
)
def test_the_examples_run(page):
    namespace = {"__name__": "__main__"}
    for language, line, code in examples(page):
        place = f"{page.name}:{line}"
        skip_without_its_extra(code, place)
        if language == "sh":
            run_in_bash(code, place)
        else:
            exec(compile("\n" * line + code, page, "exec"), namespace)


def test_the_workflow_runs_the_commands_in_the_readme():
    workflow = yaml.safe_load((ROOT / ".github/workflows/test.yml").read_text(encoding="utf-8"))
    commands = [step["run"] for step in workflow["jobs"]["readme"]["steps"] if "run" in step]
    readme = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    assert len(commands) == 4 and set(commands) <= set(readme)


def test_the_reference_names_every_option_of_the_command_and_no_other():
    page = (ROOT / "docs/reference/command.md").read_text(encoding="utf-8")
    option = re.compile(r"--[a-z][a-z-]*")
    assert set(option.findall(page)) == set(option.findall(parser().format_help()))
