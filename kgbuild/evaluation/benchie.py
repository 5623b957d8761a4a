"""BenchIE (Gashteovski et al., 2022): a triple is right only if it equals one wording of a fact."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kgbuild.core.statements import Statement
from kgbuild.evaluation.scores import Score

Triple = Sequence[str]


@dataclass(slots=True)
class Facts:
    sentence: str
    wordings: list[list[re.Pattern[str]]] = field(default_factory=list)
    """Per fact."""


def read_benchie(lines: Iterable[str]) -> list[Facts]:
    gold: list[Facts] = []
    for line in map(str.strip, lines):
        if line.startswith("sent_id:"):
            gold.append(Facts(line.split("\t", 1)[1]))
        elif re.match(r"\d+ ?-+> ?Cluster", line):
            gold[-1].wordings.append([])
        elif "-->" in line:
            escaped = "\t".join(re.escape("".join(part.split())) for part in line.split("-->"))
            optional = re.sub(r"\\\[([^\t]*?)\\\]", r"(?:\1)?", escaped)
            gold[-1].wordings[-1].append(re.compile(optional))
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
    right = wrong = 0
    for facts, triples in zip(gold, found, strict=True):
        matched = set()
        for triple in triples:
            spelled = "\t".join("".join(part.split()) for part in triple)
            fits = (
                i for i, wordings in enumerate(facts.wordings) if any(w.fullmatch(spelled) for w in wordings)
            )
            if (fact := next(fits, None)) is None:
                wrong += 1
            else:
                matched.add(fact)
        right += len(matched)
    return Score.of(right, right + wrong, right, sum(len(facts.wordings) for facts in gold))
