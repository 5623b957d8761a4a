"""BenchIE (Gashteovski et al., 2022): a triple is right only if it equals one wording of a fact."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from kgbuild.core.statements import Statement
from kgbuild.evaluation.scores import Score

Triple = Sequence[str]


@dataclass(slots=True)
class Facts:
    sentence: str
    wordings: list[dict[str, re.Pattern[str]]] = field(default_factory=list)
    """Per fact: each wording as written, and its pattern."""

    def match(self, triple: Triple) -> int | None:
        spelled = "\t".join("".join(part.split()) for part in triple)
        fits = (i for i, own in enumerate(self.wordings) if any(w.fullmatch(spelled) for w in own.values()))
        return next(fits, None)


def read_benchie(lines: Iterable[str]) -> list[Facts]:
    gold: list[Facts] = []
    for line in map(str.strip, lines):
        if line.startswith("sent_id:"):
            gold.append(Facts(line.split("\t", 1)[1]))
        elif re.match(r"\d+ ?-+> ?Cluster", line):
            gold[-1].wordings.append({})
        elif "-->" in line:
            escaped = "\t".join(re.escape("".join(part.split())) for part in line.split("-->"))
            optional = re.sub(r"\\\[([^\t]*?)\\\]", r"(?:\1)?", escaped)
            gold[-1].wordings[-1][line] = re.compile(optional)
    return gold


def benchie_view(statement: Statement) -> list[Triple]:
    subject, predicate, object_ = (
        str(part or "") for part in (statement.subject, statement.predicate, statement.object)
    )
    qualified = [
        (subject, f"{predicate} {object_} {q.marker or ''}", q.value.text) for q in statement.qualifiers
    ]
    return [triple for triple in [(subject, predicate, object_), *qualified] if all(triple)]


def benchie_score(gold: Sequence[Facts], found: Sequence[Sequence[Triple]]) -> Score:
    matched = [
        [facts.match(triple) for triple in triples] for facts, triples in zip(gold, found, strict=True)
    ]
    right, wrong = sum(len(set(own) - {None}) for own in matched), sum(own.count(None) for own in matched)
    return Score.of(right, right + wrong, right, sum(len(facts.wordings) for facts in gold))


def benchie_errors(gold: Sequence[Facts], found: Sequence[Sequence[Triple]]) -> Iterator[str]:
    for facts, triples in zip(gold, found, strict=True):
        matched = [facts.match(triple) for triple in triples]
        lines = [
            f"  wrong   {' | '.join(triple)}"
            for triple, fact in zip(triples, matched, strict=True)
            if fact is None
        ]
        lines += [
            f"  missed  {next(iter(own), '')}"
            for fact, own in enumerate(facts.wordings)
            if fact not in matched
        ]
        if lines:
            yield from (facts.sentence, *lines)
