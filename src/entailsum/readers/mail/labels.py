"""Which paragraphs of a message are its sender's own words.

Only the lines with which a mail program introduces an earlier message are left out. A quotation, a
signature or a notice is a guess, so it is kept with a doubt.
"""

from dataclasses import replace

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.markers import marker_of
from entailsum.prose.punctuation import COLONS
from entailsum.readers.mail import signs
from entailsum.readers.mail.subjects import Purpose

Paragraphs = list[Block]


def label_message(blocks: Paragraphs, sender: str, purpose: Purpose) -> Paragraphs:
    """Return the blocks with their doubts. Older mail is "quoted" only in a reply.

    The line that introduces an older message may show a ``purpose`` that the subject does not.
    """
    labelled: Paragraphs = []
    run: Paragraphs = []  # the paragraphs of one writer
    was_marked = False
    is_earlier = False  # whether all that follows is an earlier message, though it is not marked
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        text = block.text.strip()
        marks_next = below is not None and "quoted" in below.doubts
        is_marked = "quoted" in block.doubts or (marks_next and signs.is_attribution(text))
        is_introduction = introduces_message(text)
        if is_introduction or is_marked != was_marked:
            labelled += label_frame(run, sender)
            run = []
        was_marked = is_marked
        if is_introduction:
            is_in_quotation = purpose == "reply" and (is_marked or is_earlier)
            if signs.phrases_in(text, "forward_lines") and not is_in_quotation:
                purpose = "forward"
            elif signs.is_attribution(text) and purpose == "new":
                purpose = "reply"
            is_earlier = is_earlier or not (is_marked or marks_next)
            labelled.append(Block("boilerplate", block.text))
        elif purpose == "reply" and (is_marked or is_earlier):
            run.append(replace(block, doubts=block.doubts | {"quoted"}))
        else:
            run.append(replace(block, doubts=block.doubts - {"quoted"}))
    return labelled + label_frame(run, sender)


def introduces_message(text: str) -> bool:
    """Return True for a separator, headers or a "wrote:" line, as a mail program writes them."""
    if signs.is_separator(text) or signs.is_headers(text):
        return True
    return signs.is_attribution(text) and signs.is_dated(text)


def label_frame(blocks: Paragraphs, sender: str) -> Paragraphs:
    """Doubt the greeting, the signature and the notices round what one person wrote."""
    notices = likely_notices(blocks, sender)
    sentences = [number for number, block in enumerate(blocks) if signs.is_sentence(block.text)]
    own = [number for number in sentences if number not in notices]
    in_signature = False
    for number, block in enumerate(blocks):
        is_at_edge = bool(own) and not own[0] < number < own[-1]
        if number in notices and (is_at_edge or signs.is_legal_notice(block.text)):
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


def likely_notices(blocks: Paragraphs, sender: str) -> set[int]:
    """Return the numbers of the paragraphs that read like a notice.

    Below the signature one phrase is enough. Above it, the whole paragraph must be a formula.
    """
    signed = [number for number, block in enumerate(blocks) if opens_signature(block.text, sender)]
    signature = max(signed, default=len(blocks))
    notices = set()
    for number, block in enumerate(blocks):
        has_phrase = signs.is_legal_notice(block.text) or signs.is_like_footer(block.text)
        if has_phrase and (number >= signature or signs.is_all_formula(block.text)):
            notices.add(number)
    return notices


def opens_signature(text: str, sender: str) -> bool:
    """Return True if a paragraph's first line is a sign-off or the sender's name."""
    first, _, rest = text.strip().partition("\n")
    name = first.strip(" -,.")
    sender_words = sender.partition("<")[0].replace('"', " ").replace(",", " ").split()
    is_name = bool(name) and set(name.split()) <= set(sender_words)
    if not is_name and not signs.is_sign_off(first):
        return False
    second = rest.partition("\n")[0]
    return signs.is_sign_off(first) or not signs.is_sentence(second)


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
