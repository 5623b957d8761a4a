"""Tell a clause from a name by its words alone. In doubt it is a clause, since that only hides a name."""

import re
from collections.abc import Container

from kgbuild.core.words import word_set
from kgbuild.resolution.languages.en.lexicon import lemmas

_SHAPE = re.compile(
    r"^(?i:that|what(?:ever)?|whether|who(?:ever)?|why|how|when|where|if|to) \S+ .*\b[a-z]"
    r"|^(?:I|[Yy]ou|[Hh]e|[Ss]he|[Ii]t|[Ww]e|[Tt]hey|[Tt]here) [a-z]"
    r"|\S (?:that|which|who|whose|where|when|because|I|he|she|we|they) \S"
    r"|[a-z](?:n['’]t|['’](?:ll|re|ve|d))\b"
    r"|[，；。！？]|.{3}[吗嗎呢吧了]$"
    r"|[^的](?:[了着是被把]|已[经經]?|正在|[没沒]有|不[会會能再]|可以|[应應][该該]|必[须須])[^的]{2}"
    r"|^[我你他她它][们們]?[^的们們国國]{3,}$"
    r"|\S \S+(?:니다|[았었했였한된는]다|[어아에예해]요)$"
    r"|\S \S+(?:[는은던을] (?:것|점|사실)|[다라]는 \S+|[는은]지)$"
    r"|\w(?:(?<![마가노])을|[를는]|에서|에게) \S|[았었했였하되있없]던 \S"
    r"|\w[이가] \S*(?:[은인한된난온른린] \S|[기음함됨름]$)"
)
_DETERMINERS = word_set("the a an this these those his her its their our my your no some any every")
_BEFORE_NOUNS = _DETERMINERS | word_set(
    "of in on at by for with from to and or as into over near than "
    "most more less other many several two three"
)
_OBJECTS = _DETERMINERS | word_set("him them us me it")
_AUXILIARIES = word_set(
    "is are was were be been has have had do does did will would can could may might must shall should"
)
_CHINESE = re.compile("[一-鿿]")
_INSTITUTION = re.compile(
    r"(?:公司|中心|[大中小][学學]|[企]业|[组組][织織]|[会會局院所部厂廠奖獎法党黨团團馆館站区區])$"
)


def is_clause(name: str, predicates: Container[str]) -> bool:
    """`predicates` are the graph's own. They stand in for a list of verbs where spelling does not tell."""
    words = name.split()
    return (
        bool(_SHAPE.search(name))
        or any(
            _is_english_verb(*around, predicates)
            for around in zip(["", *words], words, [*words[1:], ""], strict=False)
        )
        or any(_has_chinese_verb(part, predicates) for part in name.split("的"))
    )


def _is_english_verb(before: str, word: str, after: str, predicates: Container[str]) -> bool:
    verbs = lemmas(word, "verb") if word.islower() and word not in _BEFORE_NOUNS else ()
    if not (verbs or word in _AUXILIARIES) or before.lower() in _DETERMINERS:
        return False
    if after in _OBJECTS or (before and word in _AUXILIARIES):
        return True
    if not _may_end_subject(before) or after == "of":
        return False
    if word in verbs and not before.endswith("s") and before != "people":
        return False  # "rose garden" and "price rise": the verb would not agree with its subject
    if word.endswith("ing"):
        return bool(after) and word in predicates
    if not (lemmas(word, "noun") or lemmas(word, "adj")):
        return True
    is_plural = word.endswith("s") and before.islower() and (not after or after in _BEFORE_NOUNS)
    return word in predicates and not is_plural  # "member states"


def _may_end_subject(word: str) -> bool:
    if not word or word.lower() in _BEFORE_NOUNS or word.endswith(("'s", "’s", ",")) or word[-1].isdigit():
        return False
    return (
        not word.islower() or bool(lemmas(word, "noun")) or not (lemmas(word, "adj") or lemmas(word, "adv"))
    )


def _has_chinese_verb(part: str, predicates: Container[str]) -> bool:
    """Between a subject and an object. At either end it is as likely a noun, as in 经济发展."""
    if _INSTITUTION.search(part):
        return False
    return any(_CHINESE.match(part, at) and part[at : at + 2] in predicates for at in range(2, len(part) - 3))
