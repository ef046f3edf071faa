"""Mailboxes, made by the standard library from invented messages."""

import mailbox

import pytest
from reader_samples import OLD, ONE, TWO

from entailsum.documents import read_document


@pytest.fixture
def box(tmp_path):
    def written(*messages):
        file = mailbox.mbox(tmp_path / "a.mbox")
        for headers, body in messages:
            file.add(f"From: ann@example.org\n{headers}\n\n{body}\n".encode())
        file.close()
        return (tmp_path / "a.mbox").read_bytes()

    return written


@pytest.mark.parametrize("name", ["a.mbox", "a.eml", "2026-May.txt", "standard input"])
def test_a_thread_gives_each_message_once_under_one_heading(box, name):
    data = box(("Subject: The pier", OLD), ("Subject: Re: The pier", f"{ONE}\n\n> {OLD}"))
    document = read_document(data, name)
    assert (document.title, document.text) == ("The pier", f"{OLD}\n\n{ONE}")
    assert [block.text for block in document.blocks if block.kind == "heading"] == ["The pier"]


def test_each_subject_is_a_section_and_a_line_may_start_with_from(box):
    first = "From May, the ferry sails at 10:30 each day."
    document = read_document(box(("Subject: Ferry", first), ("Subject: Pier", TWO)), "a.mbox")
    kept = [(block.section, block.text) for block in document.blocks if block.start is not None]
    assert kept == [("Ferry", first), ("Pier", TWO)]


def test_a_message_that_cannot_be_read_gets_a_note(box):
    data = box(("Content-Type: application/pkcs7-mime", "0"), ("Subject: Pier", TWO))
    document = read_document(data, "a.mbox")
    assert document.text == TWO
    assert document.notes[0].startswith("message 1 of a.mbox is encrypted")


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b"\r\r\n"])
def test_any_line_ends(box, line_end):
    data = box(("Subject: Ferry", ONE), ("Subject: Pier", TWO)).replace(b"\r", b"")
    assert read_document(data.replace(b"\n", line_end), "a.mbox").text == f"{ONE}\n\n{TWO}"
