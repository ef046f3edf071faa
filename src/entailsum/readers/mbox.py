"""Mailboxes: every message in order, each under its subject."""

import re
from dataclasses import replace

from entailsum.prose.blocks import Block, Content
from entailsum.readers.formats import ENVELOPE
from entailsum.readers.mail import read_mail
from entailsum.readers.mail.subjects import topic_of
from entailsum.support.checks import check_length

ESCAPED_LINE = re.compile(rb"^>(>*From )", re.MULTILINE)  # a body's "From " is stored as ">From "


def read_mbox(data: bytes, name: str, encoding: str | None = None) -> Content:
    """Return the blocks of all the messages. One that cannot be read gets a note."""
    messages = [message for message in ENVELOPE.split(data) if message.strip()]
    blocks: list[Block] = []
    notes = []
    topics: list[str] = []
    said: set[str] = set()
    for number, message in enumerate(messages, 1):
        place = f"message {number} of {name}" if len(messages) > 1 else name
        try:
            content = read_mail(ESCAPED_LINE.sub(rb"\1", message), place, encoding)
        except ValueError as error:
            if len(messages) == 1:
                raise
            notes.append(str(error))
            continue
        notes += content.notes
        is_same_thread = topics[-1:] == [topic_of(content.title)]
        topics.append(topic_of(content.title))
        for block in content.blocks[1:] if is_same_thread and content.title else content.blocks:
            words = " ".join(block.text.split())
            is_repeated = "quoted" in block.doubts and words in said
            said.add(words)
            blocks.append(replace(block, kind="boilerplate") if is_repeated else block)
        check_length(len(blocks))
    return Content(blocks, topics[0] if len(set(topics)) == 1 else "", notes)
