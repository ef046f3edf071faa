"""E-mail. A reply's quoted messages and every signature are labelled boilerplate."""

import email.policy
import re
from collections.abc import Iterator
from email.headerregistry import ContentDispositionHeader, HeaderRegistry
from html import escape
from itertools import groupby, pairwise
from typing import Any

from entailsum.prose.blocks import Block, Content
from entailsum.readers.decoding import decode
from entailsum.readers.markup.elements import labelled, split_lines
from entailsum.readers.markup.rendering import render

HEADERS = HeaderRegistry(use_default_map=False)  # as plain text: the address parser can fail
HEADERS.map_to_type("content-disposition", ContentDispositionHeader)  # type: ignore[arg-type]
POLICY = email.policy.default.clone(header_factory=HEADERS)
FORWARD_SUBJECT = re.compile(r"(?i)(?:\[[^\]]*\] )?(?:fwd?|wg|tr|rv|enc|i|doorst|转发) ?[:：]")
REPLY_SUBJECT = re.compile(r"(?i)(?:\[[^\]]*\] )?(?:re|aw|sv|antw|r|回复) ?[:：]")
FORWARD_LINE = re.compile(r"(?i)[- ]*(?:begin )?forwarded message")
EARLIER_MESSAGE = re.compile(  # the rule or the headers with which mail programs introduce one
    r"(?i)--+ ?(?:\w+ )?(?:mess|mensa|nachricht|bericht)[\w' ]{,20}--|begin forwarded message:"
    r"|(?:_+\n)?\*?(?:from|von|de|da|van) ?:.*(?:\n\*?[\w-]+(?: \w+)? ?:.*){2}"
)
ON_A_DATE = r"(?:On|Am|Le|El|Op|Il|Em) .{,30}\d"
WROTE_LINE = re.compile(rf"(?s){ON_A_DATE}.{{,150}}@.{{,80}}:")  # On 4 May, <ann@x.org> wrote:
SHORT_WROTE_LINE = re.compile(rf"(?:{ON_A_DATE}.*|.{{,80}}wrote) ?:")
SIGN_OFF = re.compile(
    r"(?i)(?:--|sent from my .{,30}|(?:(?:best|kind|warm) )?(?:regards|wishes)|(?:all the )?best"
    r"|cheers|(?:many )?thanks|thank you"
    r"|(?:yours )?(?:sincerely|faithfully)|(?:\w+ ){,2}grüßen?|cordialement|saludos),?(?:\n|$)"
)
GREETING = re.compile(r"(?:\S+ ){,3}\S+,")
NOTICE = re.compile(  # what mail servers and lists add
    r"(?is).{,60}\b(?:this (?:e-?mail|message|communication)\b.{,120}(?:confidential|privileged"
    r"|intended (?:solely|only)|originated from outside)|you\b.{,4} receiv\w+ this \w+ because)"
    r"|.{,200}\bunsubscribe(?: here)?\.?$"
)
PART_END = re.compile(  # a blank line, a rule, a "wrote:" line, or the end of a greeting
    rf"\n\n+|\n(?=--)|(?<=[.!?])\n(?={ON_A_DATE})|\A((?:Hi|Hello|Dear)\b.{{,30}},)\n"
)
INLINE_LINK = re.compile(r"(?<=\w) ?<(?:https?://|mailto:)[^\s<>]*>|\[(?:cid|image):[^\[\]]*\]")
QUOTATION = "blockquote[type=cite], blockquote.gmail_quote, .yahoo_quoted"
SIGNATURE = ".gmail_signature, .moz-signature, #Signature"
LONGEST_SIGNATURE = 50  # words; if more are left out, a note says so


