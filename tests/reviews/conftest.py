import pytest

from kgbuild import KgbuildError
from kgbuild.core.statements import Phrase, Qualifier, Sentence, Statement
from kgbuild.reviews.encoder import Encoder


@pytest.fixture(scope="session")
def encoder():
    try:
        return Encoder()
    except KgbuildError as fault:
        pytest.skip(str(fault))


@pytest.fixture(scope="session")
def said():
    """One statement, from "subject|predicate|object|more", where more is a flag or a qualifier."""

    def said(lang, text):
        subject, predicate, value, *more = [*text.split("|"), ""]
        subject, predicate, value = (
            Phrase(part, ()) if part else None for part in (subject, predicate, value)
        )
        statement = Statement(
            subject,
            predicate,
            value,
            tuple(Qualifier(None, Phrase(each, ())) for each in more if each and each[0] != "@"),
            negated="@not" in more,
            uncertain="@maybe" in more,
            speaker=Phrase("Lena", ()) if "@by" in more else None,
        )
        return Sentence(lang, text, (statement,))

    return said
