"""Drop the statements that say nothing new."""

from collections.abc import Iterable
from dataclasses import replace

from kgbuild.core.statements import Statement


def tidy(statements: Iterable[Statement]) -> tuple[Statement, ...]:
    """Without repeats, bare predicates, and statements whose subject is their object."""
    kept: dict[str, Statement] = {}
    for statement in statements:
        if statement.subject is statement.object is None and not statement.qualifiers:
            continue
        if statement.subject and statement.object and statement.subject.text == statement.object.text:
            continue
        confidence = statement.confidence and round(statement.confidence, 3)
        kept.setdefault(str(statement), replace(statement, confidence=confidence))
    return tuple(kept.values())
