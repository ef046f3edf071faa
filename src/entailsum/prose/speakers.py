"""The label that names a speaker in a transcript, a chat or a set of minutes."""

import re

from entailsum.prose.blocks import Block
from entailsum.prose.wordlists import word_list
from entailsum.words import has_word

CAPITAL = "A-ZÀ-ÖØ-ÞĀ-ſΑ-ΩА-Я"
# Ann Roe    Speaker 2    Roe, Bob    Émile Zola    Jan de Wit    Cy Wu (she/her)    #Person1#
SPEAKER_NAME = rf"""(?x:
    \#? [{CAPITAL}] [\w.'’\#-]*+                                 # the first word
    (?: ,?[\ \xa0] (?:(?:de|del|da|la|van|von|der|bin|al)\ ){{0,2}}
        [{CAPITAL}\d] [\w.'’-]*+ ){{0,3}}                        # up to three more
    (?: \ ?[(\[] [^()\[\]\n]{{1,30}} [)\]] )?                    # pronouns, a role or a time
)"""
SPEAKER_LABEL = re.compile(rf"(?P<speaker>{SPEAKER_NAME}) ?:\s+")
LEAST_TURNS = 0.3  # of the paragraphs of a conversation
TURNS_EACH = 1.5  # on average; in a glossary or a form, each label comes once


def split_speaker(text: str) -> tuple[str, str]:
    """Return the name in the label that opens the text, or "" if there is none, and the rest.

    Other labels, such as "Note:", have the same form. Only a block's ``speaker`` is sure.

    >>> split_speaker("Cy Wu (she/her): I agree."), split_speaker("It costs this: $5.")
    (('Cy Wu (she/her)', 'I agree.'), ('', 'It costs this: $5.'))
    """
    label = SPEAKER_LABEL.match(text)
    return (label["speaker"], text[label.end() :]) if label else ("", text)


def is_name(text: str) -> bool:
    """Return True if the whole text has the form of a speaker's name."""
    return bool(text) and split_speaker(f"{text}: ")[0] == text


def mark_speakers(blocks: list[Block]) -> None:
    """If the blocks are a conversation, move each label from its block's text to its speaker."""
    paragraphs = [block for block in blocks if block.kind == "paragraph" and not block.speaker]
    labels = [(block, SPEAKER_LABEL.match(block.text)) for block in paragraphs if ":" in block.text]
    turns = [(block, label) for block, label in labels if label]
    names = {label["speaker"] for _, label in turns} - word_list("header_fields")
    if len(names) < 2 or len(turns) < max(TURNS_EACH * len(names), LEAST_TURNS * len(paragraphs)):
        return
    for block, label in turns:
        if label["speaker"] in names and has_word(block.text[label.end() :]):
            block.speaker = label["speaker"]
            block.text = block.text[label.end() :]
            if block.start is not None:
                block.start += label.end()
