"""The language of a source or a summary, which decides the model that reads it."""

from py3langid import rank

from entailsum.sentences import likely_language

CLEAR_MARGIN = 15  # by which a language's log probability must pass that of the expected one
SAMPLE_CHARACTERS = 2_000  # from each of a long text's start, middle and end


def language_of(text: str, expected: str = "en") -> str:
    """Return the code of a text's language, which is ``expected`` unless it clearly is not.

    It is clear if py3langid is sure of another language, or if the stop words agree with its guess.
    """
    if len(text) > 3 * SAMPLE_CHARACTERS:
        starts = (0, len(text) // 2, len(text) - SAMPLE_CHARACTERS)
        text = " ".join(text[start : start + SAMPLE_CHARACTERS] for start in starts)
    odds = dict(rank(text.lower()))
    likeliest = max(odds, key=odds.__getitem__)
    if expected not in odds:  # py3langid does not know it, so it cannot rule it out
        return expected
    is_sure = odds[likeliest] - odds[expected] >= CLEAR_MARGIN
    # English is also what the stop words say when they have nothing to go on.
    is_confirmed = likeliest != "en" and likeliest == likely_language(text)
    return likeliest if is_sure or is_confirmed else expected
