"""Lists of nouns and of verbs. Rules finish them, as labelled sentences hold few long ones."""

from collections.abc import Sequence
from itertools import pairwise

from kgbuild.core.words import word_set
from kgbuild.extraction.srdf.frames import Argument, Frame
from kgbuild.extraction.srdf.rules import compound_start
from kgbuild.extraction.srdf.words import Kind, Word

_CONJUNCTIONS = word_set("및 또는 그리고 혹은")
# What a group is or does together. With these verbs, 와 means "with".
_COLLECTIVE = word_set(
    "남매 부부 형제 자매 친구 쌍둥이 연인 동료 동갑 사이 관계 결혼하 이혼하 합병하 싸우 닮"
)
_TAKE_WITH = word_set("하 맺 체결하 나누 갖 가지 벌이 비교하 합치 바꾸 논의하 교환하 올리 치르")


def complete_lists(words: Sequence[Word], frames: list[Frame]) -> None:
    for frame in frames:
        _extend(words, frame, frame.subjects)
        if words[frame.predicate].kind == Kind.VERB:
            _extend(words, frame, frame.objects)
        if len(frame.subjects) > 1 and words[frame.predicate].lemma in _COLLECTIVE:
            frame.subjects = [Argument(frame.subjects[-1].head, frame.subjects[0].start)]
    # 펌프를 만들고 판다: a verb right after another takes its objects.
    for frame, following in pairwise(frames):
        verb = words[frame.predicate]
        joined = following.predicate == verb.last + 1 and words[verb.last].ending in ("고", "거나", "지")
        if joined and verb.kind == words[following.predicate].kind == Kind.VERB:
            shared = [a for a in following.objects if a.head < frame.predicate]
            if shared or words[verb.last].ending != "고":
                frame.objects = following.objects = max(frame.objects, shared, key=len)


def _extend(words: Sequence[Word], frame: Frame, filled: list[Argument]) -> None:
    """Add the items that stand just before a subject or an object."""
    while filled and words[filled[0].head].kind in (Kind.NOUN, Kind.COPULA):
        first = filled[0]
        first.start = _last_item_start(words, first)
        is_object = filled is frame.objects
        item = listed_before(words, first.start, is_object and words[frame.predicate].stem not in _TAKE_WITH)
        rivals = frame.subjects if is_object else frame.objects
        if item is None or item == frame.predicate or any(rival.head == item for rival in rivals):
            return
        frame.qualifiers = [qualifier for qualifier in frame.qualifiers if qualifier.head != item]
        filled.insert(0, Argument(item, compound_start(words, item)))


def _last_item_start(words: Sequence[Word], argument: Argument) -> int:
    """In "A, B" and "A와 B" the argument is B alone. In "A의 B와 C" or "A, B 등" the list is part of it."""
    head = argument.head
    is_plain = head > argument.start and words[head].tag != "NNB" and not words[head].quoted
    is_listed = is_plain and listed_before(words, head) == head - 1
    return head if is_listed and (words[head - 1].after or argument.start == head - 1) else argument.start


def listed_before(words: Sequence[Word], start: int, with_means_and: bool = False) -> int | None:
    """The last word of the item that "and", "or", "not only" or a comma joins to the phrase at `start`."""
    if start >= 2 and words[start - 1].tag == "VCN" and words[start - 2].marker.startswith("뿐"):
        return start - 2
    joined = start > 0 and words[start - 1].lemma in _CONJUNCTIONS
    item = start - 1 - joined
    if item < 0 or words[item].kind != Kind.NOUN or words[item].first != item:
        return None
    word = words[item]
    by_particle = word.particle_tag == "JC" or (with_means_and and word.marker in ("와", "과"))
    by_comma = word.after.endswith((",", "·")) and word.tag != "NNB"
    return item if by_particle or (not word.marker and (joined or by_comma)) else None
