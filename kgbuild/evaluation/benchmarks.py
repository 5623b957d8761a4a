"""Score the extractors on a file, whose shape tells which benchmark it is."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import LANGUAGES, Language, Sentence, Statement
from kgbuild.evaluation.benchie import benchie_score, benchie_view, read_benchie
from kgbuild.evaluation.carb import carb_scores, carb_view, read_carb
from kgbuild.evaluation.klue import klue_links
from kgbuild.evaluation.labels import read_labels, read_lines
from kgbuild.evaluation.scores import calibration_error, judge, score, triple_score
from kgbuild.sentences.language import languages

Extract = Callable[[str, Sequence[str]], list[tuple[Statement, ...]]]
"""From a language and sentences to their statements."""
Figures = Iterator[tuple[str, str]]


def evaluate(path: Path, extract: Extract) -> list[tuple[str, str]]:
    """Each measure's name and figure."""
    lines = [line for line in read_lines(path) if line.strip()]
    try:
        if lines[0].startswith("sent_id:"):
            return list(_benchie(lines, extract))
        if not lines[0].startswith("{"):
            return list(_carb(lines, extract))
        records = [json.loads(line) for line in lines]
        if any("arguments" in statement for record in records for statement in record.get("statements", ())):
            found = extract("ko", [record["text"] for record in records])
            return [("KLUE links", str(score(map(klue_links, records, found))))]
        lang = records[0].get("lang") or _language([record["text"] for record in records])
    except (LookupError, ValueError, TypeError, AttributeError) as fault:
        raise KgbuildError(
            f"{path} is not a benchmark that kgbuild knows ({fault}). "
            "Give sentence records, or a gold file of CaRB, BenchIE or KLUE links."
        ) from None
    return list(_labelled(read_labels([path], lang), extract))


def _language(sentences: Sequence[str]) -> Language:
    return max(LANGUAGES, key=languages(sentences[:100]).count)


def _labelled(sentences: Sequence[Sentence], extract: Extract) -> Figures:
    lang = sentences[0].lang
    found = extract(lang, [sentence.text for sentence in sentences])
    yield "SRDF triples" if lang == "ko" else "exact triples", str(triple_score(sentences, found))
    judged = judge(sentences, found)
    hedged = [ours for ours, label in judged if label and label.flags]
    plain = sum(not statement.flags for statement in hedged)
    yield "wrongly plain", f"{100 * plain / max(len(hedged), 1):.1f}% ({plain} of {len(hedged)})"
    yield "calibration error", f"{calibration_error(judged):.3f}"


def _carb(lines: list[str], extract: Extract) -> Figures:
    gold = read_carb(lines)
    lang = _language(list(gold))
    found = extract(lang, list(gold))
    tuples = {s: [carb_view(statement) for statement in own] for s, own in zip(gold, found, strict=True)}
    yield from zip(("CaRB", "CaRB(1-1)"), map(str, carb_scores(gold, tuples, lang == "zh")), strict=True)


def _benchie(lines: list[str], extract: Extract) -> Figures:
    gold = read_benchie(lines)
    lang = _language([facts.sentence for facts in gold])
    found = extract(lang, [facts.sentence.replace(" ", "" if lang == "zh" else " ") for facts in gold])
    triples = [[triple for statement in own for triple in benchie_view(statement)] for own in found]
    yield "BenchIE", str(benchie_score(gold, triples))
