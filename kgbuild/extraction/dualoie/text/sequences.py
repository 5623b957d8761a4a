"""Statements as the paper's tagged token sequences, and back."""

import math
from collections.abc import Iterable, Iterator, Sequence

from tokenizers import Tokenizer

from kgbuild.core.locating import locate
from kgbuild.core.statements import Phrase, Qualifier, Statement
from kgbuild.extraction.dualoie.reader import Settings

# The paper's tags, then those for qualifiers and status.
TAGS = (
    "sen",
    "subject",
    "predicate",
    "object",
    "marker",
    "value",
    "speaker",
    "condition",
    "negated",
    "uncertain",
)


class Sequences:
    """Tags open and close with the vocabulary's last tokens: T5's sentinels, which it knows as delimiters."""

    def __init__(self, tokenizer: Tokenizer, settings: Settings) -> None:
        self.tokenizer, self.settings = tokenizer, settings
        self.size = tokenizer.get_vocab_size()
        self.first_tag = self.size - 2 * len(TAGS)

    def _opening(self, tag: str) -> int:
        return self.first_tag + 2 * TAGS.index(tag)

    def field(self, tag: str, words: object = "") -> list[int]:
        opening = self._opening(tag)
        ids = self.tokenizer.encode(str(words or ""), add_special_tokens=False).ids
        return [opening, *(token for token in ids if token < self.first_tag), opening + 1]

    def prompt(self, statements: Iterable[Statement]) -> list[int]:
        if (tag := self.settings.prompt) == "none":
            return []
        return [token for statement in statements for token in self.field(tag, getattr(statement, tag))]

    def triplets(self, statements: Iterable[Statement]) -> list[int]:
        fields: list[tuple[str, object]] = []
        for s in statements:
            fields += [("subject", s.subject), ("predicate", s.predicate), ("object", s.object)]
            fields += [field for q in s.qualifiers for field in (("marker", q.marker), ("value", q.value))]
            fields += [(tag, getattr(s, tag)) for tag in ("speaker", "condition") if getattr(s, tag)]
            fields += [(tag, "") for tag in ("negated", "uncertain") if getattr(s, tag)]
        return [token for field in fields for token in self.field(*field)]

    def statements(
        self, text: str, ids: Sequence[int], scores: Sequence[float], ended: bool
    ) -> Iterator[Statement]:
        """If the sequence was cut off at its limit, its last statement may lack a flag, and is dropped."""
        starts = [i for i, token in enumerate(ids) if token == self._opening("subject")]
        for start, end in zip(starts, [*starts[1:], len(ids)] if ended else starts[1:], strict=False):
            if statement := self._statement(text, ids[start:end], math.exp(sum(scores[start:end]))):
                yield statement

    def _statement(self, text: str, ids: Sequence[int], probability: float) -> Statement | None:
        parts: dict[str, Phrase | None] = {}
        qualifiers, near = [], 0
        edges = [i for i, token in enumerate(ids) if self.first_tag <= token < self.size]
        for start, end in zip(edges, [*edges[1:], len(ids)], strict=True):
            number, closes = divmod(ids[start] - self.first_tag, 2)
            if not closes:
                words = self.tokenizer.decode(list(ids[start + 1 : end])).strip()
                phrase = Phrase(words, locate(words, text, self.settings.lang, near)) if words else None
                parts[TAGS[number]] = phrase
                near = phrase.spans[-1][1] if phrase and phrase.spans else near
                if phrase and TAGS[number] == "value":
                    qualifiers.append(Qualifier(parts.pop("marker", None), phrase))
        if not (predicate := parts.get("predicate")):
            return None
        return Statement(
            parts.get("subject"),
            predicate,
            parts.get("object"),
            tuple(dict.fromkeys(qualifiers)),
            negated="negated" in parts,
            uncertain="uncertain" in parts or bool(parts.get("condition")),
            speaker=parts.get("speaker"),
            condition=parts.get("condition"),
            confidence=probability,
        )
