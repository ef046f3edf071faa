"""The real site, read as files."""

import os
import posixpath
import re
import shutil
import subprocess
import sys
import zipfile
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from site_building import NOTEBOOKS, ROOT, page, page_names

import entailsum
from entailsum.methods import METHODS
from entailsum.tutorial.execute import read_notebook
from entailsum.tutorial.stale import figures

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pages(site):
    return {name: page(site / name) for name in page_names(site)}


def test_it_builds_without_a_warning(built):
    assert built[1].stderr == ""
    assert built[1].returncode == 0


def test_the_contents_hold_the_lessons_in_order_and_the_whole_manual(pages):
    contents = pages["glossary.html"].xpath("//nav[contains(@class, 'bd-links')]//a/@href")
    assert contents[: len(NOTEBOOKS)] == [f"{path.stem}.html" for path in NOTEBOOKS]
    manual = {path.relative_to(ROOT / "docs") for path in ROOT.glob("docs/**/*.md")}
    expected = {path.with_suffix(".html").as_posix() for path in manual}
    missing = (expected | {"readme.html", "changelog.html"}) - set(contents)
    assert missing == {"index.html", "glossary.html"}  # the logo, and this very page


def test_no_link_or_anchor_is_dead(site, pages):
    anchors = {name: {"", *html.xpath("//@id")} for name, html in pages.items()}
    for name, html in pages.items():
        for url in map(urlsplit, set(html.xpath("//@href | //@src"))):
            if not url.scheme:
                target = posixpath.join(posixpath.dirname(name), unquote(url.path))
                target = posixpath.normpath(target) if url.path else name
                assert (site / target).is_file(), (name, url)
                assert unquote(url.fragment) in anchors.get(target, {""}), (name, url)


def test_the_glossary_links_to_sections_of_the_lessons(pages):
    links = pages["glossary.html"].xpath("//article//a/@href")
    to_lessons = [link for link in links if re.match(r"\d\d_", link)]
    assert len(to_lessons) > 30
    assert [link for link in to_lessons if "#" not in link] == []


def test_nothing_comes_from_another_host_or_names_this_machine(site, pages):
    for name, html in pages.items():
        assert not [url for url in html.xpath("//@src | //link/@href") if urlsplit(url).netloc]
        assert str(ROOT) not in html.text_content(), name
    for path in site.rglob("*.css"):
        assert not re.search(r"(url\(|@import )['\"]?(https?:)?//", path.read_text("utf-8")), path


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson_is_whole(path, pages):
    html, cells = pages[f"{path.stem}.html"], read_notebook(path).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    alts = [figure["alt"] for cell in cells for figure in figures(cell)]
    assert html.xpath("//article//img/@alt") == alts
    tables = sum(o.get("data", {}).get("text/html", "").count("<table") for o in outputs)
    assert len(html.xpath("//*[contains(@class, 'text_html')]//table")) == tables
    answers = html.xpath("//details[summary = 'Answer']")
    assert len(answers) == sum(cell.source.count("<summary>Answer") for cell in cells)
    assert not [answer for answer in answers if answer.xpath(".//h2 | .//details[not(@class)]")]
    assert html.xpath("//*[contains(@class, 'run-it')]//a[@download]/@href") == [path.name]
    assert f"slides/{path.stem}.html" in html.xpath("//article//a/@href")
    assert "#exercises" in html.xpath("//nav[contains(@class, 'page-toc')]//a/@href")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_deck_has_a_slide_for_each_tagged_cell_and_their_figures(path, pages):
    deck = pages[f"slides/{path.stem}.html"]
    tags = [(cell, cell.metadata.get("tags", [])) for cell in read_notebook(path).cells]
    shown = [cell for cell, names in tags if "slide" in names or "same-slide" in names]
    titles = [title.text_content() for title in deck.xpath("//section/h1 | //section/h2")]
    assert len(titles) == sum("slide" in names for _, names in tags) >= 7
    assert titles[-1] == "An open question"
    assert deck.xpath("//img/@alt") == [figure["alt"] for cell in shown for figure in figures(cell)]
    assert deck.xpath("//aside[@class = 'notes']")


def test_the_course_holds_the_students_notebooks_and_no_master(site, pages):
    students = sorted((ROOT / "notebooks/assignments/student").glob("*.ipynb"))
    offered = pages["index.html"].xpath("//a[@download]/@href")
    with zipfile.ZipFile(site / "entailsum-course.zip") as course:
        for path in students:
            assert f"assignments/{path.name}" in offered
            copy = nbformat.reads(course.read(f"notebooks/assignments/{path.name}").decode(), 4)
            changed = [cell for cell in copy.cells if cell not in read_notebook(path).cells]
            assert len(changed) == 1 and ".whl" in changed[0].source
        assert sum(name.endswith(".ipynb") for name in course.namelist()) == len(
            students + NOTEBOOKS
        )


def test_the_package_that_the_front_page_offers_runs_a_downloaded_lesson(site, pages, tmp_path):
    (wheel,) = [name for name in pages["index.html"].xpath("//@href") if name.endswith(".whl")]
    assert f"pip install {wheel}" in pages["index.html"].text_content()
    shutil.unpack_archive(site / "entailsum-course.zip", tmp_path)
    shutil.unpack_archive(tmp_path / wheel, tmp_path / "installed", "zip")
    code = (
        "import entailsum.data, papermill; print(entailsum.__file__, entailsum.data.__file__); "
        "papermill.execute_notebook('notebooks/01_entailment.ipynb', 'out.ipynb')"
    )
    settings = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=settings)
    assert output.count(b"installed") == 2


def test_every_formula_became_mathml(pages):
    lessons = [pages[f"{path.stem}.html"] for path in NOTEBOOKS]
    formulas = [math.text_content() for html in lessons for math in html.xpath("//math")]
    assert len(formulas) > 100
    assert not [formula for formula in formulas if "\\" in formula]
    prose = "//article//p[not(ancestor::*[contains(@class, 'cell_output')])]/text()"
    assert not [text for html in lessons for text in html.xpath(prose) if re.search(r"\$\D", text)]


def test_the_reference_holds_what_the_package_exports(pages):
    assert {f"entailsum.{n}" for n in entailsum.__all__} <= set(pages["api.html"].xpath("//@id"))
    assert entailsum.summarize.__doc__.splitlines()[0] in pages["api.html"].text_content()
    (entry,) = pages["api.html"].xpath("//dt[@id = 'entailsum.summarize']/following-sibling::dd")
    for name, method in METHODS.items():
        assert all(word in entry.text_content() for word in [name, *method.options])
