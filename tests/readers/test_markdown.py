"""Markdown, on invented files."""

import pytest
from reader_samples import OLD, ONE, TWO, doubted, outline, prose

from entailsum.prose.selection import select
from entailsum.readers.markdown import read_markdown


@pytest.mark.parametrize(
    "between",
    [
        "## Why it closed",
        "Why it closed\n---",
        "```py\nprint('Not prose. Really.')\n```",
        "    indented = code()",
        f"| Day | Open |\n|---|---|\n| Mon | {OLD} |",
        "![The pier at dawn.](pier.png)",
        "[![build](b.svg)](https://example.org)",
        "- [Repairs](#repairs)\n- [Ferries](#ferries)",
        "<!-- Check this. -->",
        "<script>\nlet a = 'Hidden text.';\n</script>",
        "$$\na = b.\n$$",
        "[pier]: https://example.org",
        "[^unused]: A note.",
        "> [!NOTE]",
        "{% include banner.html %}",
        "***",
    ],
)
def test_markdown_that_is_not_prose(between):
    assert prose(read_markdown(f"{ONE}\n\n{between}\n\n{TWO}\n")) == [ONE, TWO]


@pytest.mark.parametrize(
    "front",
    ["---\ntitle: Pier\n\ntags: [a]\n---\n", '+++\ntitle = "Pier"\n+++\n', "# Pier {#top}\n"],
)
def test_markdown_title(front):
    content = read_markdown(f"{front}{ONE}\n\n## Ferries\n{TWO}")
    assert (select(content).title, prose(content)) == ("Pier", [ONE, TWO])


@pytest.mark.parametrize(
    ("source", "texts"),
    [
        ("A *very* [old](a.html)\n`pier` &amp; <b>hut</b>.", ["A very old pier & hut."]),
        ("It is ~~shut~~ open.[^1]\n\n[^1]: Mostly.", ["It is open."]),
        ("Use a <script> tag or List<String>. It costs $5 or $x$.", None),
        ("Each line starts with <s>.\n\nIt has one.", None),
        ("It is <s>not</s> wet.", ["It is wet."]),
        ("<script> is a tag.\n\nIt runs code.", None),
        ("- [x] Oars\n  - Rope\n1. Sail\n\n> Row\n> hard.", ["Oars", "Rope", "Sail", "Row hard."]),
        ("---\nFirst part.\n\n---\nSecond part.", ["First part.", "Second part."]),
        ("<div>\n<p>One.</p><p>Two.</p>\n</div>", ["One.", "Two."]),
        ('!!! warning "Take care"\n\n    It is wet.', ["It is wet."]),
        ("旧市场在去年\n冬天关闭。", ["旧市场在去年冬天关闭。"]),
    ],
)
def test_markdown_inline_text(source, texts):
    assert prose(read_markdown(source)) == (texts or source.split("\n\n"))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("It ~never~ <DEL>ever</DEL> leaks.", "It leaks."),
        ("It takes ~5 to ~9 days in ~/a or ~/b.", "It takes ~5 to ~9 days in ~/a or ~/b."),
        ("It is 2*3*4 or $x*y*z$, *not* 5.", "It is 2*3*4 or $x*y*z$, not 5."),
    ],
)
def test_tildes_and_stars(source, text):
    assert prose(read_markdown(source)) == [text]


def test_deep_markdown_lists_are_read_or_noted():
    def nested(depth):
        return read_markdown("".join(f"{'  ' * i}- Step {i}.\n" for i in range(depth)))

    assert outline(nested(40)) == [("list item", i + 1, f"Step {i}.") for i in range(40)]
    assert not nested(40).notes
    assert "not read" in nested(120).notes[0]


def test_a_footnote_is_kept_with_a_doubt():
    assert doubted(read_markdown(f"{ONE}[^1]\n\n[^1]: {TWO}"), "footnote") == [TWO]


def test_a_typed_list_is_not_run_together():
    content = read_markdown("Crews must:\n(a) wear a vest;\n(b) carry a\nlamp.")
    assert prose(content) == ["Crews must:", "wear a vest;", "carry a lamp."]


def test_labelled_lines_are_not_run_together():
    content = read_markdown("**Present:** Ann, Ben\n**Absent:** Cy")
    assert prose(content) == ["Present: Ann, Ben", "Absent: Cy"]


@pytest.mark.parametrize("text", ["9. November ist ein Montag.", "1998. That was a wet year."])
def test_a_date_that_opens_a_paragraph_is_kept(text):
    assert prose(read_markdown(f"{text}\n\n{ONE}\n\n2. {TWO}")) == [text, ONE, TWO]
