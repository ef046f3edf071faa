"""The English patterns with which ``clauses`` cuts a sentence, or refuses to."""

import re

from entailsum.prose.wordlists import any_word

# What must not be cut. These lists are wide, because a cut that is missed does no harm.

_NEGATION = any_word("negation", "prohibition", "contrasts", language="en")
_CONDITION = any_word("conditions", "limits", language="en")
_ATTRIBUTION = any_word("attribution", "hedges", language="en")
_CITED_YEAR = r"\b(?:19|20)\d\d[a-z]?(?=[);])"  # as in: (Lee, 2020)
_NAMED_SOURCE = r"\([A-Z][a-z]+(?: [A-Z][a-z]+)*\)"  # as in: (Associated Press)
_BRACKETED_LIMIT = r"\((?:or|in|on|with|among|for(?! example| instance))\b"  # as in: (in winter)
_ROMAN_NUMBER = r"\([ivx]+\b"  # as in: (iii)

# A word that may hold for the whole sentence, as "said" does in: Police said A, and B.
GOVERNING_WORD = re.compile(f"(?i){_CONDITION}|{_ATTRIBUTION}|{_CITED_YEAR}")
# A sign that an aside changes what its sentence says, as in: (except lorries)
QUALIFICATION = re.compile(
    f"(?i:{_NEGATION}|{_CONDITION}|{_ATTRIBUTION}|{_CITED_YEAR})"
    f"|{_NAMED_SOURCE}|{_BRACKETED_LIMIT}|{_ROMAN_NUMBER}"
)
QUOTATION_OR_QUESTION = re.compile(r"[\"“”?]|(?<!\w)['‘]")

# What may be dropped.

_ARTICLE = r"\b(?:the|a|an|his|her|its|their|our)(?![\w-])"
_AUXILIARY = r"\b(?:is|are|was|were|has|have|had|will|can|does|do|did)(?![\w-])"

OPENING = re.compile(
    rf"""(?: {any_word("droppable_openings", language="en")},    # However,
      | But | And
      | Here (?=\ we\ )
      | To\ (?:address|tackle|solve|overcome)\ (?:this|these) (?:\ \w+)?,
      | (?P<names_itself> In\ this\ (?:paper|work|study|article), | In\ this\ \w+ (?=\ we\ ) )
    ) \ (?=\w)""",
    re.VERBOSE,
)
BRACKETS = re.compile(r" \([^()]{3,}\)(?=[ ,.;]|$)")  # as in: the bridge (a monument) closed
CLOSING_ASIDE = re.compile(  # as in: It closed, leaving the island with one road.
    rf""",\ (?: which | who | including | such\ as | especially
              | [a-z]{{3,}}ing\ (?: {_ARTICLE} | \d\w* ) )
    \ \w+
    # The rest has no verb or pause, because what follows one may belong to the main clause.
    (?: (?! {_AUXILIARY} | \ - ) [^,;:.—–()] | [,.]\d )*
    \.?$""",
    re.VERBOSE,
)
NEEDS_WHAT_FOLLOWS = re.compile(  # a start after which an aside is no aside
    r"""^It\ (?:is|was)\    # It was the wind, which ...
      | by\ \w+ing\         # by cutting costs, raising the ...
      | \([^)]*$            # a bracket that is still open
      | \.$                 # an abbreviation such as "e.g."
    """,
    re.VERBOSE,
)

# Where a sentence may be split in two.

JOINT = re.compile(r" ?(?:[,;] (?:and|but|yet|whereas|while)|;) ")  # as in: A, but B
_VERB = rf"(?:{_AUXILIARY}|[a-z]+ed(?= (?:{_ARTICLE}|\d)))"  # as in: "is", or "closed the"
_EMBEDDING = r"\b(?:that|which|who|because|since|what|why|how|so|as|than|it|they|he|she)(?![\w-])"
_WORD = rf"(?!{_VERB}|(?i:{_EMBEDDING}))[\w$%'’.-]+"
_SUBJECT_START = rf"(?=(?i:{_ARTICLE})|\w*[A-Z]){_WORD} "  # an article or a name
_MAY_BE_A_VERB = rf"\w+s (?!{_VERB})"  # as "reckons" is in: Smith reckons bridges are closed
_SUBJECT = rf"{_SUBJECT_START}(?:(?!{_ARTICLE}|{_MAY_BE_A_VERB}){_WORD} ){{,5}}"
# A subject, one verb, and then three or more words with no second verb, pronoun or comma among
# them, as in: The council closed the old bridge
STATEMENT = re.compile(rf"{_SUBJECT}{_VERB}(?: {_WORD}){{3,}}")
