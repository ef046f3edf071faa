import csv
import json
import os
import sys
from contextlib import chdir
from datetime import date
from pathlib import Path
from urllib.parse import unquote

import pytest
from lxml import html
from markdown_it import MarkdownIt

from entailsum import Document, Language, summarize
from entailsum.jobs import each
from entailsum.jobs.job import run_job
from entailsum.readers.finding import find_files, source_paths

pytestmark = pytest.mark.slow  # the job's workers are subprocesses

VERSION_1 = Path(__file__).parents[1] / "data" / "output_version_1.json"
REPORTS = {
    "reports/a.txt": "The ferry will run all winter.",
    "reports/a.md": "The bridge is closed until May.",
    "reports/old/a.txt": "=SUM(A1) is what the café typed.",
}


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8", newline="")


def read(name):
    return Path(name).read_text(encoding="utf-8")


def index(folder="out"):
    with Path(folder, "index.csv").open(encoding="utf-8-sig", newline="") as table:
        return {row.pop("file"): row for row in csv.DictReader(table)}


def snapshot():
    files = [path for path in Path().rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in files if not path.name.startswith(".entailsum")}


@pytest.fixture
def redone(monkeypatch):
    """The names of the files that were given to a worker."""
    names, spread = [], each.spread

    def spy(function, calls, workers):
        calls = list(calls)
        names.extend(call[0] for call in calls)
        return spread(function, calls, workers)

    monkeypatch.setattr(each, "spread", spy)
    return names


@pytest.fixture(autouse=True)
def reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(REPORTS)


@pytest.mark.parametrize(
    "source",
    [
        ["reports/a.txt", "reports/old"],
        "reports/**/*.txt",
        ["reports/a.txt", "reports/old/a.txt", "reports/../reports/a.txt"],
    ],
)
def test_ways_to_name_the_same_files(source):
    write({"reports/__MACOSX/a.txt": "", "reports/old/run.ipynb": "{}"})
    assert source_paths(source) == [Path("reports/a.txt"), Path("reports/old/a.txt")]


@pytest.mark.parametrize(
    ("source", "file"),
    [("[1]", "[1]/a.txt"), ("[x] y/*", "[x] y/a.txt"), ("a,b", "a,b")],
)
def test_names_that_look_like_something_else(source, file):
    write({file: "Text."})
    assert source_paths(source) == [Path(file)]


def test_a_missing_file_says_where_it_was_looked_for():
    for name in ("no.txt", "*.pdf"):
        with pytest.raises(FileNotFoundError) as error:
            source_paths(name)
        assert str(Path.cwd()) in str(error.value)


@pytest.mark.parametrize(
    ("patterns", "left"),
    [
        (["*.md"], ["a.txt", "old/a.txt"]),
        (["old"], ["a.md", "a.txt"]),
        (["old/"], ["a.md", "a.txt"]),
        (["old/*.txt"], ["a.md", "a.txt"]),
        (["reports/old/**"], ["a.md", "a.txt"]),
        (["**/a.txt"], ["a.md"]),
        (["o*.txt", "reports"], ["a.md", "a.txt", "old/a.txt"]),
    ],
)
def test_exclude(patterns, left):
    assert list(find_files("reports", patterns).files) == left


def test_one_pattern_may_have_brackets_or_be_absolute():
    for pattern in ("[ab].txt", "*.tx[t]", f"{Path.cwd()}/reports/**/a.txt"):
        rows = run_job("reports", "out", exclude=pattern).rows
        assert "old/a.txt" not in [row.file for row in rows]


@pytest.mark.parametrize("each", [False, True])
def test_pictures_are_skipped_and_counted(each):
    Path("reports/logo.PNG").write_bytes(b"\x89PNG\0")
    write({"reports/costs.csv": "a,b\n1,2\n", "reports/b.xlsx": "PK", "reports/c.json": "{}"})
    job = run_job("reports", "out", each=each, exclude="[*.md, old]")
    job.check()
    assert "Skipped 4 files" in job.report
    statuses = {row.file: row.status for row in job.rows}
    assert statuses == {"a.txt": "ok"} | dict.fromkeys(
        ["costs.csv", "logo.PNG", "b.xlsx", "c.json"], "skipped"
    )


