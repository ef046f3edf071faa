"""What the subject of a message says about it."""

from typing import Literal

from entailsum.prose.wordlists import word_list

Purpose = Literal["new", "reply", "forward"]


def prefix_of(subject: str) -> str:
    """Return the "re" or "fwd" with which a subject starts, after any list's name in brackets."""
    if subject.startswith("["):
        subject = subject.partition("]")[2]
    prefix, colon, _ = subject.replace("：", ":").partition(":")
    return prefix.strip().lower() if colon else ""


def purpose_of(subject: str, answers_message: bool) -> Purpose:
    """Return what a message is, given its subject and whether it has an In-Reply-To header."""
    prefix = prefix_of(subject)
    if prefix in word_list("forward_prefixes"):
        return "forward"
    return "reply" if answers_message or prefix in word_list("reply_prefixes") else "new"


def topic_of(subject: str) -> str:
    """Return a subject without the "Re:" of a reply, so that a thread's messages share it."""
    while prefix_of(subject) in word_list("reply_prefixes") and not subject.startswith("["):
        subject = subject.replace("：", ":").partition(":")[2].strip()
    return subject
