"""Mark what a sentence only reports, supposes or asks for, so that none of it becomes a plain fact."""

from collections.abc import Sequence
from itertools import pairwise

from kgbuild.core.words import word_set
from kgbuild.extraction.srdf.frames import Argument, Frame
from kgbuild.extraction.srdf.rules import compound_start
from kgbuild.extraction.srdf.words import Kind, Word

_QUOTING = ("다고", "라고", "자고", "냐고", "다며", "라며", "다면서", "라면서", "다는데", "라는데")
_HEARSAY = ("다는", "라는")
_ALLEGATIONS = word_set("혐의 의혹 소문 주장 보고 보도 지적 분석 전망 관측")
_SUPPOSING = ("면", "거든", "더라도", "어야만")
_UNREAL = word_set("도록 려 려고 려는 고자 러 는지 ᆯ지 을지 세요 십시오 자 ᆸ시다 어라 ᆯ까 거나")
_PRESENT = word_set("ᆫ다 는다 ᆸ니다 습니다 는")
_FUTURE_TIMES = word_set("내일 모레 내년 내달 앞으로 향후 곧 조만간")
_REACH_OF_TIME = 8
_JOINING = ("고", "며", "으며", "거나", "어", "어서")
_BELIEVING = word_set(
    "주장하 믿 생각하 예상하 전망하 추정하 의심하 우려하 기대하 보 판단하 내다보 "
    "요구하 촉구하 요청하 바라 원하 희망하 약속하 부인하 "
    "보여주 보이 말하 밝히 발표하 시사하 추측하 추측되"
)


def _mark_unreal(words: Sequence[Word], frames: list[Frame]) -> None:
    for frame in frames:
        verb = words[frame.predicate]
        last = words[verb.last]
        unreal = last.ending in _UNREAL and (last.ending != "자" or last.ending_tag == "EF")
        purpose = last.marker.endswith("위하")
        future = last.ending in ("ᆯ", "을") and last.marker.rpartition(" ")[2] not in ("때", "당시")
        alleged = last.ending_tag == "ETM" and _names_a_claim(words, verb.last + 1)
        before = words[max(frame.predicate - _REACH_OF_TIME, 0) : frame.predicate]
        tenseless = verb.kind == Kind.VERB and last.ending in _PRESENT and "었" not in last.helpers
        future |= tenseless and any(
            word.stem in _FUTURE_TIMES or _is_next(word, after) for word, after in pairwise([*before, verb])
        )
        frame.uncertain |= verb.uncertain or unreal or purpose or future or alleged
    # 공장을 짓고 직원을 뽑을 것이다: a verb with no tense of its own shares the next one's.
    clauses = _foreground(words, frames, 0, len(words) + 2)
    shared = False
    for frame in reversed(clauses):
        verb = words[frame.predicate]
        joined = words[verb.last].ending in _JOINING and "었" not in words[verb.last].helpers
        shared = verb.uncertain or (shared and joined)
        frame.uncertain |= shared


def _names_a_claim(words: Sequence[Word], i: int) -> bool:
    return i < len(words) and words[i].lemma in _ALLEGATIONS


def _is_next(word: Word, following: Word) -> bool:
    return word.stem == "다음" and following.stem in ("주", "달", "해")


def mark_status(words: Sequence[Word], frames: list[Frame]) -> None:
    _mark_unreal(words, frames)
    for i, word in enumerate(words):
        if word.first < 0 or word.last != i:
            continue
        if word.marker in ("에 따르", "에 의하") and words[i + 1].ending.endswith("면"):
            source = Argument(i, compound_start(words, i))
            for frame in _foreground(words, frames, i, len(words)):
                frame.speaker = source
            for frame in frames:
                frame.qualifiers = [qualifier for qualifier in frame.qualifiers if qualifier.head != i]
        elif word.kind in (Kind.VERB, Kind.COPULA) and _is_condition(word):
            _suppose(words, frames, i)
    # Outer reports first, so that a report within one keeps its own speaker.
    for i in reversed(range(len(words))):
        if words[i].last == i and _ends_report(words, frames, i):
            _report(words, frames, i)


