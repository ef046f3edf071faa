"""The command that builds the site, tried on a small stand-in for the repository."""

import json
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from site_building import NOTEBOOKS, ROOT, build, page

from entailsum.tutorial.__main__ import main
from entailsum.tutorial.execute import read_notebook
from entailsum.tutorial.show import say

pytestmark = pytest.mark.slow
ADDRESS = "https://github.com/OWNER/NAME"
PROJECT = """
[tool.setuptools.package-dir]
"" = "src"
[project]
name = "small"
version = "1"
[project.urls]
"""
MARKUP = "$x$ <script>alert(1)</script> {doc}`index` **bold** ``` x"


def small_clone(folder, address=""):
    """A repository with the site's configuration, one lesson and one page."""
    shutil.copytree(ROOT / "docs/sphinx", folder / "docs/sphinx")
    (folder / "notebooks").mkdir()
    (folder / "src").mkdir()
    files = {
        "pyproject.toml": PROJECT + (f"Repository = {json.dumps(address)}" if address else ""),
        "src/small.py": "",
        "README.md": "# Read me",
        "docs/index.md": "# A\n## Install\n<!-- clone -->\n\n<!-- lessons -->\n<!-- contents -->",
        "docs/new.md": "# New\n## A part\nFrom $5 to $6, [by licence](../LICENSE).",
        "LICENSE": "",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    outputs = [
        new_output("stream", text=MARKUP),
        new_output("display_data", {"text/plain": MARKUP}),
        new_output("display_data", DisplayFormatter().format(say(MARKUP))[0]),
        new_output("display_data", {"text/plain": MARKUP, "application/javascript": "alert(1)"}),
    ]
    cells = [
        new_markdown_cell(
            "# One\n\n$a<b$, $\\frac12$, [a part](../docs/new.md#a-part).",
            metadata={"tags": ["slide"]},
        ),
        next(cell for cell in read_notebook(NOTEBOOKS[1]).cells if cell.cell_type == "code"),
        new_markdown_cell("<details><summary>Answer</summary>\n\nYes.\n\n</details>"),
        new_code_cell("pass", outputs=outputs, metadata={"tags": ["hide-cell", "slide"]}),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "notebooks/01_one.ipynb")
    return folder


@pytest.fixture(scope="module")
def unset(tmp_path_factory):
    """The site of a clone without an address."""
    clone = small_clone(tmp_path_factory.mktemp("unset"))
    assert build(clone).stderr == ""
    return clone / "site"


def pip_commands(notebook, is_installed, monkeypatch):
    """Run a notebook's install cell, and return what it asks of pip."""
    commands = []

    class Shell:
        def run_line_magic(self, name, line):
            commands.append(f"{name} {line.format(**namespace)}")

    namespace = {"get_ipython": Shell}
    code = TransformerManager().transform_cell(read_notebook(notebook).cells[1].source)
    with monkeypatch.context() as patch:
        patch.setattr("importlib.util.find_spec", lambda name: is_installed)
        exec(code, namespace)
    return commands


def test_outputs_stay_text_inside_their_answer(unset):
    html = page(unset / "01_one.html")
    outputs = html.xpath(
        "//details[summary = 'Answer']//*[@class = 'cell_output docutils container']/*"
    )
    assert [output.text_content().strip() for output in outputs] == [MARKUP] * 4
    assert not html.xpath("//article//script")
    assert [math.text_content().split() for math in html.xpath("//math")] == [
        ["a", "<", "b"],
        ["1", "2"],
    ]
    assert "new.html#a-part" in html.xpath("//article//a/@href")
    assert "From $5 to $6, by licence (LICENSE)." in page(unset / "new.html").text_content()


def test_outputs_stay_text_on_a_slide(unset):
    deck = page(unset / "slides/01_one.html")
    assert [output.text_content() for output in deck.xpath("//*[@class = 'output']")] == [
        MARKUP
    ] * 4
    assert not deck.xpath("//section//script")


def test_a_file_that_git_does_not_track_is_not_in_the_package(tmp_path):
    small_clone(tmp_path)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    subprocess.run(["git", "add", "."], cwd=tmp_path, check=True)
    (tmp_path / "src/private.py").write_text("")
    assert build(tmp_path).stderr == ""
    with zipfile.ZipFile(tmp_path / "site/small-1-py3-none-any.whl") as wheel:
        assert [name for name in wheel.namelist() if name.endswith(".py")] == ["small.py"]


def test_without_an_address_a_lesson_points_to_the_sites_package(unset, monkeypatch):
    links = page(unset / "01_one.html").xpath("//*[contains(@class, 'run-it')]//a/@href")
    assert links == ["01_one.ipynb", "index.html#install", "slides/01_one.html"]
    assert pip_commands(unset / "01_one.ipynb", True, monkeypatch) == []
    with pytest.raises(RuntimeError, match="not installed.*small-1-py3-none-any.whl"):
        pip_commands(unset / "01_one.ipynb", False, monkeypatch)


def test_the_address_fills_the_links_and_the_install_cell(tmp_path, monkeypatch):
    assert build(small_clone(tmp_path, f"{ADDRESS}.git")).stderr == ""
    site = tmp_path / "site"
    assert page(site / "01_one.html").xpath("//*[contains(@class, 'run-it')]//a/@href")[1:3] == [
        "https://colab.research.google.com/github/OWNER/NAME/blob/main/notebooks/01_one.ipynb",
        "https://mybinder.org/v2/gh/OWNER/NAME/main?labpath=notebooks/01_one.ipynb",
    ]
    assert f"git clone {ADDRESS}.git" in page(site / "index.html").text_content()
    assert f"{ADDRESS}/blob/main/LICENSE" in page(site / "new.html").xpath("//a/@href")
    subprocess.run([sys.executable, tmp_path / "docs/sphinx/repository.py"], check=True)
    for notebook in (site / "01_one.ipynb", tmp_path / "notebooks/01_one.ipynb"):
        install = f'pip install --quiet "git+{ADDRESS}.git"'
        assert pip_commands(notebook, False, monkeypatch) == [install]
        assert pip_commands(notebook, True, monkeypatch) == []


def test_a_rebuild_drops_old_pages_keeps_added_files_and_reports_dead_links(unset, tmp_path):
    site = shutil.copytree(unset, small_clone(tmp_path) / "site")
    (site / "CNAME").write_text("mine")
    (tmp_path / "docs/new.md").unlink()
    result = build(tmp_path)
    assert result.returncode == 1
    assert "new.md" in result.stderr
    assert (site / "CNAME").read_text() == "mine"
    assert not (site / "new.html").exists()

    (site / "new.html").write_text("mine")
    (tmp_path / "docs/new.md").write_text("# New\n## A part")
    assert "new.html would be overwritten" in build(tmp_path).stderr
    assert (site / "new.html").read_text() == "mine"


@pytest.mark.parametrize("output", [".", "docs", "notebooks", "README.md"])
def test_a_users_folder_is_left_alone(output, tmp_path):
    def contents():
        files = (path for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path: path.read_bytes() for path in files}

    small_clone(tmp_path)
    before = contents()
    result = build(tmp_path, "--output", output)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert contents() == before


def test_an_address_with_a_password_is_not_published(tmp_path):
    result = build(small_clone(tmp_path, "https://me:secret@github.com/OWNER/NAME"))
    assert "Repository in pyproject.toml must be like" in result.stderr
    assert not (tmp_path / "site").exists()


def test_a_notebook_without_a_title_is_named(tmp_path):
    nbformat.write(new_notebook(), small_clone(tmp_path) / "notebooks/02_two.ipynb")
    assert "02_two.ipynb has no title" in build(tmp_path).stderr


def test_without_the_extra_it_prints_the_install_line(monkeypatch, capsys, tmp_path):
    monkeypatch.setitem(sys.modules, "myst_nb", None)
    assert main(["site", str(NOTEBOOKS[0]), "--output", str(tmp_path)]) == 2
    assert 'pip install -e ".[site]"' in capsys.readouterr().err
