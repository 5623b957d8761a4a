"""Score Korean statements against the predicate-argument links of KLUE's dependency trees."""

from collections.abc import Iterable
from typing import Any

from kgbuild.core.statements import Statement
from kgbuild.evaluation.scores import predicate_word, word_of

Link = tuple[int | str | None, int | str | None, str]


def checked_klue(record: dict[str, Any]) -> dict[str, Any]:
    """Fail on a malformed record now, before any model is loaded."""
    klue_links(record, ())
    return record


def klue_links(record: dict[str, Any], statements: Iterable[Statement]) -> tuple[list[Link], list[Link]]:
    """The found and the labelled (predicate word, argument's last word, role), less what is optional."""
    text = record["text"]
    labelled: set[Link] = set()
    optional_verbs, optional_pairs, subjectless = set(), set(), set()
    for statement in record["statements"]:
        verb = len(text[: statement["head"][1]].split())
        if statement["optional"]:
            optional_verbs.add(verb)
            continue
        if all(argument["role"] != "subject" for argument in statement["arguments"]):
            subjectless.add(verb)
        for argument in statement["arguments"]:
            word = len(text[: argument["head"][1]].split())
            if argument["optional"]:
                optional_pairs.add((verb, word))
            else:
                labelled.add((verb, word, argument["role"]))
    found = {
        (predicate_word(text, s), word_of(text, phrase), role)
        for s in statements
        for role, phrase in (
            ("subject", s.subject),
            ("object", s.object),
            *(("other", q.value) for q in s.qualifiers),
        )
        if phrase
    }

    def is_scored(verb: int | str | None, word: int | str | None, role: str) -> bool:
        unknown_subject = role == "subject" and verb in subjectless
        return not (verb in optional_verbs or (verb, word) in optional_pairs or unknown_subject)

    return [link for link in found if link in labelled or is_scored(*link)], list(labelled)
