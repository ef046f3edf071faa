"""Wording that messages, notes and captions share."""

MOST_NAMED = 10  # things in one note


def plural(n: int, noun: str) -> str:
    """A number and its noun.

    >>> plural(1, "edge"), plural(1200, "edge")
    ('1 edge', '1,200 edges')
    """
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def some_of(names: list[str], separator: str = ", ") -> str:
    """Join the first few names, and end with an ellipsis if there are more.

    >>> some_of(list("abcdefghijkl"))
    'a, b, c, d, e, f, g, h, i, j, …'
    """
    more = ["…"] if len(names) > MOST_NAMED else []
    return separator.join(names[:MOST_NAMED] + more)


def one_line(message: object) -> str:
    """A message or an error as one line."""
    if isinstance(message, OSError) and message.filename and message.strerror:
        message = f"{message.filename}: {message.strerror}"
    return " ".join(str(message).splitlines())
