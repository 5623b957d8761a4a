"""Score the extractors on a file, whose shape tells which benchmark it is."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from kgbuild.core.errors import KgbuildError
from kgbuild.core.locating import locate
from kgbuild.core.statements import LANGUAGES, Language, Phrase, Sentence, Statement
from kgbuild.evaluation import benchie, breakdown, carb
from kgbuild.evaluation.klue import checked_klue, klue_links
from kgbuild.evaluation.labels import read_labels, read_lines, read_records
from kgbuild.evaluation.scores import calibration_error, judge, score, triple_score
from kgbuild.sentences.language import languages

Extract = Callable[[Sequence[Sentence]], list[tuple[Statement, ...]]]
"""From sentences of one language to their statements. They hold their labels, if any."""


@dataclass(slots=True)
class Result:
    figures: dict[str, object]
    groups: dict[str, object] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)


def evaluate(path: Path, extract: Extract) -> Result:
    try:
        run = _benchmark(path)
    except (LookupError, ValueError, TypeError) as fault:
        raise KgbuildError(
            f"{path} is not a benchmark that kgbuild knows ({fault}). "
            "Give sentence records, or a gold file of CaRB, BenchIE or KLUE links."
        ) from None
    return run(extract)


def _benchmark(path: Path) -> Callable[[Extract], Result]:
    lines = [line for line in read_lines(path) if line.strip()]
    if lines[0].startswith("sent_id:"):
        return partial(_benchie, benchie.read_benchie(lines))
    if not lines[0].startswith("{"):
        return partial(_carb, carb.read_carb(lines))
    first = json.loads(lines[0])
    if "lang" not in first and any('"arguments"' in line for line in lines):
        return partial(_klue, list(read_records(path, checked_klue)))
    return partial(_labelled, read_labels([path], first.get("lang") or _language([first["text"]])))


def _klue(records: list[dict[str, Any]], extract: Extract) -> Result:
    found = extract([Sentence("ko", record["text"]) for record in records])
    return Result({"KLUE links": score(map(klue_links, records, found))})


def _language(sentences: Sequence[str]) -> Language:
    return max(LANGUAGES, key=languages(sentences[:100]).count)


def _labelled(sentences: Sequence[Sentence], extract: Extract) -> Result:
    found, korean = extract(sentences), sentences[0].lang == "ko"
    judged = judge(sentences, found)
    hedged = [ours for ours, label in judged if label and label.flags]
    plain = sum(not statement.flags for statement in hedged)
    figures = {
        "SRDF triples" if korean else "exact triples": triple_score(sentences, found),
        # Korean labels have the whole word where the extractor has its stem.
        **({} if korean else {"predicates": breakdown.predicate_score(sentences, found)}),
        "wrongly plain": f"{100 * plain / max(len(hedged), 1):.1f}% ({plain} of {len(hedged)})",
        "calibration error": f"{calibration_error(judged):.3f}",
    }
    groups: dict[str, object] = {
        name: triple_score([sentences[i] for i in own], [found[i] for i in own])
        for name, own in breakdown.groups(sentences)
    }
    return Result(figures, groups, list(breakdown.errors(sentences, found)))


def _carb(gold: dict[str, list[carb.Tuple]], extract: Extract) -> Result:
    lang = _language(list(gold))

    def statement(text: str, parts: carb.Tuple) -> Statement:
        predicate, subject, object_ = (
            Phrase(part, locate(part, text, lang, 0)) if part else None for part in (*parts, "", "")[:3]
        )
        assert predicate
        return Statement(subject, predicate, object_)

    sentences = [
        Sentence(lang, text, tuple(statement(text, each) for each in own if each[0]))
        for text, own in gold.items()
    ]
    found = extract(sentences)
    ours = {
        sentence.text: [(carb.carb_view(statement), statement.confidence or 0) for statement in own]
        for sentence, own in zip(sentences, found, strict=True)
    }
    figures: dict[str, object] = {
        name: f"{overall}, AUC {area:.1f}"
        for name, (overall, area) in zip(
            ("CaRB", "CaRB(1-1)"), carb.carb_scores(gold, ours, lang == "zh"), strict=True
        )
    }
    figures["predicates"] = breakdown.predicate_score(sentences, found)
    groups: dict[str, object] = {
        name: carb.carb_scores({sentences[i].text: gold[sentences[i].text] for i in own}, ours, lang == "zh")[
            0
        ][0]
        for name, own in breakdown.groups(sentences)
    }
    return Result(figures, groups, list(carb.carb_errors(gold, ours, lang == "zh")))


def _benchie(gold: list[benchie.Facts], extract: Extract) -> Result:
    lang = _language([facts.sentence for facts in gold])
    found = extract(
        [Sentence(lang, facts.sentence.replace(" ", "" if lang == "zh" else " ")) for facts in gold]
    )
    triples = [[triple for statement in own for triple in benchie.benchie_view(statement)] for own in found]
    return Result(
        {"BenchIE": benchie.benchie_score(gold, triples)}, errors=list(benchie.benchie_errors(gold, triples))
    )
