import pytest

from entailsum.tutorial.pasted import find_texts


@pytest.mark.parametrize(
    "text", ["Sales rose", "- a\n- b", "**Bankrupt**", "**Cost:** $5/month", "Two\nlines.txt"]
)
def test_a_short_summary_is_text(text):
    [document] = find_texts(text)
    assert document.text == text


def test_a_path_is_still_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my notes.txt").write_text("Rain fell.", encoding="utf-8")
    for name in ("my notes.txt", "**/*.txt"):
        assert [path.name for path in find_texts(name)] == ["my notes.txt"]
    with pytest.raises(OSError, match="my note.txt"):
        find_texts("my note.txt")
