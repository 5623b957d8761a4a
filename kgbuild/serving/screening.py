"""Refuse a query that would call another server, or overflow the parser's stack."""

import re
from contextlib import suppress
from itertools import accumulate, count

from pyoxigraph import Store

from kgbuild.core.errors import KgbuildError
from kgbuild.stores.sparql import Outline, prefixes_for, syntax_error

DEEPEST_NESTING = 100

# Text is skipped. A string need not be closed, or each of its quotes would start another scan.
_BRACKETS = re.compile(
    r"""\\. | \#.* | <[^<>"{}\s]*> | ("{3}|'{3})(?:\\.|(?!\1)[^\\])*+\1? | (["'])(?:\\.|(?!\2).)*+\2?
    | (?P<open>[({\[]) | (?P<close>[)}\]])""",
    re.VERBOSE,
)
# SPARQL 1.1 allows \u escapes even in keywords.
_LETTERS = [rf"(?:{letter}|\\u0*(?:{ord(letter):x}|{ord(letter.upper()):x}))" for letter in "service"]
_SERVICE = re.compile(f"({''.join(_LETTERS[:3])})({_LETTERS[3]})(?={''.join(_LETTERS[4:])})", re.IGNORECASE)


def screen(sparql: str, base: str) -> None:
    steps = (bool(token["open"]) - bool(token["close"]) for token in _BRACKETS.finditer(sparql))
    if max(accumulate(steps), default=0) > DEEPEST_NESTING:
        raise KgbuildError(f"The query nests brackets more than {DEEPEST_NESTING} deep. Flatten it.")
    if not _SERVICE.search(sparql):
        return
    # Only the store's own parser knows what it takes for a keyword. So misspell the word everywhere:
    # a string, IRI, variable or prefix still parses, and the keyword does not.
    try:
        with suppress(RuntimeError):  # it parsed
            Store().query(_misspelled(sparql), base_iri=base, prefixes=prefixes_for(base))
    except SyntaxError as fault:
        if any("SERVICE" in word for word in Outline(sparql).keywords):
            raise KgbuildError(
                "SERVICE is refused: this endpoint calls no other server. Use kgbuild query for that."
            ) from None
        raise syntax_error(sparql, fault) from None


def _misspelled(sparql: str) -> str:
    """With a spelling that the query lacks, and the same case, so that no two prefixes become one."""
    lowered = sparql.lower()
    slip = next("z" * length for length in count(1) if f"ser{'z' * length}ice" not in lowered)
    return _SERVICE.sub(lambda word: word[1] + (slip.upper() if word[2] == "V" else slip), sparql)
