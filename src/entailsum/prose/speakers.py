"""The label that names a speaker in a transcript, a chat or a set of minutes."""

import re

CAPITAL = "A-ZÀ-ÖØ-ÞĀ-ſΑ-ΩА-Я"
# Ann Roe    Speaker 2    Roe, Bob    Émile Zola    Jan de Wit    Cy Wu (she/her)    #Person1#
SPEAKER_NAME = rf"""(?x:
    \#? [{CAPITAL}] [\w.'’\#-]*+                                 # the first word
    (?: ,?\ (?:(?:de|del|da|la|van|von|der|bin|al)\ ){{0,2}}
        [{CAPITAL}\d] [\w.'’-]*+ ){{0,3}}                        # up to three more
    (?: \ ?[(\[] [^()\[\]\n]{{1,30}} [)\]] )?                    # pronouns, a role or a time
)"""
SPEAKER_LABEL = re.compile(rf"(?P<speaker>{SPEAKER_NAME}) ?:\s+")


def split_speaker(text: str) -> tuple[str, str]:
    """Return the name in the label that opens the text, or "" if there is none, and the rest.

    Other labels, such as "Note:", have the same form. Only a block's ``speaker`` is sure.

    >>> split_speaker("Cy Wu (she/her): I agree."), split_speaker("It costs this: $5.")
    (('Cy Wu (she/her)', 'I agree.'), ('', 'It costs this: $5.'))
    """
    label = SPEAKER_LABEL.match(text)
    return (label["speaker"], text[label.end() :]) if label else ("", text)
