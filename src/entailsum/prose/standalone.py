"""Blocks to whole sentences: list items stay with their lead-in, and fragments are marked."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from entailsum.languages import Language
from entailsum.prose.blocks import Block
from entailsum.prose.labels import IN_TITLES, has_end_mark, is_mostly_names
from entailsum.prose.layout import Span
from entailsum.support.checks import check_length

Located = tuple[str, int, int]  # a sentence, and its start and end in the document's text

# Words in a lead-in or a heading that deny, limit or attribute the items under it.
NEGATION = re.compile(
    r"\b(?:not?|never|non|avoid\w*|proh?ib[ií]\w*|forbid\w*|ban(?:ned)?|exclu\w+|myths?|false|wrong"
    r"|reject\w*|cannot|refrain|untrue|nicht|kein\w*|verbo[td]en|pas|interdit\w*|vietat\w|niet|geen"
    r"|não|nie|не|нельзя|запрещ\w+)\b|n['’]ts?\b|不|禁止|ない",
    re.IGNORECASE,
)
GOVERNING = re.compile(
    r"\b(?:if|unless|when|whether|except|only|either|said|says?|claim\w*|alleg\w+|argue\w*"
    r"|propose[sd]?|recommends?|suppose|example|wenn|si)\b|\b(?:to|of|for|from|by|that|with|and|or"
    r"|will|shall|must|may|should|would|could|can)\W*$",
    re.IGNORECASE,
)
VERB = re.compile(  # enough to show that a list item is a clause
    r"\w (?:is|are|was|were|has|have|had|will|would|can|could|must|should|remains?) "
    r"|\w [a-z]{2,}ed (?:an? |the |to |that |[A-Z\d])"
)
MARK = (  # [3, 5-7], [citation needed], [Roe, Boats, p. 12]
    r"\[(?:[1-9]\d{,2}(?: ?[,–-] ?\d{1,3})*|citation needed|note \d+"
    r"|[^][]{,99}\bpp?\.\s?\d[^][]{,40})\]"
)
RAISED_MARK = re.compile(r"[¹²³⁴-⁹](?<=[a-z]{4}[¹⁴-⁹]|[a-z]{3}[.,].)[⁰¹²³⁴-⁹]*")  # not "miles²"
BEFORE_MARK = r"(?:(?<=[.,;:!?\"”’)。])|(?<![\w\]])|\b(\w+)) ?"
RUN_IN_HEADING = re.compile(r"(?:Abstract|ABSTRACT|SUMMARY) ?[.:—–]\s*(?=\w)")
LABEL = re.compile(r"\[[\w+.-]+\]")  # what an entry of a reference list is cited by
NEEDS_MARK = Language("en").stops() | set(
    "see range interval list array vector sentence reference example equation".split()  # noqa: SIM905
)
FORWARD = re.compile(
    r"(as follows|[Tt]he following (?!year|month|week|\w*day|morning|night|season|reason|report))"
    r"[^:]*$"
)
# A form's blank, a lost glyph, a needed citation mark, addresses, or a list that is no sentence.
UNUSABLE = re.compile(rf"___|\ufffd|{MARK}|@[^@]*@[^@]*@|^[^:]*+: .*(;|[a-z]{{3}}\.) [^a-z(]")
CITING = re.compile(r"See (?:[A-Z]|also|.*\d)|Cf\.|Id\.|Ibid|For (?:more information|details)\b")
NOT_A_STATEMENT = re.compile(  # a credit, a link, a citation, a speech tag or a lone clause
    r"(?i:\W*((ap |file )?(photo|photograph|image|picture|illustration|video|foto|source|credit)s?"
    r"\s*([:/|]|by\b|courtesy\b|credit\b)|(read more|see also|related):|copyright\W*\d"
    r"|all rights reserved|click here|scroll down for))"
    r"|[^(©)]*+(©|\)\.$)|[^:@]*+(://|@\w+\.\w)|([A-Z][\w.]*+ ){1,3}(said|says|added|wrote)\.$"
    r"|(Whether|Which|Because|Although|Including|Such as) [^,]*\.$|\d+, "
)
NAME_AS_SUBJECT = re.compile(r"(\S+) (?:is|was|has|can|will|provides|uses|\w+s (?:an?|the)) ")
FEWEST_WORDS, SHORT_SENTENCE = 3, 12
SHORT_ITEM, LONGEST_GAP = 160, 3  # characters; blocks
ASIDES = ("boilerplate", "reference", "caption")  # these may stand in the middle of a list
USUAL = 0.9  # a fault in this share of a document's words is that document's style


def whole_sentences(blocks: Sequence[Block], split: Callable[[str], list[Span]]) -> list[Located]:
    """The sentences of the prose, less citation marks. A lead-in and its list count as one."""
    found = []
    for block, items in with_lists(blocks):
        if block.start is not None:
            run_in = RUN_IN_HEADING.match(block.text)
            skip = run_in.end() if run_in else 0
            at, text = block.start + skip, block.text[skip:]
            found += [(text[a:b], at + a, at + b) for a, b in split(text)]
        elif items:  # a heading leads in, though it is not in the text
            found.append((block.text.rstrip(":") + ":", items[0].start or 0, 0))
        if items:
            lead_in, start, _ = found.pop()
            end = (items[-1].start or 0) + len(items[-1].text)
            found.append((join_list(lead_in, items), start, end))
        check_length(len(found))
    labels = [LABEL.match(block.text) for block in blocks if block.start is None]
    mark = "|".join([MARK, *(re.escape(m[0]) for m in labels if m and not m[0][1].isdigit())])
    marks = re.compile(rf"{BEFORE_MARK}(?:{mark})(?:[,–-]? ?(?:{mark}))*")
    for i, (text, start, end) in enumerate(found):
        if "[" in text or (not text.isascii() and RAISED_MARK.search(text)):
            found[i] = (RAISED_MARK.sub("", marks.sub(without_mark, text)), start, end)
    if len(found) > 1 and re.fullmatch(r"\([\w/]+\)", found[-1][0]):
        found.pop()  # the writer's initials
    return found


def with_lists(blocks: Sequence[Block]) -> Iterator[tuple[Block, list[Block]]]:
    """Each block, with the list items that must be joined to its last sentence."""
    blocks = [b for b in blocks if b.start is not None or b.kind not in ASIDES]
    i, level, resumes_by = 0, 0, 0  # a joined list at this level may go on after a paragraph or two
    while i < len(blocks):
        block, stop = blocks[i], i + 1
        while stop < len(blocks) and is_under(block, blocks[i + 1], blocks[stop]):
            stop += 1
        items = blocks[i + 1 : stop]
        if block.kind == "list item" and block.level == level and i < resumes_by:
            resumes_by = stop + LONGEST_GAP  # it has lost its lead-in, so it is left out
        elif items and governs(block, items):
            level, resumes_by = items[0].level, stop + LONGEST_GAP
            yield block, items
        else:
            stop = i + 1
            resumes_by = 0 if block.kind == "heading" or block.text[-1] == ":" else resumes_by
            yield block, []
        i = stop


def is_under(block: Block, first: Block, item: Block) -> bool:
    """Whether ``item`` can be in the list under a block. After "must not:" it needs no marker."""
    if item.kind == "list item":
        return block.kind != "list item" or item.level > block.level
    is_short = block.text[-1] == ":" and len(item.text) < SHORT_ITEM
    is_unmarked = is_short and first.kind == item.kind == "paragraph"
    return is_unmarked and bool(NEGATION.search(" ".join(block.text.split()[-2:])))


def governs(block: Block, items: list[Block]) -> bool:
    """Whether the items under a block would be incomplete, or say something else, without it."""
    lead_in = re.split(r"[.!?]\s+(?=[A-Z])", block.text)[-1]
    denies = bool(NEGATION.search(lead_in))
    if block.start is None:  # a heading such as "What not to do"
        return denies and block.kind == "heading" and "?" not in lead_in
    if has_end_mark(lead_in) and not FORWARD.search(lead_in):
        return False
    if denies or GOVERNING.search(lead_in):
        return True
    texts = [item.text for item in items if not item.text.lstrip(".-_")[:1].islower()]
    whole = sum(has_end_mark(text) or bool(VERB.search(text)) for text in texts)
    return 2 * whole <= len(items) and (lead_in[-1] in ":：." or not texts)


def join_list(lead_in: str, items: Sequence[Block]) -> str:
    """A lead-in and its items as one sentence. An item with no closing mark gets one."""
    texts = [item.text for item in items]
    closed = [t if re.search(r"[,;:.!?，；。]$|[,;] (and|or)$", t[-6:]) else f"{t};" for t in texts]
    last = re.sub(r";$", ".", closed[-1]) if lead_in[-1] in ":." else texts[-1]
    return " ".join([lead_in, *closed[:-1], last])


def without_mark(found: re.Match[str]) -> str:
    """What stays of a citation mark and the word before it. "as in [12]" and "argv[1]" keep it."""
    word = found[1] or ""
    is_needed = word.lower() in NEEDS_MARK or (word and found[0][len(word)] == "[")
    is_subject = found.start() == len(word) == 0 and not found.string[found.end() :][:2].isupper()
    return found[0] if is_needed or is_subject else word


def find_fragments(
    texts: list[str], lengths: np.ndarray, document: np.ndarray, blocks: Callable[[], list[Block]]
) -> np.ndarray:
    """Which sentences cannot stand alone, given their lengths, documents and (lazily) blocks."""
    fragment = np.array(list(map(is_never_alone, texts, lengths.tolist())))
    unmarked = [text[-1] != "." and not has_end_mark(text) for text in texts]
    unfinished = unmarked.copy()
    lower = [text[0].islower() for text in texts]
    midway = [not text[0].isupper() and starts_midway(text) for text in texts]
    for i in np.flatnonzero(unfinished).tolist():
        last = texts[i].split()[-1]
        if last in IN_TITLES:  # it broke off at "the", and goes on below
            midway[min(i + 1, len(texts) - 1)] = True
        elif last[-1] not in ",;" and last not in NEEDS_MARK and VERB.search(texts[i]):
            unfinished[i] = blocks()[i].kind != "list item"  # minutes leave out the full stop
    names = list(map(is_mostly_names, texts))
    total = np.bincount(document, lengths)
    for faulty, style in ((unfinished, unmarked), (midway, lower), (names, names)):
        is_usual = np.bincount(document, lengths * style) >= USUAL * total
        fragment |= faulty & ~is_usual[document]
    return fragment


def is_never_alone(text: str, words: int) -> bool:
    """Whether a sentence is too short, leads into something else, or is no statement."""
    if words < FEWEST_WORDS or text.endswith((":", "：", ",.")) or CITING.match(text):
        return True
    if text[0] in "([" and (text.rstrip(".")[-1] in ")]" or not re.search(r"[)\]]", text)):
        return True  # an aside, or a bare citation such as (Roe, 2019).
    if words <= SHORT_SENTENCE and NOT_A_STATEMENT.match(text):
        return True
    may_be_unusable = "[" in text or ":" in text or "_" in text or "@" in text or "\ufffd" in text
    if may_be_unusable and UNUSABLE.search(text):  # the first test is for speed
        return True
    return "follow" in text and bool(FORWARD.search(text))


def starts_midway(text: str) -> bool:
    """Whether a sentence starts in lower case, but not with a name as in "grep is a tool"."""
    if not (text[0].islower() and text.split()[0].islower()):
        return text[0] in ",;:)" or (text[0] == "." and text[1:2].islower())
    name = NAME_AS_SUBJECT.match(text)
    return not name or name[1] in NEEDS_MARK


def locate(sentences: Iterable[str], text: str) -> Iterator[Located]:
    """Where sentences that someone else split stand in ``text``, however they are spaced."""
    end = 0
    for sentence in sentences:
        start = end
        for n, word in enumerate(sentence.split()):
            found = text.find(word, end)
            if found < 0:
                raise ValueError(f"split must return parts of the text, in order, not {sentence!r}")
            start = start if n else found
            end = found + len(word)
        yield text[start:end], start, end
