"""Finding a field in a user's table, under any of the names that people give it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

NOT_IN_A_PLAIN_NAME = re.compile(r"[\W_]+|\d+\W*$")  # spaces and marks, and a number at the end


@dataclass(frozen=True)
class Field:
    """A field, and the names of the columns that may hold it.

    ``groups`` are tried in order, and each is a string of names with spaces between them.
    """

    name: str
    groups: tuple[str, ...] = ()

    def names_in(self, header: Iterable[object]) -> list[str]:
        """Return the accepted names that are in the header, from the first group that has any."""
        present = set(map(plain_name, header))
        for group in (self.name, *self.groups):
            found = [name for name in group.split() if plain_name(name) in present]
            if found:
                return found
        return []

    def __str__(self) -> str:
        others = " ".join(self.groups).split()
        return f"{self.name} (or {', '.join(others)})"


ID = Field("id", ("item item_id doc_id document_id",))
DOCUMENTS = Field("documents", ("text article", "dialogue report content", "source input"))
REFERENCES = Field("references", ("summary reference_summary highlights", "target", "abstract"))
QUERY = Field("query", ("question",))
PREDICTION = Field("prediction", ("output hypothesis generated_summary summary_text",))
SUMMARY = Field("summary", (PREDICTION.name, *PREDICTION.groups, "text"))


def plain_name(name: object) -> str:
    """Return a column's name without its case, spaces, number or plural.

    >>> plain_name("References 2"), plain_name("summaries")
    ('reference', 'summary')
    """
    letters = NOT_IN_A_PLAIN_NAME.sub("", str(name).lower())
    if letters.endswith("ies"):
        return letters.removesuffix("ies") + "y"
    return letters.removesuffix("s")
