"""Step 1c: join a verb with its auxiliaries, and a value with a postposition of several words."""

from itertools import pairwise

from kgbuild.core.words import word_set
from kgbuild.extraction.srdf.words import Kind, Word

# Verbs that only finish the verb before them, by that verb's ending.
_AUXILIARIES = {
    "게": {"되"},
    "기": {"시작하", "하", "바라", "쉽", "어렵"},
    "어야": {"하", "되"},
    "아야": {"하", "되"},
    "려고": {"하"},
    "으려고": {"하"},
    "려": {"하"},
    "고자": {"하"},
    "고": {"있", "계시", "싶"},
    "어": {"있"},
    "지": {"않", "못하", "못", "말", "아니하"},
    "ᆯ지": {"모르"},
    "을지": {"모르"},
}
_GUESSES = word_set("보이 알리 알려지 전해지 전하 예상되 추정되 전망되 기대되 여겨지 관측되 의심되")
_FINDINGS = word_set("나타나 드러나 밝혀지 확인되 조사되 집계되 파악되")
# Nouns that turn the verb before them into a mood, with the verbs that may finish them.
_MOODS = {
    "수": {"있", "없"},
    "리": {"없"},
    "적": {"있", "없"},
    "바": {"있", "없"},
    "필요": {"있", "없"},
    "가능성": {"있", "없", "높", "크", "낮"},
    "것": {"같", "아니", *_GUESSES, *_FINDINGS},
    "거": {"같", "아니"},
    "듯": {"하", "싶", "보이"},
    "뻔": {"하"},
}
_PLANS = word_set("예정 계획 방침 전망 모양 듯 터 생각")
_COPULAR_MOODS = {"것", "거", "중", "셈", "때문", "뿐", *_PLANS}
_DENIALS = word_set("않 못하 못 말 아니하 아니 없 안")
_DOUBTS = {
    *word_set("겠 싶 같 모르 바라 가능성 필요 뻔 듯하 뻔하 려고 으려고 려 고자 어야 아야"),
    *(_PLANS | _GUESSES),
}
_PROSPECTIVE = ("ᆯ", "을")

# Postpositions of several words: a verb or adverb after a given particle, or a noun.
_AFTER_PARTICLE = {
    "에": {"대하", "의하", "따르", "관하", "걸치", "비하", "앞서", "잇", "불구하", "힘입"},
    "에도": {"불구하"},
    "을": {"통하", "위하", "따르", "앞두", "비롯하", "두", "둘러싸", "향하"},
    "로": {"인하"},
    "와": {"함께", "관련하", "관련", "달리", "같이", "더불"},
    "": {"위하", "없이", "대하"},
}
_PARTICLE_VARIANTS = {"를": "을", "ᆯ": "을", "으로": "로", "과": "와"}
_AFTER_ANY = word_set("때문 동안 덕분 이후 이래 직후 직전 도중 만")
_AFTER_CLAUSE = word_set("때 후 뒤 전 가운데 데 중 채 끝 경우 당시 다음 만큼")
_AFTER_OBJECT = word_set("기준 대상 상대 이유 목표 중심 시작 기반 바탕 계기 주제 배경 필두 끝")
_AFTER_NOUN = {"때", "중", "끝"}
_OF_ARGUMENTS = ("JKS", "JKO", "JKG", "JKC")


def chunk(words: list[Word]) -> list[Word]:
    for i, word in enumerate(words):
        word.first = word.last = i
        if word.particle:
            word.marker, word.marker_span = word.particle, (word.particle_start, word.end)
    for i, word in enumerate(words):
        if word.first == i and word.kind == Kind.NOUN and _is_denied_noun(words, i):
            word.kind = Kind.COPULA
            _join(words, i, i + 1)
        elif word.first == i and _is_ongoing(words, i):
            word.kind, word.stem = Kind.VERB, word.stem + "하"
            _join(words, i, i + 1)
        if word.first == i and word.kind in (Kind.VERB, Kind.COPULA):
            while size := _auxiliary_size(words, word.last):
                _join(words, i, word.last + size)
            _mark_mood(words, i)
        if (
            i + 1 < len(words)
            and words[i + 1].first == i + 1
            and word.first >= 0
            and _is_marker(word, words[i + 1])
        ):
            following = words[i + 1]
            following.first = following.last = -1
            word.marker = f"{word.particle} {following.lemma}".strip()
            word.marker_span = (word.particle_start if word.particle else following.start, following.end)
    return words


def _join(words: list[Word], first: int, last: int) -> None:
    for word in words[first : last + 1]:
        word.first, word.last = first, last


