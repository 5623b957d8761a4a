"""When a name that a user types is one of the graph's. It is looser than the rule that merges nodes."""

import unicodedata

_QUOTES = "\"'`‘’‚‛“”„‟«»‹›「」『』《》〈〉〝〞〟"
_UNQUOTED = str.maketrans("_", " ", _QUOTES)


def fold(name: str) -> str:
    """The same for spellings that differ in case, width, spacing or quotation marks."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_UNQUOTED).split())
