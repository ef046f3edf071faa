"""``entailsum FILE --text``."""

from entailsum.cli import main
from entailsum.cli.text import document_lines
from entailsum.documents import Document
from entailsum.prose.blocks import Block, Content
from entailsum.prose.selection import select

TEXT = """# Winter ferry

It sails at six. Crews must not:
- smoke on deck

Figure 1: The new boat at the pier.

```
boat = 1
```
"""


def test_it_prints_each_sentence_and_marks_what_is_left_out(tmp_path, capsys):
    path = tmp_path / "a.txt"
    path.write_text(TEXT, encoding="utf-8")
    assert main([str(path), "--text"]) == 0
    lines = [line for line in capsys.readouterr().out.splitlines() if line]
    assert lines[:7] == [
        f"=== {path} ===",
        "Title: Winter ferry",
        "# Winter ferry",
        "It sails at six.",
        "[not chosen alone] Crews must not:",
        "  smoke on deck",
        "[less likely: caption] Figure 1: The new boat at the pier.",
    ]
    assert lines[7].startswith("[left out: code]")


def test_it_shows_where_each_page_starts():
    blocks = [Block("paragraph", "It sails at six. It is back by ten.", page=1, page_breaks=(17,))]
    content = select(Content([*blocks, Block("contents", "Boats 3", page=3)]))
    lines = list(filter(None, document_lines(Document(content.text, blocks=content.blocks))))
    assert lines[2:] == [
        "--- page 1 ---",
        "It sails at six.",
        "--- page 2 ---",
        "It is back by ten.",
        "--- page 3 ---",
        "[left out: contents] Boats 3",
    ]


def test_it_refuses_the_options_of_a_summary(capsys):
    assert main(["--sample", "--text", "--words", "50"]) == 2
    assert "--words has no use with --text" in capsys.readouterr().err