def _is_denied_noun(words: list[Word], i: int) -> bool:
    """학생이 아니다 is the copula, denied. 뿐만 아니라 ("not only") denies nothing."""
    denied = i + 1 < len(words) and words[i + 1].tag == "VCN"
    return denied and words[i].lemma != "뿐" and words[i].particle in ("이", "가", "은", "는", "도")


def _is_ongoing(words: list[Word], i: int) -> bool:
    """수사 중이다 is 수사하고 있다."""
    is_bare_noun = words[i].kind == Kind.NOUN and words[i].tag == "NNG" and not words[i].marker
    return (
        is_bare_noun and i + 1 < len(words) and (words[i + 1].kind, words[i + 1].stem) == (Kind.COPULA, "중")
    )


def _auxiliary_size(words: list[Word], last: int) -> int:
    """How many words after `last` carry on its verb group."""
    verb = words[last]
    if last + 1 == len(words) or verb.after.strip('"'):
        return 0
    following = words[last + 1]
    if verb.kind == Kind.ADVERB or (following.first_tag == "VX" and verb.ending_tag != "ETM"):
        return int(following.kind == Kind.VERB)
    if following.stem in _AUXILIARIES.get(verb.ending, ()) and (
        following.kind == Kind.VERB or following.stem == "못"
    ):
        return 1
    if verb.ending_tag not in ("ETM", "ETN"):
        return 0
    if following.stem in ("듯하", "뻔하", "만하") or (
        following.kind == Kind.COPULA and following.stem in _COPULAR_MOODS
    ):
        return 1
    if last + 2 < len(words) and words[last + 2].kind == Kind.VERB and following.particle_tag != "JKO":
        only = following.stem == "뿐" and words[last + 2].tag == "VCN"
        return 2 if only or words[last + 2].stem in _MOODS.get(following.stem, ()) else 0
    return 0


def _mark_mood(words: list[Word], i: int) -> None:
    verb = words[i]
    group = words[i : verb.last + 1]
    parts = [
        part
        for word in group
        for part in (*([word.stem] if word is not verb else []), *word.helpers, word.ending)
    ]
    denials = sum(part in _DENIALS for part in parts) - ("뿐" in parts and "아니" in parts)
    denials += i > 0 and words[i - 1].kind == Kind.ADVERB and words[i - 1].stem in ("안", "못")
    denials += verb.kind == Kind.VERB and verb.first_tag == "MAG" and verb.stem[0] in "안못"
    denials -= ("고", "말") in pairwise(parts)  # 짓고 말았다 is "built after all"
    denials += _shares_denial(words, verb)
    inevitable = any(word.particle.startswith("밖에") for word in group)  # 할 수밖에 없다
    verb.negated = denials % 2 == 1 and not inevitable
    ability = "수" in parts and ("없" in parts or "었" in group[-1].helpers)
    prospective = (
        any(word.ending in _PROSPECTIVE for word in group[:-1]) and not ability and "뿐" not in parts
    )
    decided = any(word.ending == "기" and word.particle == "로" for word in group)
    verb.uncertain = prospective or decided or not _DOUBTS.isdisjoint(parts)


def _shares_denial(words: list[Word], verb: Word) -> bool:
    """In 사지도 팔지도 않다 and 사거나 팔지 않다, the last auxiliary denies both verbs."""
    last = words[verb.last]
    if (last.ending, last.particle) == ("지", "도"):
        return True
    following = words[verb.last + 1 : verb.last + 3]
    return (
        last.ending == "거나"
        and len(following) == 2
        and following[0].ending == "지"
        and following[1].stem in _DENIALS
    )


def _is_marker(word: Word, following: Word) -> bool:
    if word.after.strip('"') or following.before or word.kind in (Kind.ADVERB, Kind.DETERMINER):
        return False
    if following.kind == Kind.NOUN and not word.particle:
        if following.particle_tag in _OF_ARGUMENTS:
            return False
        nouns = _AFTER_NOUN if word.kind == Kind.NOUN else _AFTER_CLAUSE
        is_open = word.kind == Kind.NOUN or word.ending_tag in ("ETM", "ETN")
        return is_open and (following.stem in _AFTER_ANY or following.stem in nouns)
    particle = _PARTICLE_VARIANTS.get(word.particle, word.particle)
    if following.kind == Kind.NOUN and following.particle in ("로", "으로"):
        return particle == "을" and following.stem in _AFTER_OBJECT
    continues = following.ending_tag in ("EC", "") and following.ending in (
        "",
        "어",
        "어서",
        "아",
        "아서",
        "고",
        "면",
        "여",
    )
    return continues and following.kind != Kind.COPULA and following.stem in _AFTER_PARTICLE.get(particle, ())