def test_papermills_strings():
    job = run_job("[reports/a.txt]", "out", words="50%", sections="false", encoding=1252, seed=None)
    assert job.summary.notes[0].startswith("50% of the text is 3 words")
    assert run_job("reports/a.txt", "out", words="2").summary.text == "The ferry"


@pytest.mark.parametrize("each", [False, True])
def test_pasted_text(each):
    text = "The ferry will run all winter.\n\n" + "It will carry twelve cars and a bus. " * 200
    job = run_job([text, text], "out", each=each, sentences=1, method="lead")
    assert job.summary.text == "The ferry will run all winter." and len(job.rows) == 2


def test_pasted_lines_without_a_full_stop_are_text():
    assert "ferry" in run_job("The ferry runs\nThe bridge is shut", "out").report


def test_pasted_text_that_changed_is_summarized_again():
    for season in ("winter", "summer"):
        assert season in run_job(f"The ferry will run all {season}.", "out", each=True).report


def test_together_writes_three_forms():
    run_job("reports", "out", words=12).check()
    with chdir("reports"):  # so that it too names the files from there
        expected = summarize(Path(), words=12)
    assert read("out/summary.txt") == expected.text + "\n"
    names = {"documents": ["a.md", "a.txt", "old/a.txt"]}
    assert json.loads(read("out/summary.json")) == expected.to_dict() | names
    assert read("out/summary.html").count("<mark") == len(expected.sentences)


def test_each_file_gets_its_own_summary():
    run_job("reports", "out", each="true").check()
    for name, text in REPORTS.items():
        assert read(name.replace("reports", "out") + ".summary.txt") == text + "\n"
    assert list(index()["a.md"].values())[:3] == ["ok", "", REPORTS["reports/a.md"]]
    assert Path("out/index.csv").read_bytes().startswith(b"\xef\xbb\xbffile,status,reason,summary,")
    assert index()["old/a.txt"]["summary"] == "'" + REPORTS["reports/old/a.txt"]


@pytest.mark.parametrize("each", [False, True])
@pytest.mark.parametrize("output", ["reports", "reports/out", "."])
@pytest.mark.parametrize("source", ["reports", "**/*", "."])
def test_a_job_never_reads_what_a_job_wrote(source, output, each):
    run_job(source, "reports/last-night", each=True)
    run_job(source, output, each=not each)
    run_job(source, output, each=each)
    assert len(run_job(source, output, each=each).rows) == len(REPORTS)
    before = snapshot()
    run_job(source, output, each=each)
    assert snapshot() == before


@pytest.mark.parametrize(
    ("name", "each"),
    [("summary.txt", False), ("index.csv", True), ("digest.md", True), ("a.md.summary.txt", True)],
)
@pytest.mark.parametrize("output", ["out", "reports"])
@pytest.mark.parametrize("was_ours", [False, True])
def test_a_users_file_with_one_of_our_names_is_kept(name, each, output, was_ours):
    if was_ours:
        run_job("reports", output, each=each)
    write({f"{output}/{name}": "These are my own notes."})
    for words in (None, None, 4):
        job = run_job("reports", output, each=each, words=words)
        job.check()
        assert read(f"{output}/{name}") == "These are my own notes."
        assert f"{name} was edited, or is not ours" in job.report
    assert len(json.loads(read(f"{output}/{'a.md.' * each}summary.json"))["text"].split()) == 4


def test_an_output_that_is_named_as_the_source_is_kept():
    run_job("reports", "out")
    before = read("out/summary.txt")
    assert "kept" in run_job("out/summary.txt", "out", words=3).report
    assert read("out/summary.txt") == before


def test_a_rerun_redoes_only_what_changed(redone, monkeypatch):
    def rerun(**options):
        redone.clear()
        return run_job("reports", "out", each=True, **options) and redone

    assert len(rerun()) == 3
    Path("reports/a.txt").touch()
    assert rerun(method="coverage", workers=2, timeout=9) == []
    write({"reports/a.txt": "The ferry will run all summer."})
    assert rerun() == ["a.txt"] and "summer" in read("out/a.txt.summary.txt")
    Path("out/a.md.summary.html").unlink()
    write({"out/a.txt.summary.txt": "Mine."})
    assert rerun() == ["a.md"]
    assert len(rerun(words=50)) == len(rerun(words=50, whole_source=True)) == 3
    monkeypatch.setattr("importlib.metadata.version", lambda _: "99")
    assert len(rerun(words=50, whole_source=True)) == 3
    monkeypatch.setattr("entailsum.jobs.settings.package_build", lambda: "other weights")
    assert len(rerun(words=50, whole_source=True)) == 3
    own = Language(split=lambda text: [text])
    assert len(rerun(language=own)) == len(rerun(language=own)) == 3


