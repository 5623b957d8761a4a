"""Whether an English capital belongs to a name, or only opens a sentence."""

import re
from collections.abc import Iterable

from kgbuild.resolution.languages.en.nouns import (
    GIVEN_NAMES,
    SMALL_WORDS,
    WORDS,
    is_proper,
    is_word,
    singular,
)
from kgbuild.resolution.things.mentions import GROUP, OTHER, PERSON, Setting

_PARTICIPLE = re.compile(r"[a-z]{3,}(?:ing|ed)")
_WORD = re.compile(r"[^\W\d_]+")
_LOWER_CASE = re.compile(r"(?<![\w@/.-])[a-z]{2,}\b(?![.@]\w)")
_CAPITALISED = re.compile(r"\b(?:[a-z]+,?|([A-Z][a-z]+))\s(?=([A-Z]+[a-z]\w*)\b(?!\s[A-Z]))")
_OPENING = re.compile(r"(?:^[\W\d]*|[\"“‘:.!?—]\s*|\s')$")
_NAME_GOES_ON = re.compile(r"(?:(?:of|and|for) (?:the )?)?[A-Z\d]")


class Casing:
    """How one document writes its words where no rule asks for a capital."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.lower: set[str] = set()
        self.capitalised: dict[str, str] = {}
        for text in texts:
            lower = _LOWER_CASE.findall(text)
            self.lower.update(lower)
            if not text.endswith(".") and SMALL_WORDS.issuperset(lower):
                continue  # A Headline in Title Case
            for before, word in _CAPITALISED.findall(text):
                # "Jobs" in "Steve Jobs" is a name by itself. "Water" in "Thames Water" is not.
                if not before or before in GIVEN_NAMES or not is_word(word):
                    self.capitalised[word.lower()] = word

    def true_case(self, words: str, setting: Setting) -> str:
        if words.isupper() and setting.sentence.isupper():
            return self._unshouted(words)
        if words[0].isupper() and _OPENING.search(setting.before) and self._is_common(words, setting):
            return words[0].lower() + words[1:]
        return words

    def _unshouted(self, words: str) -> str:
        title = words.title()
        if (
            title in WORDS["place"]
            or title.rstrip(".").endswith((" Ltd", " Inc", " Corp", " Co"))
            or (title.split()[0] in GIVEN_NAMES and not is_word(words.split()[0]))
        ):
            return title
        # A word that no dictionary has starts a name, whose other words are not common nouns.
        if not is_word(words.split()[0]):
            return _WORD.sub(lambda found: self.capitalised.get(found[0].lower(), found[0]), words)
        return _WORD.sub(lambda found: self._unshouted_word(found[0]), words)

    def _unshouted_word(self, word: str) -> str:
        lower = word.lower()
        if word in ("US", "I"):
            return word
        if lower in self.lower or lower in SMALL_WORDS:
            return lower
        if lower in self.capitalised:
            return self.capitalised[lower]
        return lower if is_word(word) else word.title() if is_proper(word.title()) else word

    def _is_common(self, words: str, setting: Setting) -> bool:
        first, _, rest = words.partition(" ")
        word = re.split(r"['-]", first)[0]
        lower = word.lower()
        if not (word.istitle() and word.isalpha()):
            return False
        if lower in SMALL_WORDS and rest:
            return (
                lower in ("a", "an", "the", "this")
                or not words.istitle()
                or is_proper(rest.removesuffix("s"))
            )
        seen_lower, seen_capital = lower in self.lower, lower in self.capitalised
        if len(word) < 2 or (seen_capital and not seen_lower):
            return False
        if not (is_word(lower) or (rest and _PARTICIPLE.fullmatch(lower))):
            return seen_lower and not seen_capital and not _NAME_GOES_ON.match(rest)
        if is_proper(word) and not seen_lower and not (rest and word in WORDS["surname"]):
            return False
        if rest and (rest[0].isupper() or not first.endswith("'s")):
            return not _NAME_GOES_ON.match(rest) or (
                bool(singular(lower)) and rest.startswith(("of ", "for "))
            )
        return self._is_noun_alone(word, setting)

    def _is_noun_alone(self, word: str, setting: Setting) -> bool:
        """Tell "Pumps" and "Water" from "Apple" and "Jobs"."""
        lower = word.lower()
        if noun := singular(lower):
            acts = noun in WORDS["person"] or noun in WORDS["group"] or lower in self.lower
            return acts or not (
                setting.kind in (PERSON, GROUP) or (word in WORDS["family"] and not setting.kind & OTHER)
            )
        if lower in self.capitalised or (not setting.kind & OTHER and lower not in WORDS["group"]):
            return False
        if lower in WORDS["person"] and word not in WORDS["family"]:
            return True
        # A count noun with no article is a name, unless a headline has dropped the article.
        headline = setting.sentence[-1].isalnum() and lower in self.lower
        return lower in WORDS["mass"] or headline or (lower in WORDS["other"] and lower in self.lower)
