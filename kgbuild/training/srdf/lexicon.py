"""What raw text says of words: which are common, and which particles they go with."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kgbuild.extraction.srdf.table import CATEGORIES, PROFILE, Lexicon, categories, profile_key
from kgbuild.extraction.srdf.words import Kind, Word

_SLOTS = {
    **dict.fromkeys(("을", "를"), "object"),
    **dict.fromkeys(("에", "에게"), "에"),
    **dict.fromkeys(("로", "으로"), "로"),
    **dict.fromkeys(("와", "과"), "와"),
    **dict.fromkeys(("이", "가", "은", "는"), "subject"),
}
_MOST_VALUES = 250
_LEVELS = 20


def build_lexicon(sentences: Sequence[Sequence[Word]]) -> Lexicon:
    columns = zip(*(categories(word) for words in sentences for word in words), strict=True)
    values = {
        name: [value for value, _ in Counter(column).most_common(_MOST_VALUES)]
        for name, column in zip(CATEGORIES, columns, strict=True)
    }
    seen: Counter[str] = Counter()
    slots: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for words in sentences:
        for i, word in enumerate(words):
            if word.first != i or (word.kind == Kind.NOUN and not word.marker):
                continue
            seen[profile_key(word)] += 1
            for neighbour in _since_last_verb(words, i) if word.kind == Kind.VERB else [word]:
                slots[profile_key(word)][_slot(neighbour)] += 1
    profiles = {
        key: [round(_LEVELS * min(slots[key][slot], count) / (count + 1)) for slot in PROFILE]
        for key, count in sorted(seen.items())
        if count >= 3
    }
    return Lexicon(values, profiles)


def _since_last_verb(words: Sequence[Word], verb: int) -> list[Word]:
    """Up to three words before a verb, which are most likely its own."""
    found = []
    for word in reversed(words[max(verb - 3, 0) : verb]):
        found.append(word)
        if word.ending:
            break
    return found


def _slot(word: Word) -> str:
    quoting = word.particle_tag == "JKQ" or word.ending.endswith(("다고", "라고"))
    return "quote" if quoting else _SLOTS.get(word.marker, "")