@pytest.mark.skipif(os.name == "nt", reason="there, st_ctime is when the file was made")
def test_an_edit_that_keeps_the_size_and_the_date_is_seen(monkeypatch):
    monkeypatch.setattr(each, "CLOCK_STEP", -1)
    run_job("reports", "out", each=True)
    status = Path("reports/a.txt").stat()
    while Path("reports/a.txt").stat().st_ctime_ns == status.st_ctime_ns:
        write({"reports/a.txt": "The ferry will run all summer."})
    os.utime("reports/a.txt", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "summer" in run_job("reports", "out", each=True).report


def test_a_file_that_left_takes_only_its_unedited_summaries_along():
    run_job("reports", "out")
    run_job("reports", "out", each=True)
    write({"out/old/a.txt.summary.txt": "Mine.", "out/b.summary.txt": "Mine too."})
    Path("reports/old/a.txt").unlink()
    run_job("reports", "out", each=True)
    assert list(Path("out/old").iterdir()) == [Path("out/old/a.txt.summary.txt")]
    assert Path("out/b.summary.txt").exists()
    assert list(index()) == ["a.md", "a.txt"] and "café" not in read("out/.entailsum-outputs")
    assert not run_job("reports", "out", words=3).notes  # summary.txt is still known as ours


@pytest.mark.parametrize(
    "narrower",
    [
        {"source": "reports/a.md"},
        {"source": "reports/*.md"},
        {"source": "reports", "exclude": "*.txt"},
        {"source": "other"},
        {"source": "other/t.csv", "column": "text"},
        {"source": "The road is clear now."},
    ],
)
def test_a_narrower_run_or_another_source_costs_last_nights_summaries_nothing(narrower, redone):
    write({"other/b.txt": "The dam opens in June.", "other/t.csv": "text\nIt opens.\n"})
    run_job("reports", "out", each=True)
    before = {path: data for path, data in snapshot().items() if ".summary." in path.name}
    run_job(output="out", each=True, **narrower).check()
    assert before.items() <= snapshot().items()
    redone.clear()
    Path("reports/a.txt").unlink()
    assert not run_job("reports", "out", each=True).notes and not redone
    assert before.keys() - snapshot().keys() == {p for p in before if p.match("out/a.txt.*")}


@pytest.mark.parametrize("is_empty", [False, True])
def test_nothing_is_removed_while_a_source_is_missing(is_empty):
    write({"share/b.txt": "The dam opens in June."})
    run_job(["reports", "share"], "out", each=True)
    Path("share").rename("unmounted")
    if is_empty:
        Path("share").mkdir()
    with pytest.raises(ValueError, match="1 of 4 files failed:\nshare"):
        run_job(["reports", "share"], "out", each=True).check()
    with pytest.raises(FileNotFoundError):
        run_job("share", "out", each=True)
    assert read("out/share/b.txt.summary.txt") == "The dam opens in June.\n"


def test_a_table_that_left_takes_its_summary_along():
    write({"reports/a.csv": "text\nIt opens.\n", "reports/b.csv": "text\nIt shuts.\n"})
    run_job("reports", "out", column="text")
    Path("reports/b.csv").unlink()
    run_job("reports", "out", column="text")
    assert [path.name for path in Path("out").glob("*.csv")] == ["a.summary.csv"]


@pytest.mark.parametrize("source", ["reports/1-wire.txt", "reports/old", "a.txt"])
def test_a_narrower_run_into_a_folder_of_format_version_1_removes_nothing(source):
    os.chdir("reports/old")
    write(json.loads(read(VERSION_1)))
    before = snapshot()
    run_job(source, "out", each=True).check()
    assert before.keys() <= snapshot().keys()
    assert not run_job("reports", "out", each=True).notes


def test_a_folder_of_format_version_1_is_taken_over():
    """The fixture is what release 0.1.0 wrote for three of the samples, alone and together."""
    os.chdir("reports/old")
    write(json.loads(read(VERSION_1)))
    write({"out/1-wire.txt.summary.txt": "Mine."})
    Path("reports/old/spanish.txt").unlink()
    before = snapshot()
    notes = [run_job("reports", "out", each=each, words=25).notes for each in (True, False)]
    assert len(notes[0]) == 1 and notes[0][0].startswith("1-wire.txt.summary.txt") and not notes[1]
    same = [path.name for path, data in snapshot().items() if before.get(path) == data]
    assert sorted(same) == ["1-wire.txt", "1-wire.txt.summary.txt", "2-local.txt", "a.txt"]
    assert not any(Path("out/old").iterdir())


@pytest.mark.parametrize("each", [False, True])
def test_no_output_has_an_absolute_path_or_the_rest_of_the_source(each):
    write({"reports/b.txt": "The dam will open in June.\n\nThe gate's secret code is 4711."})
    write({"reports/empty.txt": "", "reports/bad.pdf": "No PDF.", "reports/nul.txt": "\0"})
    sources = [Path("reports").resolve(), Path("reports/gone.txt").resolve()]
    options = {"each": each, "method": "lead", "sentences": 1 if each else 4}
    run_job(sources, Path("out").resolve(), exclude="[a.*]" if each else None, **options)
    for text in (read(path) for path in Path("out").rglob("*") if path.is_file()):
        assert Path.cwd().name not in text and "reports" not in text
        assert "4711" not in text or not each
    run_job("reports/b.txt", "out", whole_source=True, **options | {"sentences": 1})
    assert "4711" in read(f"out/{'b.txt.' * each}summary.html")


def test_the_digest_opens_with_its_date_and_what_is_new_and_has_each_note_under_its_document():
    run_job("reports", "out", each=True)
    write({"reports/old/a.txt": "The café is shut.", "reports/bad.pdf": "No PDF."})
    write({"reports/z #1.md": "# Dam news\n\nThe dam opens in June."})
    noted = Document("The road is clear.", name="road", notes=["Page 2 has no text."])
    job = run_job(["reports", noted], "out", each=True)
    pages = [read("out/digest.html"), MarkdownIt().render(read("out/digest.md"))]
    for tree in map(html.fromstring, pages):
        titles = [heading.text for heading in tree.iter("h2")]
        assert titles == ["Dam news", "road", "old/a.txt", "a.md", "a.txt"]
        text = " ".join(tree.xpath("//body//text()") or tree.itertext())
        order = [str(date.today().year), "2 new, 1 changed", "1 failed", "Dam news", "is clear"]
        order += ["Page 2", "is shut", "Failed:", "bad.pdf", "bridge"]
        assert sorted(order, key=text.index) == order
        assert "z%20%231.md.summary.html" in tree.xpath("//a/@href")
    assert index()["road"]["notes"] == "Page 2 has no text."
    assert "Page 2" in job.report and "Page 2" in job._repr_html_()
    again = run_job(["reports", noted], "out", each=True)
    assert "5 of 6 summarized." in read("out/digest.md") and "Page 2" in again.report


def test_the_digest_and_each_page_link_to_each_other():
    write({"reports/old/é #1.txt": "The dam opens in June. The road will be shut until then."})
    run_job("reports", "out", each=True)

    def follow(page, address):
        path, _, anchor = address.partition("#")
        target = (page.parent / unquote(path)).resolve()
        return target, html.fromstring(read(target)).get_element_by_id(anchor)

    digest = Path("out/digest.html").resolve()
    links = html.fromstring(read(digest)).xpath("//p//a")
    assert len(links) == 5
    for link in links:
        page, mark = follow(digest, link.get("href"))
        assert mark.text == link.getparent().getparent().text.strip()
        back, heading = follow(page, html.fromstring(read(page)).xpath("//nav/a/@href")[0])
        assert back == digest and page.name.startswith(heading.text.split("/")[-1])
    run_job("reports", "out")
    assert "digest" not in read("out/summary.html")


def test_text_stays_text_in_the_digest():
    text = "1. Type <script>x</script>, *a*, _b_, `c`, [d](e), ![f](g), $h$, &amp; or \\ now."
    run_job(Document(sentences=[text], name="a", title="# <img src=x>\n| b"), "out", each=True)
    for page in (read("out/digest.html"), MarkdownIt().render(read("out/digest.md"))):
        tree = html.fromstring(page)
        assert text in tree.text_content() and not tree.xpath("//script|//img|//em|//code|//ol")
        assert tree.xpath("//h2")[0].text.split() == ["#", "<img", "src=x>", "|", "b"]


def test_items_stand_under_their_lead_in_in_the_digest():
    write({"reports/a.md": "The council agreed to:\n\n- mend the old dam;\n- shut the road.\n"})
    run_job("reports/a.md", "out", each=True)
    assert "- The council agreed to:\n  - mend the old dam;" in read("out/digest.md")
    for name in ("digest.html", "a.md.summary.html"):
        assert read(f"out/{name}").count("padding-inline-start:1em") == 2


def test_sections_reach_the_pages():
    write(
        {"reports/a.md": "# Minutes\n\n## Dam\n\nIt opens in June.\n\n## Road\n\nIt is shut now."}
    )
    run_job("reports/a.md", "out", each=True, sections=True)
    for name in ("digest.html", "a.md.summary.html"):
        assert html.parse(f"out/{name}").xpath("//h3/text()") == ["Dam", "Road"]
    assert "### Road\n\n- It is shut now." in read("out/digest.md")


def test_a_failing_file_keeps_no_old_summary_and_costs_the_others_nothing():
    run_job("reports", "out", each=True)
    Path("reports/a.md").write_bytes(b"\0\1\2")
    job = run_job(["reports", "reports/gone.txt"], "out", each=True)
    statuses = {name: row["status"] for name, row in index().items()}
    assert statuses == {"a.md": "failed", "a.txt": "ok", "old/a.txt": "ok", "gone.txt": "failed"}
    assert "binary" in index()["a.md"]["reason"] and not list(Path("out").glob("a.md*"))
    with pytest.raises(ValueError, match="2 of 4 files failed:\na.md"):
        job.check()


def test_together_says_which_file_it_lacks():
    Path("reports/a.md").write_bytes(b"\0\1\2")
    job = run_job("reports", "out")
    assert "a.md was left out" in read("out/summary.json") and "ferry" in read("out/summary.txt")
    with pytest.raises(ValueError, match="1 of 3"):
        job.check()
    with pytest.raises(ValueError, match="binary"):
        run_job("reports/a.md", "out")
    assert not list(Path("out").glob("summary.*"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"source": "reports/*.pdf"}, "nothing matched"),
        ({"source": ["no.txt", "none.txt"]}, "does not exist"),
        ({"source": ""}, "empty"),
        ({"output": ""}, "empty"),
        ({"output": 1.1}, "-r output"),
        ({"output": "reports/a.txt"}, "is a file"),
        ({"each": "maybe"}, "True or False"),
        ({"words": 0}, "words"),
        ({"workers": 0}, "workers"),
        ({"timeout": 0}, "timeout"),
        ({"exclude": "a.*"}, "leaves no file"),
        ({"column": "text"}, "not a .csv"),
        ({"wrods": 5}, "wrods"),
        ({"encoding": "nonsense"}, "nonsense"),
        ({"method": "atesc", "clusters": 0}, "clusters"),
        ({"method": "lead", "query": "ferry"}, "query"),
    ],
)
def test_a_bad_parameter_changes_nothing(change, cause):
    run_job("reports", "out", each=True)
    before = snapshot()
    for output in ("out", "new"):
        with pytest.raises((ValueError, OSError), match=cause):
            run_job(**{"source": "reports", "output": output, "each": True} | change)
    assert snapshot() == before and not Path("new").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_awkward_file_names():
    write(
        {
            os.fsdecode(b"reports/caf\xe9.txt"): "It opens at nine.",
            "reports/" + "x" * 246 + ".txt": "Hi.",
        }
    )
    job = run_job("reports", "out", each=True)
    assert index()["caf\\udce9.txt"]["summary"] == "It opens at nine."
    assert [row.file for row in job.rows if row.status == "failed"] == ["x" * 246 + ".txt"]
