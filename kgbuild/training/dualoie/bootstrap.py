"""One round of the paper's loop for implicit attributes: train, propose, and wait for a person's verdicts."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing
from kgbuild.core.statements import Language, Sentence, Statement
from kgbuild.evaluation.labels import read_records, to_sentence
from kgbuild.extraction.dualoie.extractor import DualOIE
from kgbuild.training.dualoie.implicit import common_attributes, pseudo_implicit
from kgbuild.training.dualoie.plan import Plan
from kgbuild.training.dualoie.trainer import train_dualoie

_VERDICTS = {
    "yes": True,
    "y": True,
    "true": True,
    "no": False,
    "n": False,
    "false": False,
    "": None,
    "none": None,
}


@dataclass(frozen=True, slots=True)
class Data:
    labelled: Sequence[Sentence]
    unlabelled: Sequence[str]
    dev: Sequence[Sentence]
    attributes: Sequence[str]


def bootstrap_round(data: Data, plan: Plan, folder: Path, device: str, log: Callable[[str], None]) -> None:
    number = next(n for n in count(1) if not _candidates(folder, n).exists())
    judged = [pair for n in range(1, number) for pair in _verdicts(_candidates(folder, n), plan.lang)]
    # A sentence teaches all its statements, so its accepted candidates are joined.
    accepted: dict[str, dict[Statement, None]] = {}
    for sentence, verdict in judged:
        if verdict:
            accepted.setdefault(sentence.text, {}).update(dict.fromkeys(sentence.statements))
    pseudo = list(pseudo_implicit(data.labelled, set(data.attributes or common_attributes(data.labelled))))
    log(f"Round {number}: {len(pseudo):,} pseudo-implicit sentences, and {len(accepted):,} accepted ones.")
    learned = [Sentence(plan.lang, text, tuple(statements)) for text, statements in accepted.items()]
    model = folder / f"model-{number}"
    train_dualoie([*data.labelled, *pseudo, *learned], data.dev, plan, model, device, log)

    seen = {sentence.text for sentence, _ in judged} | {sentence.text for sentence in data.labelled}
    texts = [text for text in dict.fromkeys(data.unlabelled) if text not in seen]
    proposals = list(_proposals(texts, DualOIE.load(model, device).extract(texts), plan.lang))
    with replacing(_candidates(folder, number)) as file:
        file.writelines(json.dumps(record, ensure_ascii=False).encode() + b"\n" for record in proposals)
    log(
        f"{_candidates(folder, number)} has {len(proposals):,} candidates. "
        'Set their "accept" to "yes" or "no", and run this command again.'
    )


def _candidates(folder: Path, number: int) -> Path:
    return folder / f"candidates-{number}.jsonl"


def _proposals(
    texts: Sequence[str], found: Sequence[Sequence[Statement]], lang: Language
) -> Iterator[dict[str, object]]:
    """A record for each statement whose predicate the sentence lacks, with the explicit ones after it."""
    for text, statements in zip(texts, found, strict=True):
        explicit = tuple(statement for statement in statements if statement.predicate.spans)
        for candidate in (statement for statement in statements if not statement.predicate.spans):
            record = asdict(Sentence(lang, text, (candidate, *explicit)))
            yield {
                "accept": "",
                "candidate": str(candidate),
                **{key: record[key] for key in ("text", "lang", "statements")},
            }


def _verdicts(path: Path, lang: Language) -> list[tuple[Sentence, bool]]:
    """The candidates that were judged. The others may be proposed again."""

    def read(record: dict[str, object]) -> tuple[Sentence, bool | None]:
        if (verdict := str(record["accept"]).strip().lower()) not in _VERDICTS:
            raise ValueError(f'"accept" is {verdict!r}, not "yes" or "no"')
        return to_sentence(record, lang), _VERDICTS[verdict]

    records = list(read_records(path, read))
    judged = [(sentence, verdict) for sentence, verdict in records if verdict is not None]
    if records and not judged:
        raise KgbuildError(f'{path} has no verdict yet. Set "accept" to "yes" or "no" on some of its lines.')
    return judged
