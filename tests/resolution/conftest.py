import re

import pytest

from kgbuild.core.statements import Phrase, Qualifier, Sentence, Statement
from kgbuild.documents.document import Document
from kgbuild.resolution.resolver import resolve
from kgbuild.resolution.things.aliases import NO_ALIASES

_PART = re.compile(r"\{(?:(\d*)([spoqmb]):)?([^{}]*)\}")


def _sentence(marked, lang, start):
    """From "{s:Lena} {p:founded} {o:Norvik}": subject, predicate, object, marker, qualifier, and speaker (b).

    "{12s:…}" is the subject of statements 1 and 2. "{p:[is]}" is a word that the sentence lacks.
    """
    text, parts, position = "", {}, 0
    for found in _PART.finditer(marked):
        numbers, role, words = found.groups()
        text, position = text + marked[position : found.start()], found.end()
        if words.startswith("["):
            phrase = Phrase(words[1:-1], (words[1:-1],))
        else:
            phrase = Phrase(words, ((len(text), len(text) + len(words)),))
            text += words
        for number in numbers or "1":
            parts.setdefault(number, {})[role] = phrase
    for each in parts.values():
        # What is said has the subject of the saying as its speaker.
        if "b" in each:
            each["b"] = parts[each["b"].text]["s"]
    statements = tuple(
        Statement(
            each.get("s"),
            each["p"],
            each.get("o"),
            (Qualifier(each.get("m"), each["q"]),) if "q" in each else (),
            speaker=each.get("b"),
        )
        for _, each in sorted(parts.items())
    )
    return Sentence(lang, text + marked[position:], statements, start=start)


@pytest.fixture(scope="session")
def resolved():
    """The facts of a document whose statements are marked by hand. " / " parts its sentences."""

    def resolved(marked, aliases=NO_ALIASES, name="a.txt"):
        lang = "ko" if re.search("[가-힣]", marked) else "zh" if re.search("[一-鿿]", marked) else "en"
        sentences = [_sentence(each, lang, 1000 * i) for i, each in enumerate(marked.split(" / "))]
        document = resolve(Document.of(name, ""), sentences, aliases)
        return [fact for _, facts in document.sentences for fact in facts]

    return resolved
