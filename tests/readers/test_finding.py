"""Finding the documents in folders and patterns."""

import errno
import glob
from pathlib import Path

import pytest

from entailsum import summarize
from entailsum.readers.finding import find_files
from entailsum.readers.folders import Walk, list_files

DOCUMENTS = ["a.txt", "b.RST", "locked/c.md", "open/d.text", "open/deep/e.txt"]
OTHERS = ["key.pem", "LICENSE", "prod.env", "run.log", "site.ini"]


@pytest.fixture(autouse=True)
def reports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in DOCUMENTS + OTHERS:
        path = Path("reports", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("The password is hunter2." if name in OTHERS else "The pier is open.")


@pytest.fixture
def opened(monkeypatch):
    """Lock one folder, even for root and on Windows, and record the folders that are opened."""
    names = []
    iterdir = Path.iterdir

    def guarded(folder):
        names.append(folder.name)
        if folder.name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied", str(folder))
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", guarded)
    return names


def link(name, target):
    try:
        Path(name).symlink_to(target)
    except OSError:
        pytest.skip("this account may not make links")


@pytest.mark.parametrize("source", ["reports", "reports/*", "reports/**", "reports/**/*"])
def test_a_folder_gives_known_extensions_and_counts_the_rest(source):
    found = find_files(source)
    assert (list(found.files), found.skipped) == (DOCUMENTS, OTHERS)
    assert found.notes == ["Skipped 5 files of another kind: key.pem, LICENSE, prod.env, …"]


def test_settings_and_keys_reach_no_summary():
    assert "hunter2" not in summarize(Path("reports")).text


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("reports/*.log", ["run.log"]),
        ("reports/site.ini", ["site.ini"]),
        (["reports/open/d.text", "reports/LICENSE"], ["open/d.text", "LICENSE"]),
        ([f"reports/{name}" for name in OTHERS], ["LICENSE", "run.log"]),  # as a shell expands *
    ],
)
def test_a_file_that_is_asked_for_may_have_another_extension(source, names):
    assert list(find_files(source).files) == names


@pytest.mark.parametrize(
    "pattern", ["*/*.txt", "**/*.txt", "*/*/*", "r*/**/[a-d].*", "**/deep/?.txt", "*/open"]
)
def test_a_pattern_matches_what_glob_matches(pattern):
    expected = set(map(Path, glob.glob(pattern, recursive=True)))  # noqa: PTH207
    assert set(Walk().matches(Path(), Path(pattern).parts)) == expected != set()


@pytest.mark.parametrize(
    "source", ["reports", "reports/**/*.txt", ["reports/open", "reports/locked"]]
)
def test_a_locked_folder_is_reported_and_the_rest_is_found(opened, source):
    found = find_files(source)
    assert "open/deep/e.txt" in found.files
    assert found.unreachable == {"locked": "the folder cannot be listed (Permission denied)"}


@pytest.mark.parametrize("source", ["reports", "reports/**/*.txt"])
@pytest.mark.parametrize("pattern", ["locked", "locked/", "locked/*", "**/locked/**"])
def test_an_excluded_folder_is_never_opened(opened, source, pattern):
    assert not find_files(source, [pattern]).unreachable
    assert "locked" not in opened


def test_a_locked_folder_is_an_error_if_it_is_all_there_is_or_all_is_needed(opened):
    with pytest.raises(OSError, match="cannot be listed"):
        find_files("reports/locked")
    with pytest.raises(PermissionError):
        list_files(Path("reports"))


def test_a_broken_link_is_reported_and_a_circle_is_not_followed():
    link("reports/open/gone.txt", "nowhere.txt")
    link("reports/open/back", "..")
    found = find_files("reports/open")
    assert list(found.files) == ["d.text", "deep/e.txt"]
    assert found.notes[0].startswith("gone.txt was left out: the link leads nowhere")
    assert summarize(Path("reports/open")).notes == found.notes
