"""What the readers of all formats have in common."""

import subprocess
import sys

import pytest

from entailsum.readers.html import read_html
from entailsum.readers.markdown import read_markdown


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
