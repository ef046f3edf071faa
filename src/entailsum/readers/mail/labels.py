"""Which paragraphs of a message are its sender's own words.

Only the lines with which a mail program introduces an earlier message are left out. A quotation, a
signature or a notice is a guess, so it is kept with a doubt.
"""

from dataclasses import replace

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.markers import marker_of
from entailsum.prose.punctuation import COLONS
from entailsum.prose.wordlists import word_list
from entailsum.readers.mail import signs

Paragraphs = list[Block]


def label_message(blocks: Paragraphs, sender: str, replies: bool) -> Paragraphs:
    """Return the blocks with their doubts. In a message that ``replies``, older mail is quoted."""
    labelled: Paragraphs = []
    run: Paragraphs = []  # the paragraphs of one writer, up to the next introduction
    was_marked = False
    is_earlier = False  # whether all that follows is an earlier message, though it is not marked
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        is_marked = "quoted" in block.doubts
        marks_next = below is not None and "quoted" in below.doubts
        if introduces_message(block.text.strip(), marks_next):
            is_forwarded = bool(signs.phrases_in(block.text, "forward_lines"))
            if is_forwarded and not (is_marked and replies) and not is_earlier:
                replies = False
            is_earlier = is_earlier or not (is_marked or marks_next)
            labelled += [*label_frame(run, sender), Block("boilerplate", block.text)]
            run = []
            continue
        if run and is_marked != was_marked:
            labelled += label_frame(run, sender)
            run = []
        was_marked = is_marked
        doubts = block.doubts - {"quoted"}
        if replies and (is_marked or is_earlier):
            doubts |= {"quoted"}
        run.append(replace(block, doubts=doubts))
    return labelled + label_frame(run, sender)


def introduces_message(text: str, marks_next: bool) -> bool:
    """Return True for a separator, a block of headers, or a "wrote:" line above older mail."""
    if signs.is_separator(text) or signs.is_headers(text):
        return True
    return signs.is_attribution(text) and (marks_next or signs.is_dated(text))


def label_frame(blocks: Paragraphs, sender: str) -> Paragraphs:
    """Doubt the greeting, the signature and the notices round what one person wrote."""
    is_own = [
        signs.is_sentence(block.text)
        and not signs.is_legal_notice(block.text)
        and not signs.is_like_footer(block.text)
        for block in blocks
    ]
    own = [number for number, found in enumerate(is_own) if found]
    in_signature = False
    for number, block in enumerate(blocks):
        is_at_edge = bool(own) and not own[0] < number < own[-1]
        if signs.is_legal_notice(block.text) or (is_at_edge and signs.is_like_footer(block.text)):
            doubt(block, "notice")
            continue
        if opens_signature(block.text, sender):
            in_signature = True
        elif ends_signature(block):
            in_signature = False
        is_at_head = not own or number < own[0]
        if in_signature or (is_at_head and signs.is_greeting(block.text.strip())):
            doubt(block, "signature")
    return blocks


def opens_signature(text: str, sender: str) -> bool:
    """Return True if a paragraph starts with a sign-off or the sender's name, and says no more."""
    first, _, rest = text.strip().partition("\n")
    name = first.strip(" -,.")
    sender_words = sender.partition("<")[0].replace('"', " ").replace(",", " ").split()
    is_name = bool(name) and set(name.split()) <= set(sender_words)
    if not is_name and not signs.is_sign_off(first):
        return False
    second = rest.partition("\n")[0]
    goes_on = signs.is_sentence(second) and "|" not in second
    return first.strip() == "--" or not goes_on


def ends_signature(block: Block) -> bool:
    """Return True for a sentence, a list or its lead-in, or a table, which no signature has."""
    if block.kind in ("list item", "table") or block.text.endswith(COLONS):
        return True
    return signs.is_sentence(block.text) or bool(marker_of(block.text.lstrip()))


def doubt(block: Block, name: str) -> None:
    """Add a doubt to a block. A name in bold is no heading."""
    if block.kind in (*PROSE, "heading"):
        block.kind = "list item" if block.kind == "list item" else "paragraph"
        block.doubts |= {name}


def prefix_of(subject: str) -> str:
    """Return the "re" or "fwd" with which a subject starts, after any list's name in brackets."""
    if subject.startswith("["):
        subject = subject.partition("]")[2]
    prefix, colon, _ = subject.replace("：", ":").partition(":")
    return prefix.strip().lower() if colon else ""


def is_reply(subject: str) -> bool:
    """Return True if a subject starts with "Re:", in any language."""
    return prefix_of(subject) in word_list("reply_prefixes")


def is_forward(subject: str) -> bool:
    """Return True if a subject starts with "Fwd:", in any language."""
    return prefix_of(subject) in word_list("forward_prefixes")


def topic_of(subject: str) -> str:
    """Return a subject without the "Re:" of a reply, so that a thread's messages share it."""
    while is_reply(subject) and not subject.startswith("["):
        subject = subject.replace("：", ":").partition(":")[2].strip()
    return subject
