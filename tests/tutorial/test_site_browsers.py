"""The real site in browsers: served at a phone's width, and opened from disk."""

import contextlib
import json
import queue
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from site_building import NOTEBOOKS, ROOT, page_names

pytestmark = pytest.mark.slow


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
def test_search_links_and_formulas_at_a_phones_width(browser, site, tmp_path):
    with contextlib.ExitStack() as stack:
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
        server.reports = queue.Queue()
        stack.enter_context(server)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        names = [n for n in page_names(site) if not n.startswith(("search.", "slides/"))]
        query = urlencode({"page": names}, doseq=True)
        url = f"http://127.0.0.1:{server.server_port}/visit?{query}"
        command = browser_command(browser, tmp_path, server.server_port)
        process = stack.enter_context(subprocess.Popen([*command, url], stderr=subprocess.DEVNULL))
        stack.callback(process.terminate)
        seen = server.reports.get(timeout=300)
    assert "error" not in seen
    assert (seen["tooWide"], seen["brokenImages"], seen["foreign"]) == ([], [], [])
    assert {"04_spectral_clustering.html", "glossary.html#laplacian"} <= set(seen["found"])
    assert seen["markedWord"] == "Laplacian"
    assert seen["fractionIsStacked"]
    assert seen["sliderMoves"]
    assert seen["next"] == "/05_multi_document.html"


@pytest.fixture(scope="module")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(chromium):
    """A tab with no network, on a phone in the dark theme."""
    context = chromium.new_context(
        viewport={"width": 375, "height": 700},
        color_scheme="dark",
        offline=True,
        permissions=["clipboard-read"],
    )
    yield context.new_page()
    context.close()


@pytest.fixture
def open_page(tab, site):
    """A function that opens a page from disk in the tab, and returns the tab."""

    def go(name, query=""):
        tab.goto((site / name).as_uri() + query)
        return tab

    return go


@pytest.mark.parametrize(
    "ending", ["01_entailment.ipynb", "assignments/1_entailment.ipynb", ".whl", ".zip"]
)
def test_a_download_works_from_disk(ending, open_page, site):
    tab = open_page("index.html")
    link = tab.locator(f"a[download][href$='{ending}']")
    offered = site / link.get_attribute("href")
    with tab.expect_download() as download:
        link.click()
    assert download.value.suggested_filename == offered.name
    assert download.value.path().read_bytes() == offered.read_bytes()


@pytest.mark.parametrize("folder", ["", "slides/"])
@pytest.mark.parametrize("path", NOTEBOOKS[2:6], ids=lambda path: path.stem)
def test_a_slider_shows_one_frame_at_a_time(path, folder, open_page):
    tab = open_page(f"{folder}{path.stem}.html")
    while folder and not tab.locator("section.present:not(.stack) > .slider").count():
        assert not tab.evaluate("Reveal.isLastSlide()")
        tab.keyboard.press("ArrowRight")
    seen = []
    for key in ("Home", "ArrowRight", "End"):
        tab.locator(".slider input").press(key)
        frame = tab.locator(".slider img:visible")
        assert frame.get_attribute("data-value") == tab.inner_text(".slider output")
        seen.append(frame.get_attribute("src"))
    assert len(set(seen)) == 3


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_slide_fits_and_its_deck_needs_no_network(path, tab, open_page):
    failures = []
    requests = []
    tab.on("pageerror", lambda error: failures.append(error))
    tab.on("request", lambda request: requests.append(request.url))
    open_page(f"slides/{path.stem}.html").wait_for_function("Reveal.isReady()")
    overflow = """() => {
        const slide = Reveal.getCurrentSlide();
        const extraHeight = slide.scrollHeight - slide.clientHeight;
        return Math.max(extraHeight, slide.scrollWidth - slide.clientWidth);
    }"""
    for number in range(tab.evaluate("Reveal.getTotalSlides()")):
        assert tab.evaluate(overflow) <= 1, f"slide {number + 1}"
        tab.keyboard.press("ArrowRight")
    assert tab.evaluate("Reveal.isLastSlide()")
    assert failures == []
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []


def test_the_speakers_notes_open_from_disk(open_page):
    tab = open_page("slides/01_entailment.html")
    tab.wait_for_function("Reveal.isReady()")
    with tab.expect_popup() as popup:
        tab.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes .value")
    notes.wait_for()
    assert len(notes.inner_text().split()) > 10


def test_a_wide_table_says_that_it_scrolls_and_has_its_verdict_in_view(open_page):
    tab = open_page("06_evaluation.html")
    table = tab.locator(".text_html", has_text="WMVC beats LTT")
    hint = table.locator("xpath=preceding-sibling::p[1]")
    hint.wait_for(state="visible")
    verdict = table.locator("th", has_text="overall").bounding_box()
    assert verdict["x"] + verdict["width"] < 375
    tab.set_viewport_size({"width": 1400, "height": 700})
    hint.wait_for(state="hidden")


@pytest.mark.parametrize(
    ("query", "lesson", "word"),
    [
        ("Fiedler", "04_", "Fiedler"),
        ("the bootstraps", "06_", "bootstrap"),
        ("stutter", "06_", "stutter"),
    ],
)
def test_a_search_hit_leads_to_the_word_even_in_a_folded_answer(query, lesson, word, open_page):
    tab = open_page("search.html", f"?{urlencode({'q': query})}")
    tab.click(f"ul.search a[href^='{lesson}']")
    mark = tab.locator("article mark").first
    assert mark.inner_text() == word
    assert 0 < mark.bounding_box()["y"] < 700
    colours = "mark => [getComputedStyle(mark).color, getComputedStyle(mark).backgroundColor]"
    assert mark.evaluate(colours) == ["rgb(26, 26, 26)", "rgb(255, 224, 102)"]


def test_the_contents_drawer_closes_when_a_section_is_picked(open_page):
    tab = open_page("01_entailment.html")
    tab.locator(".secondary-toggle:visible").first.click()
    tab.click("dialog[open] a[href='#recap']")
    assert tab.locator("dialog[open]").count() == 0
    tab.wait_for_function("Math.abs(recap.getBoundingClientRect().top) < 200")


def test_the_copy_button_leaves_out_prompts_and_output(open_page):
    tab = open_page("api.html")
    tab.locator(".doctest .copybtn").first.click()
    first, second = tab.evaluate("navigator.clipboard.readText()").splitlines()
    assert first == "from entailsum import summarize"
    assert second.startswith("summarize(")
    tab = open_page("01_entailment.html")
    assert tab.locator(".cell_input .copybtn").count() > 10
    assert tab.locator(".cell_output .copybtn").count() == 0
