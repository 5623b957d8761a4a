"""Which thing a phrase names in English."""

from kgbuild.core.words import word_set
from kgbuild.resolution.facts import Scope, Thing

PRONOUNS = word_set(
    "i me you he him she her it we us they them this that these those who which what there here one ones "
    "some others many most all both each either another none someone something anyone everyone nobody "
    "nothing myself yourself himself herself itself ourselves themselves"
)
POINTERS = word_set("this that these those his her its their my our your such another")


def thing(words: str, opens_sentence: bool) -> Thing:
    first, _, rest = words.partition(" ")
    if words.lower() in PRONOUNS and words not in ("US", "IT", "WHO"):
        return Thing(words, Scope.SENTENCE)
    if not rest:
        return Thing(words, Scope.GRAPH)
    # Inside a sentence, a capital makes the word part of a name: The Hague, Her Majesty.
    if first.islower() or opens_sentence or words.isupper():
        if first.lower() in POINTERS:
            return Thing(words, Scope.DOCUMENT)
        if first.lower() == "the" and (rest.islower() or words.isupper()):
            return Thing(f"the {rest}" if rest.islower() else words, Scope.DOCUMENT)
        if first.lower() in ("the", "a", "an"):
            return Thing(rest, Scope.GRAPH)
    return Thing(words, Scope.GRAPH)
