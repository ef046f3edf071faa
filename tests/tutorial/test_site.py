"""The site: the real one, read as files and in browsers, and small ones in a stand-in clone."""

import contextlib
import json
import queue
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlencode, urlsplit

import lxml.html
import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from IPython.core.inputtransformer2 import TransformerManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import entailsum
from entailsum.tutorial.__main__ import main
from entailsum.tutorial.execute import find_notebooks, read_notebook
from entailsum.tutorial.show import say
from entailsum.tutorial.site import EXTRA

ROOT = Path(__file__).parents[2]
NOTEBOOKS = find_notebooks([ROOT / "notebooks"])
ADDRESS = "https://github.com/OWNER/NAME"
MARKUP = "$x$ <script>alert(1)</script> {doc}`index` **bold**"


def build(folder, *arguments):
    if not all(map(find_spec, EXTRA)):
        pytest.skip('the site needs pip install -e ".[site]"')
    command = [sys.executable, "-m", "entailsum.tutorial", "site", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def page(path):
    return lxml.html.fromstring(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    return folder, build(ROOT, "--output", folder)


@pytest.fixture(scope="module")
def site(built):
    return built[0]


@pytest.fixture(scope="module")
def pages(site):
    return {path.name: page(path) for path in site.glob("*.html")}


def test_it_builds_without_a_warning(built):
    assert built[1].stderr == ""
    assert built[1].returncode == 0


def test_the_contents_hold_the_lessons_in_order_and_the_whole_manual(pages):
    contents = pages["glossary.html"].xpath("//nav[contains(@class, 'bd-links')]//a/@href")
    assert contents[: len(NOTEBOOKS)] == [f"{path.stem}.html" for path in NOTEBOOKS]
    files = [*ROOT.glob("docs/*.md"), *ROOT.glob("README.md"), *ROOT.glob("CHANGELOG.md")]
    missing = {f"{path.stem.lower()}.html" for path in files} - set(contents)
    assert missing == {"index.html", "glossary.html"}  # the logo, and this very page


def test_no_link_or_anchor_is_dead(site, pages):
    anchors = {name: {"", *html.xpath("//@id")} for name, html in pages.items()}
    for name, html in pages.items():
        for url in map(urlsplit, set(html.xpath("//@href | //@src"))):
            if not url.scheme:
                target = unquote(url.path) or name
                assert (site / target).is_file(), (name, url)
                assert unquote(url.fragment) in anchors.get(target, {""}), (name, url)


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
    figures = [o.metadata["image/png"] for o in outputs if "image/png" in o.get("data", {})]
    assert html.xpath("//article//img/@alt") == [figure["alt"] for figure in figures]
    tables = sum(o.get("data", {}).get("text/html", "").count("<table") for o in outputs)
    assert len(html.xpath("//*[contains(@class, 'text_html')]//table")) == tables
    answers = html.xpath("//details[summary = 'Answer']")
    assert len(answers) == sum(cell.source.count("<summary>Answer") for cell in cells)
    assert not [answer for answer in answers if answer.xpath(".//h2 | .//details[not(@class)]")]
    assert html.xpath("//*[contains(@class, 'run-it')]//a[@download]/@href") == [path.name]
    assert "#exercises" in html.xpath("//nav[contains(@class, 'page-toc')]//a/@href")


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


class Handler(SimpleHTTPRequestHandler):
    """Serves the site and the visiting page, and takes the latter's report."""

    def translate_path(self, path):
        if path.startswith("/visit?"):
            return str(ROOT / "tests/data/site_visit.html")
        return super().translate_path(path)

    def do_POST(self):
        if self.path == "/":
            body = self.rfile.read(int(self.headers["Content-Length"]))
            self.server.reports.put(json.loads(body))
        self.send_error(404)

    def log_message(self, *arguments):
        pass


def browser_command(name, profile, port):
    """A headless browser whose proxy is the test's server, so that it reaches no other host."""
    program = shutil.which(name) or shutil.which(f"{name}-esr")
    if not program:
        pytest.skip(f"{name} is not installed")
    if name == "chromium":
        proxy = f"--proxy-server=127.0.0.1:{port}"
        return [program, "--headless", "--no-sandbox", proxy, f"--user-data-dir={profile}"]
    host = "127.0.0.1"
    proxy = {"type": 1, "http": host, "http_port": port, "ssl": host, "ssl_port": port}
    proxy |= {"failover_direct": False, "allow_bypass": False}
    lines = [f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in proxy.items()]
    (profile / "user.js").write_text("".join(lines))
    return [program, "--headless", "--no-remote", "--profile", profile]


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_search_links_and_formulas_at_a_phones_width(browser, site, pages, tmp_path):
    with contextlib.ExitStack() as stack:
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
        server.reports = queue.Queue()
        stack.enter_context(server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        query = urlencode({"page": sorted(set(pages) - {"search.html"})}, doseq=True)
        url = f"http://127.0.0.1:{server.server_port}/visit?{query}"
        command = browser_command(browser, tmp_path, server.server_port)
        process = stack.enter_context(subprocess.Popen([*command, url], stderr=subprocess.DEVNULL))
        stack.callback(process.terminate)
        seen = server.reports.get(timeout=300)
    assert "error" not in seen
    assert (seen["tooWide"], seen["brokenImages"], seen["foreign"]) == ([], [], [])
    assert {"04_spectral_clustering.html", "glossary.html#laplacian"} <= set(seen["found"])
    assert seen["fractionIsStacked"]
    assert seen["next"] == "/05_multi_document.html"


def small_clone(folder, address=""):
    """A repository with the site's configuration, one lesson and one page."""
    shutil.copytree(ROOT / "docs/sphinx", folder / "docs/sphinx")
    (folder / "notebooks").mkdir()
    files = {
        "pyproject.toml": f"[project.urls]\nRepository = {json.dumps(address)}",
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
        new_markdown_cell("# One\n\n$a<b$, [a part](../docs/new.md#a-part)."),
        next(cell for cell in read_notebook(NOTEBOOKS[1]).cells if cell.cell_type == "code"),
        new_markdown_cell("<details><summary>Answer</summary>\n\nYes.\n\n</details>"),
        new_code_cell("pass", outputs=outputs, metadata={"tags": ["hide-cell"]}),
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
    assert [math.text_content().split() for math in html.xpath("//math")] == [["a", "<", "b"]]
    assert "new.html#a-part" in html.xpath("//article//a/@href")
    assert "From $5 to $6, by licence (LICENSE)." in page(unset / "new.html").text_content()


def test_without_an_address_all_says_how_to_install_from_a_clone(unset, monkeypatch):
    links = page(unset / "01_one.html").xpath("//*[contains(@class, 'run-it')]//a/@href")
    assert links == ["01_one.ipynb", "index.html#install"]
    assert pip_commands(unset / "01_one.ipynb", True, monkeypatch) == []
    with pytest.raises(RuntimeError, match="not installed.*clone"):
        pip_commands(unset / "01_one.ipynb", False, monkeypatch)


def test_the_address_fills_the_links_and_the_install_cell(tmp_path, monkeypatch):
    assert build(small_clone(tmp_path, f"{ADDRESS}.git")).stderr == ""
    site = tmp_path / "site"
    assert page(site / "01_one.html").xpath("//*[contains(@class, 'run-it')]//a/@href")[1:] == [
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


def test_a_site_built_by_the_first_release_is_replaced(tmp_path):
    small_clone(tmp_path)
    old = '<link rel="icon" href="data:,">\n<link rel="stylesheet" href="style.css">'
    files = {
        "index.html": old,
        "gone.html": old,
        "gone.ipynb": "{}",
        "style.css": "",
        "my.html": "",
    }
    (tmp_path / "site").mkdir()
    for name, text in files.items():
        (tmp_path / "site" / name).write_bytes(text.encode())
    assert build(tmp_path).returncode == 0
    assert [name for name in files if (tmp_path / "site" / name).exists()] == [
        "index.html",
        "my.html",
    ]
