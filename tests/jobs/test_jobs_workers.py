"""The job when a reader hangs or crashes, when it is killed, and on several workers."""

import os
import subprocess
import sys
import time
from pathlib import Path
from shutil import copytree

import joblib
import pytest

from entailsum.jobs.job import run_job
from entailsum.jobs.workers import isolated
from entailsum.samples import sample_path

pytestmark = pytest.mark.slow  # the job's workers are subprocesses

# Python imports this at the start of every process that has it on its path.
FAULTY_READER = """
import os, pathlib, re, time
from entailsum import documents

def read_document(data, name, encoding=None, read=documents.read_document):
    if name == "crash.txt":
        os.abort()
    if name == "hang.txt":
        re.match("(a+)+b", "a" * 99)  # in C code, which no other thread can interrupt
    if name == "wait.txt":
        pathlib.Path("waiting").touch()
        while pathlib.Path("waiting").exists():
            time.sleep(0.02)
    print("Libraries print things.")
    return read(data, name, encoding)

documents.read_document = read_document
"""


@pytest.fixture(autouse=True)
def reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copytree(sample_path("cluster"), "reports")
    Path("sitecustomize.py").write_text(FAULTY_READER, encoding="utf-8")


def start(*flags, files):
    for name in files:
        Path("reports", name).write_text("The ferry will run all winter.", encoding="utf-8")
    command = [sys.executable, "-m", "entailsum", "reports", "--output", "out", *flags]
    env = os.environ | {"PYTHONPATH": str(Path.cwd())}
    return subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def wait_for_the_reader(run):
    while not Path("waiting").exists():
        assert run.poll() is None
        time.sleep(0.02)


def contents(folder):
    files = [path for path in Path(folder).rglob("*") if ".entailsum-o" not in path.name]
    return {path.name: path.read_bytes() for path in files}


@pytest.mark.parametrize("flags", [["--each"], ["--each", "--workers", "2"], []])
def test_a_file_that_hangs_or_crashes_its_reader_fails_alone(flags):
    run = start(*flags, "--timeout", "2", files=["crash.txt", "hang.txt", "last.txt"])
    errors = run.communicate()[1].decode()
    assert run.returncode == 2 and "2 of 8 files failed" in errors
    assert "crash.txt: its reader crashed" in errors and "hang.txt: its reader hung" in errors
    assert len(list(Path("out").glob("*summary.txt"))) == (6 if flags else 1)


def test_of_two_runs_at_once_one_fails():
    first = start("--each", files=["wait.txt"])
    wait_for_the_reader(first)
    try:
        with pytest.raises(OSError, match="another run"):
            run_job("reports", "out", each=True)
    finally:
        Path("waiting").unlink()
    assert first.communicate()[1] == b"" and first.returncode == 0


def test_a_killed_run_leaves_nothing_behind_after_the_next():
    run = start("--each", files=["wait.txt"])
    wait_for_the_reader(run)
    run.kill()
    run.communicate()
    Path("waiting").unlink()
    assert Path("out/1-wire.txt.summary.txt").exists() and not Path("out/index.csv").exists()
    # What it would have left a moment later: a draft, and half a line of the record.
    Path("out/.entailsum-draft-1234").write_text("Half", encoding="utf-8")
    with Path("out/.entailsum-outputs").open("a", encoding="ascii") as record:
        record.write('\n{"file": "wait.txt", "sta')
    Path("reports/1-wire.txt").unlink()
    for output in ("out", "clean"):
        run_job("reports", output, each=True).check()
    assert contents("out") == contents("clean")  # even its files are still new in the digest


def test_a_run_that_stops_between_two_outputs_of_a_file_is_not_trusted(monkeypatch):
    run_job("reports", "out", each=True)
    before, replace = Path("out/1-wire.txt.summary.txt").read_bytes(), Path.replace
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "replace", lambda *paths: sys.exit(replace(*paths)))
        run_job("reports", "out", each=True, words=9)
    assert Path("out/1-wire.txt.summary.txt").read_bytes() != before
    assert not run_job("reports", "out", each=True).notes
    assert Path("out/1-wire.txt.summary.txt").read_bytes() == before


def test_a_worker_follows_the_working_folder_and_imports_nothing_from_it():
    Path("json.py").write_text("raise SystemExit", encoding="utf-8")
    assert "crashed" in str(isolated(os._exit, 3))
    assert isolated(os.getcwd) == os.getcwd()  # noqa: PTH109
    assert str(isolated(int, "a")).startswith("invalid literal")


def test_a_script_needs_no_main_guard():
    script = "from entailsum.jobs.job import run_job\nprint('Start')\n"
    script += "run_job('reports', 'out', each=True, workers=2).check()"
    Path("script.py").write_text(script, encoding="utf-8")
    run = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "Start\n", "")
    assert len(list(Path("out").glob("*summary.txt"))) == 5


def test_workers_and_a_dask_cluster_change_nothing():
    run_job("reports", "one", each=True)
    run_job("reports", "two", each=True, workers=2)
    assert contents("one") == contents("two")
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.Client(n_workers=2, **local) as client:
        with joblib.parallel_config(backend="dask"), distributed.get_task_stream() as stream:
            run_job("reports", "dask", each=True, workers=-1).check()
        assert len(stream.data) == 6 and client.status == "running"  # a trial and five files
    assert contents("one") == contents("dask")