def read_mail(data: bytes, name: str, encoding: str | None = None) -> Content:
    """The blocks of a message. ``encoding`` is for parts that declare none."""
    message = email.message_from_bytes(data, policy=POLICY)
    subject = " ".join(str(message["subject"] or "").split())
    found: list[tuple[Block, bool]] = []
    notes = []
    for part in leaves(message):
        kind = part.get_content_type()
        if kind.endswith(("pgp-encrypted", "pkcs7-mime")):
            raise ValueError(f"{name} is encrypted: save its text from your mail program")
        if kind in ("text/plain", "text/html") and not part.is_attachment():
            text = decode(part.get_payload(decode=True), name, encoding, part.get_content_charset())
            if str(part.get_param("delsp")).lower() == "yes":  # a long line was cut with a space
                text = re.sub(r"(?<!\n--) \n(?!>)", "", text)
            found += parts_of(text if kind == "text/html" else plain_html(text))
        elif part.is_attachment() or part.get_filename() and not part["content-id"]:
            notes.append(f"{name}: the attachment {part.get_filename() or kind} was not read")
    reply = REPLY_SUBJECT.match(subject) or message["in-reply-to"]
    headers = [f"{key}: {message[key]}" for key in ("From", "To", "Date") if key in message]
    blocks, dropped = [Block("boilerplate", header) for header in headers], 0
    for block, kept in own_words(found, not reply or bool(FORWARD_SUBJECT.match(subject))):
        blocks.append(block if kept else Block("boilerplate", block.text))
        dropped += len(block.text.split()) * (blocks[-1].kind == "boilerplate")
    if dropped > LONGEST_SIGNATURE:
        notes.append(f"{name}: {dropped:,} words of quoted mail and signatures were left out")
    return Content(split_lines(blocks), subject, notes)


def parts_of(html: str) -> Iterator[tuple[Block, bool]]:
    """A message's blocks, split at blank lines and the like, and whether each is quoted."""
    for block, node in labelled(render(html)):
        is_added = node.closest(SIGNATURE)
        for text in filter(None, PART_END.split(block.text)):
            kind = "boilerplate" if is_added or NOTICE.match(text) else block.kind
            yield Block(kind, text.strip(), block.level), bool(node.closest(QUOTATION))


def own_words(found: list[tuple[Block, bool]], forwarded: bool) -> Iterator[tuple[Block, bool]]:
    """Given whether each block is quoted, say whether it is new or forwarded text."""
    earlier = signed = written = False
    for (block, quoted), (_, next_quoted) in pairwise([*found, *found[-1:]]):
        attribution = bool(WROTE_LINE.fullmatch(block.text))
        starts = bool(EARLIER_MESSAGE.match(block.text)) or attribution and not next_quoted
        forwarded = forwarded or not (quoted or earlier) and bool(FORWARD_LINE.match(block.text))
        earlier = earlier or starts
        signed = signed and not starts and not block.text.startswith(("P.S", "PS"))
        signed = signed or written and bool(SIGN_OFF.match(block.text))
        introduces = attribution or next_quoted and SHORT_WROTE_LINE.fullmatch(block.text)
        framing = starts or signed or introduces or GREETING.fullmatch(block.text)
        written = written or not framing and block.kind != "boilerplate"
        yield block, not framing and (forwarded or not (quoted or earlier))
        signed = signed and quoted == next_quoted


def leaves(part: Any) -> Iterator[Any]:
    """A message's parts, with the richest form of each text, and those of attached messages."""
    if not part.is_multipart():
        yield part
        return
    children = part.get_payload()
    if part.get_content_subtype() == "alternative":
        children = [child for child in children if child.get_body(("html", "plain"))][-1:]
    for child in children:
        yield from leaves(child)


def plain_html(text: str) -> str:
    """A plain-text message as HTML, with the lines that start with ">" as quotations."""
    html = []
    lines = INLINE_LINK.sub("", text).split("\n")
    for quoted, group in groupby(lines, lambda line: bool(re.match(r">(?![\d=])", line))):
        body = "<br>".join(escape(line.lstrip("> ") if quoted else line) for line in group)
        html.append(f"<blockquote type=cite>{body}</blockquote>" if quoted else f"<p>{body}</p>")
    return "".join(html)
