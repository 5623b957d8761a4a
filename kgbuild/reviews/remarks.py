"""A statement as a remark on a shop or a subject, in the words of a label."""

import re
from dataclasses import dataclass

from kgbuild.core.statements import Qualifier, Statement
from kgbuild.reviews.stances import stance

_WRITER = re.compile(r"(?i:i|we|me|us|you)|[我咱你]们?|我們|本人|自己|나|저|내|제|우리|저희")
_POINTER = re.compile(
    r"(?i:it|they|he|she|this|that|these|those|here|there|(?:this |that )?place)"
    r"|[他她它][们們]?家?|[这這那](?:家|个|個|里|裡)?店?|此|店|店[里裡内內]"
    r"|여기|이곳|[이그]것|[이그]거|(?:그|그녀)들?|이들|이 ?(?:집|식당|가게|카페)"
)
_BRANCH = re.compile(r".*店[)）]?")
_OWNED = re.compile(
    r"^(?:(?i:the|an?|this|these|their|its|my|our|no) "
    r"|(?:[他她它][们們]?家|[这這][家里裡]店?) ?的?|여기 |이 ?집 )"
)
_DENYING = re.compile(
    r"(?i:n['’]t\b|\b(?:not|cannot|no|never|neither|nor|none|nothing|without|hardly|barely|fail\w*|refus\w*)\b)"
    r"|不(?![错錯少])|[没沒无無未]|[并並]非|否认|否認|拒[绝絕]"
)
_LINKING = re.compile(r"(?i)am|is|are|was|were")


@dataclass(frozen=True, slots=True)
class Remark:
    subject: str
    """Empty for the group itself."""
    predicate: str
    value: str
    negated: bool
    lang: str

    @property
    def label(self) -> str:
        if self.lang == "ko":
            space = "" if self.predicate == "이" else " "
            return f"{self.value}{space}{self.predicate}{'지 않' * self.negated}다".strip()
        return ("" if self.lang == "zh" else " ").join(filter(None, (self.predicate, self.value)))


def remark(statement: Statement, lang: str, group: str | None) -> tuple[str, Remark] | None:
    """The group, or else the subject, and what is said of it. None if that makes no label."""
    if statement.uncertain or statement.speaker:
        return None
    subject = statement.subject.text if statement.subject else ""
    predicate, value = statement.predicate.text, _value(statement, lang)
    # In "no dish was warm", only the subject has the negation. A Korean stem never has it.
    if statement.negated and lang != "ko" and not _DENYING.search(f"{predicate} {value}"):
        predicate = _denied(predicate, lang)
    negated = statement.negated and not (lang == "ko" and predicate == "아니")
    said, verdict = stance(predicate, lang), stance(value, lang)
    if group is None:
        if not subject or _WRITER.fullmatch(subject) or _POINTER.fullmatch(subject):
            return None
        return _bare(subject), Remark("", predicate, value, negated, lang)
    # "We ordered duck" tells of the visit and not of the shop, and so does "ordered duck".
    is_attribute = not subject and said.key == said.listed and verdict.listed
    if (not subject or _WRITER.fullmatch(subject)) and not (said.judges or is_attribute):
        return None
    return group, Remark(_within(subject, group), predicate, value, negated, lang)


def _value(statement: Statement, lang: str) -> str:
    """The object, with the qualifiers that are part of the opinion: "spoke politely", "분위기가 좋다"."""

    def words(qualifier: Qualifier) -> str:
        marker, value = str(qualifier.marker or ""), qualifier.value.text
        return {"ko": value + marker, "zh": marker + value}.get(lang, f"{marker} {value}".strip())

    kept = [
        words(each)
        for each in statement.qualifiers
        if not statement.object or stance(each.value.text, lang).judges or _DENYING.search(words(each))
    ]
    parts = [statement.object.text] if statement.object else []
    return ("" if lang == "zh" else " ").join(kept + parts if lang == "ko" else parts + kept)


def _denied(predicate: str, lang: str) -> str:
    if lang == "zh":
        return f"并非{predicate}"
    return f"{predicate} not" if _LINKING.fullmatch(predicate) else f"not {predicate}"


def _bare(subject: str) -> str:
    return _OWNED.sub("", subject) or subject


def _within(subject: str, shop: str) -> str:
    """Just the fries of "their fries" and "Orsa's fries", and nothing for the shop itself."""
    if _POINTER.fullmatch(subject):
        return ""
    subject = _bare(subject)
    if own := re.match(rf"(?i){re.escape(shop)}(?![a-z])(?:['’]s|家?的|家|의)?\s*", subject):
        subject = subject[own.end() :]
    return "" if _POINTER.fullmatch(subject) or _BRANCH.fullmatch(subject) else subject
