"""Decide what one document means by a name."""

from kgbuild.linking.candidates import Candidate, Match
from kgbuild.linking.spelling import terms
from kgbuild.linking.usage import Usage


def choose(name: str, usage: Usage, topic: frozenset[str], candidates: list[Candidate]) -> Candidate | None:
    fitting = [c for c in candidates if c.qualifier and terms(c.qualifier) <= usage.near]
    fitting = fitting or [c for c in candidates if c.match >= Match.ALIAS and not name.islower()]
    return fitting[0] if len(fitting) == 1 else None