def _foreground(words: Sequence[Word], frames: list[Frame], start: int, end: int) -> list[Frame]:
    """The clauses in a stretch. Titles and relative clauses are background, and stay facts."""
    found = []
    for frame in frames:
        verb = words[frame.predicate]
        last = words[verb.last]
        relative = last.ending_tag == "ETM" and not last.marker and verb.last < end - 2
        if start <= frame.predicate < end and verb.kind != Kind.NOUN and not relative:
            found.append(frame)
    return found


def _is_condition(word: Word) -> bool:
    return (word.ending_tag == "EC" and word.ending.endswith(_SUPPOSING)) or word.marker == "경우"


def _suppose(words: Sequence[Word], frames: list[Frame], end: int) -> None:
    own = next((frame for frame in frames if frame.predicate == words[end].first), None)
    arguments = own.arguments if own else []
    # A topic (은/는) belongs to the main clause.
    inside = (a.start for a in arguments if a.head < end and words[a.head].marker not in ("은", "는"))
    start = min(inside, default=words[end].first)
    for frame in _foreground(words, frames, start, end + 1):
        frame.uncertain = True
    for frame in _foreground(words, frames, end + 1, len(words)):
        frame.uncertain, frame.condition = True, Argument(end, start)
        frame.qualifiers = [qualifier for qualifier in frame.qualifiers if qualifier.head != end]
        last = words[words[frame.predicate].last]
        if last.ending_tag == "EF" or last.ending.endswith((*_QUOTING, "지만", "으나")):
            break


def _ends_report(words: Sequence[Word], frames: list[Frame], i: int) -> bool:
    word = words[i]
    if word.kind in (Kind.VERB, Kind.COPULA):
        is_title = word.particle_tag in ("JKB", "JKS", "JKO", "JKG", "JX")  # '악마를 보았다'에
        closes_quote = '"' in word.after and word.ending_tag != "ETM" and not is_title
        hearsay = word.ending.endswith(_HEARSAY) and (word.kind == Kind.VERB or _names_a_claim(words, i + 1))
        if closes_quote or hearsay or word.ending.endswith(_QUOTING):
            return True
    if word.particle_tag == "JKQ":
        return True
    believed = (f for f in frames if words[f.predicate].stem in _BELIEVING)
    return (word.lemma in ("것", "거") or word.ending_tag == "ETN") and any(
        a.head == i for f in believed for a in (*f.objects, *f.qualifiers)
    )


def _report(words: Sequence[Word], frames: list[Frame], end: int) -> None:
    later = [frame for frame in frames if frame.predicate > end and words[frame.predicate].kind == Kind.VERB]
    holders = [(frame, a) for frame in later for a in (*frame.objects, *frame.qualifiers) if a.head == end]
    reporter: Frame | None
    if holders:
        reporter, start = holders[0][0], holders[0][1].start
    else:
        outside = (frame for frame in later if words[frame.predicate].quoted < max(words[end].quoted, 1))
        earlier = [f for f in frames if f.predicate < end and words[f.predicate].quoted < words[end].quoted]
        reporter = next(outside, earlier[-1] if earlier else None)
        start = _clause_start(words, reporter, end)
    # In 인수했다는 소문이 돌았다 the subject is the rumour itself.
    speaker = next((s for s in reporter.subjects if not s.start <= end < s.head), None) if reporter else None
    for frame in _foreground(words, frames, min(start, words[end].first), end + 1):
        if speaker:
            frame.speaker = speaker
        elif not frame.speaker:
            frame.uncertain = True


def _clause_start(words: Sequence[Word], reporter: Frame | None, end: int) -> int:
    if words[end].quoted:
        return max((i + 1 for i in range(end) if words[i].quoted < words[end].quoted), default=0)
    heads = [subject.head + 1 for subject in reporter.subjects if subject.head < end] if reporter else []
    return max(heads, default=0)
