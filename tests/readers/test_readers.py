"""What the readers of all formats have in common."""

import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from reader_samples import zipped

import entailsum
from entailsum.documents import read_document
from entailsum.readers.html import read_html
from entailsum.readers.markdown import read_markdown


@pytest.mark.slow
def test_plain_text_imports_no_reader_library():
    code = (
        "import sys, pathlib, entailsum.readers as r; r.read_file(pathlib.Path(r.__file__));"
        "print({'lxml', 'turbohtml', 'markdown_it', 'trafilatura'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("read", [read_html, read_markdown])
@pytest.mark.parametrize("text", ["", " \n", "<!-- later -->", "<html><body></body></html>"])
def test_markup_with_no_text_has_no_blocks(read, text):
    assert read(text).blocks == []


def test_turbohtml_is_used_in_one_module():
    package = Path(entailsum.__file__).parent
    imports = ("import turbohtml", "from turbohtml")
    sources = {path: path.read_text(encoding="utf-8") for path in package.rglob("*.py")}
    users = [path.name for path in sources if any(line in sources[path] for line in imports)]
    assert users == ["dom.py"]


def test_turbohtml_is_bound_to_the_minor_version_that_is_tested():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    [bound] = [line for line in project["project"]["dependencies"] if line.startswith("turbohtml")]
    major, minor, *_ = version("turbohtml").split(".")
    assert f">={major}.{minor}" in bound
    assert bound.endswith(f"<{major}.{int(minor) + 1}")


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.pptx", "a.epub", "a.rtf"])
@pytest.mark.parametrize(
    "data", [b"Only text.", zipped({"a.txt": "Only text."})], ids=["text", "zip"]
)
def test_a_file_that_is_not_what_its_name_says_gets_one_line_with_the_cause(name, data):
    with pytest.raises(ValueError, match=rf"^{name} is damaged or is not .*\Z"):
        read_document(data, name)
