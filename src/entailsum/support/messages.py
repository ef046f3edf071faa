"""Wording that messages, notes and captions share."""


def plural(n: int, noun: str) -> str:
    """A number and its noun.

    >>> plural(1, "edge"), plural(1200, "edge")
    ('1 edge', '1,200 edges')
    """
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def one_line(message: object) -> str:
    """A message or an error as one line."""
    if isinstance(message, OSError) and message.filename and message.strerror:
        message = f"{message.filename}: {message.strerror}"
    return " ".join(str(message).splitlines())
