"""The marks that end a sentence, and what the end of a line says about the text after it."""

import re

from entailsum.prose.wordlists import word_list

SURE_MARKS = "。！？｡।॥؟۔։።፧။។"  # these never mark an abbreviation, and need no space after them
END_MARKS = ".!?…．" + SURE_MARKS
COLONS = (":", "：")
COMMAS = (",", "，", "、")
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
CLOSERS = "\"'”’“‘»«)]」』）"  # German closes a quotation with “ or «
USUAL_ENDINGS = (".", '."', ".”", "?", '?"', "?”", "!", '!"', "!”")
USUAL_CLOSINGS = USUAL_ENDINGS + COLONS

FOOTNOTE_AFTER_END = r"""(?:(?<=[a-z]{4}\.)|(?<=[.!?]["”]|[)”]\.))\d{1,3}"""  # It failed.12
# What may stand after an end mark and still belong to its sentence.
CITATION_AFTER_END = rf"""(?x:
    [{RAISED_DIGITS}]
    | \[ (?: \d[\d,–\ -]* | citation\ needed ) \]                     # It sank.[3, 5]
    | {FOOTNOTE_AFTER_END} (?= \s+["“]?[A-Z] | \s*\Z )
    | \ \( [A-Z][^()]{{1,80}} \d{{4}}[a-z]? \) \.? (?= \s+[A-Z] | \s*\Z )   # It sank. (Roe, 2019)
)"""
FINAL_END_MARK = re.compile(  # as in: left.  left?")  left.[3]  but then—”
    rf"""(?: [{END_MARKS}] | [—-]["”] )
    (?: {CITATION_AFTER_END} | [\s*_{re.escape(CLOSERS)}] )*+ \Z""",
    re.VERBOSE,
)
INNER_END_MARK = re.compile(rf"[{END_MARKS}](?:(?!\w)|(?<=[{SURE_MARKS}]))")  # not the dot of 3.5
BREAK_IN_UNSPACED_TEXT = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff60]) *\r?\n\s*")
LONGEST_ENDING = 100  # characters from an end mark to the end of its closers and citation marks


def has_end_mark(text: str) -> bool:
    """Return True if the text closes with a full stop or another mark that ends a sentence.

    >>> has_end_mark('He said "Go."'), has_end_mark("It sank.[3]"), has_end_mark("Results")
    (True, True, False)
    """
    if text.endswith(USUAL_ENDINGS):
        return True
    return bool(FINAL_END_MARK.search(text, max(len(text) - LONGEST_ENDING, 0)))


def is_closed(text: str) -> bool:
    """Return True if the text closes with an end mark, or with a colon that leads into a list."""
    return text.endswith(USUAL_CLOSINGS) or has_end_mark(text)


def holds_end_mark(text: str) -> bool:
    """Return True if a sentence may end anywhere in the text."""
    return bool(INNER_END_MARK.search(text))


def breaks_off(line: str) -> bool:
    """Return True if the line cannot be finished: it ends in a comma, a hyphen or "the", say."""
    if line.endswith(COMMAS) or (line.endswith("-") and line[-2:-1].isalnum()):
        return True
    before, _, last_word = line.rpartition(" ")
    return bool(before) and last_word in word_list("unfinished")


def is_in_brackets(text: str) -> bool:
    """Return True if the text ends inside a bracket that it has opened."""
    return text.rfind("(") > text.rfind(")")


def join_unspaced_lines(text: str) -> str:
    """Remove each line break after a Chinese or Japanese character, where it stands for no space.

    >>> join_unspaced_lines("图书\\n馆 is a\\nlibrary")
    '图书馆 is a\\nlibrary'
    """
    return BREAK_IN_UNSPACED_TEXT.sub("", text)
