"""E-mail. The standard library unpacks a message, and ``labels`` finds its sender's own words."""

import codecs
import email.policy
from collections.abc import Iterator
from email.headerregistry import ContentDispositionHeader, HeaderRegistry
from typing import Any

from entailsum.prose.blocks import Block, Content
from entailsum.readers.decoding import decode
from entailsum.readers.mail.bodies import html_paragraphs, plain_paragraphs
from entailsum.readers.mail.labels import label_message
from entailsum.readers.mail.subjects import purpose_of
from entailsum.readers.markup.pages import finish

HEADERS = HeaderRegistry(use_default_map=False)  # as plain text: the address parser can fail
HEADERS.map_to_type("content-disposition", ContentDispositionHeader)  # type: ignore[arg-type]
POLICY = email.policy.default.clone(header_factory=HEADERS)
ENCRYPTED = ("application/pgp-encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read_mail(data: bytes, name: str, encoding: str | None = None) -> Content:
    """Return the blocks of a message. ``encoding`` is for the parts that declare none."""
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\r\n", b"\r\n")
    message = email.message_from_bytes(data, policy=POLICY)
    subject = " ".join(str(message["subject"] or "").split())
    sender = str(message["from"] or "")
    purpose = purpose_of(subject, answers_message="in-reply-to" in message)
    blocks = [Block("heading", subject, 1)] if subject else []
    for header in ("From", "To", "Date"):
        if header in message:
            blocks.append(Block("boilerplate", f"{header}: {message[header]}"))
    notes = []
    for part in leaves(message):
        kind = part.get_content_type()
        if kind in ENCRYPTED:
            raise ValueError(f"{name} is encrypted: save its text from your mail program")
        if kind in ("text/plain", "text/html") and not part.is_attachment():
            blocks += label_message(paragraphs_of(part, name, encoding), sender, purpose)
        elif part.is_attachment() or (part.get_filename() and not part["content-id"]):
            notes.append(f"{name}: the attachment {part.get_filename() or kind} was not read")
    return Content(finish(blocks), subject, notes)


def leaves(part: Any) -> Iterator[Any]:
    """Yield a message's parts, with the richest form of each text, and any attached message's."""
    if not part.is_multipart():
        yield part
        return
    children = part.get_payload()
    if part.get_content_subtype() == "alternative":
        children = [child for child in children if child.get_body(("html", "plain"))][-1:]
    for child in children:
        yield from leaves(child)


def paragraphs_of(part: Any, name: str, encoding: str | None) -> list[Block]:
    """Return the paragraphs of one plain or HTML part of a message."""
    data = part.get_payload(decode=True)
    charset = part.get_content_charset()
    if charset == "us-ascii":  # which many programs claim for anything
        charset = None
    if part.get_content_subtype() == "html":
        return html_paragraphs(decode(data, name, encoding, charset or "html"))
    cuts_words = str(part.get_param("delsp")).lower() == "yes"
    return plain_paragraphs(decode(data, name, encoding, charset), cuts_words)
