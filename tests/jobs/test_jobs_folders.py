"""The job on awkward file systems, and on an output folder of format version 2."""

import builtins
import errno
import io
import json
import os
from pathlib import Path

import pytest

from entailsum import summarize
from entailsum.cli import main
from entailsum.jobs.job import run_job

pytestmark = pytest.mark.slow  # the job's workers are subprocesses
VERSION_2 = Path(__file__).parents[1] / "data" / "output_version_2.json"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8", newline="")


def read(name):
    return Path(name).read_bytes().decode()


def summaries():
    return sorted(path.name.split(".summary")[0] for path in Path("out").rglob("*.summary.txt"))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def last_night():
    write({f"reports/{name}.txt": "The ferry runs." for name in ("a", "Gone", "locked/b")})
    run_job("reports", "out", each=True).check()


@pytest.mark.parametrize("exclude", [None, "locked"])
def test_an_unreadable_subfolder_fails_alone_and_keeps_its_summaries(
    last_night, monkeypatch, exclude
):
    def refusing(function):
        def call(path):
            if Path(path).name == "locked" and "reports" in Path(path).parts:
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return function(path)

        return call

    Path("reports/Gone.txt").unlink()
    for name in ("scandir", "listdir"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    job = run_job("reports", "out", each=True, exclude=exclude)
    assert summaries() == ["a.txt", "b.txt"]
    assert [row.file for row in job.rows if row.status == "failed"] == ["locked"] * (not exclude)
    assert ("Permission denied" in read("out/digest.html")) == (not exclude)


@pytest.mark.skipif(os.name == "nt", reason="a link needs special rights there")
@pytest.mark.parametrize("source", ["reports", "reports/*", ["reports/link.txt", "reports"]])
def test_a_dangling_link_does_not_stop_the_clearing_up(last_night, source):
    Path("reports/Gone.txt").unlink()
    Path("reports/link.txt").symlink_to("nowhere")
    with pytest.raises(ValueError, match="1 of 3 files failed:\nlink.txt"):
        run_job(source, "out", each=True).check()
    assert summaries() == ["a.txt", "b.txt"]


@pytest.fixture
def ignoring_case(monkeypatch):
    """Make the system find a file under any spelling of its name, as Windows and macOS do."""
    here = Path.cwd()

    def as_stored(path):
        if not isinstance(path, str | Path) or not (here / path).is_relative_to(here):
            return path
        found = here
        for part in (here / path).relative_to(here).parts:
            try:
                names = os.listdir(found)  # noqa: PTH208
            except OSError:
                names = []
            found /= next((name for name in names if name.lower() == part.lower()), part)
        return found

    def finding(function):
        return lambda path, *rest, **options: function(as_stored(path), *rest, **options)

    for module, name in [
        (os, "stat"),
        (os, "lstat"),
        (os, "unlink"),
        (io, "open"),
        (builtins, "open"),
    ]:
        monkeypatch.setattr(module, name, finding(getattr(module, name)))


def test_a_rename_that_changes_only_case(last_night, ignoring_case):
    Path("reports/Gone.txt").rename("reports/gone.txt")
    write({"reports/gone.txt": "The bridge is shut."})
    for _ in range(2):
        assert not run_job("reports", "out", each=True).notes
        assert summaries() == ["a.txt", "b.txt", "gone.txt"]
        assert read("out/gone.txt.summary.txt") == "The bridge is shut.\n"


@pytest.mark.parametrize("flags", [[], ["--each"]])
@pytest.mark.parametrize("full_at", [".entailsum-outputs", ".entailsum-draft"])
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EFBIG, errno.EIO])
def test_a_full_disk_is_named_and_costs_no_summary(
    last_night, monkeypatch, capsys, flags, full_at, code
):
    def open_unless_full(path, mode="r", *rest, real=Path.open, **options):
        if mode in ("a", "w") and path.name.startswith(full_at):
            raise OSError(code, os.strerror(code))
        return real(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", open_unless_full)
    assert main(["reports", "--output", "out", "--words", "2", *flags]) == 2
    message = capsys.readouterr().err
    assert message.startswith(f"entailsum: out{os.sep}") and os.strerror(code) in message
    assert len(summaries()) == 3


@pytest.fixture
def version_2():
    """What release 0.2.0 wrote for two reports, alone and together, and for a table's column q1."""
    files = json.loads(VERSION_2.read_bytes())
    write(files)
    return files


def test_a_folder_of_format_version_2_is_summarized_again(version_2, monkeypatch):
    write({"out/ferry.txt.summary.html": "Mine."})
    job = run_job("reports", "out", each=True, words=12)
    assert [note.split()[0] for note in job.notes] == ["ferry.txt.summary.html"]
    assert [row.change for row in job.rows] == ["", ""]
    assert "Back to the digest" in read("out/old/bridge.md.summary.html")  # so it is written anew
    for row in job.rows:
        expected = summarize(Path("reports", row.file), words=12).text
        assert read(f"out/{row.file}.summary.txt") == expected + "\n"
    assert not run_job("reports", "out", words=5).notes
    assert read("out/ferry.txt.summary.html") == "Mine."
    assert read("out/survey.summary.csv") == version_2["out/survey.summary.csv"]


def test_a_table_of_format_version_2_is_replaced_by_its_own_column_only(version_2):
    run_job("survey.csv", "out", column="q2", words=7).check()
    assert read("out/survey.summary.csv") == version_2["out/survey.summary.csv"]
    write({"survey.csv": "q1\nAll was well.\n"})
    run_job("survey.csv", "out", column="q1", words=7).check()
    assert read("out/survey.summary.csv").endswith('"All was well."\n')
    assert len(list(Path("out").glob("survey*"))) == 2


def test_a_summary_that_an_earlier_release_made_of_a_key_is_removed(last_night):
    write({"reports/key.pem": "It is secret.", "reports/run.log": "It ran well."})
    for name in ("key.pem", "run.log"):
        run_job(f"reports/{name}", "out", each=True).check()
    record = read("out/.entailsum-outputs").splitlines()
    aged = [line.replace(', "version": 3', "") if "key.pem" in line else line for line in record]
    write({"out/.entailsum-outputs": "\n".join(aged)})
    run_job("reports", "out", each=True)
    assert summaries() == ["Gone.txt", "a.txt", "b.txt", "run.log"]
