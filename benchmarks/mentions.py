"""Draw resolved pronouns and merged names for judging, and score the verdicts.

    kgbuild extract CORPUS > records.jsonl
    python benchmarks/mentions.py CORPUS records.jsonl          # the scores
    python benchmarks/mentions.py CORPUS records.jsonl --show   # what has no verdict yet, in context

Items come from the held-out half of the documents, and from the other half only where that has too few.
A verdict is a row of mentions.tsv: the item's key as --show prints it, a tab, and "right" or "wrong".
The key holds a hash of the chosen node, so a verdict never counts for another choice.
"""

import argparse
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.statements import LANGUAGES, Sentence
from kgbuild.documents.document import Document
from kgbuild.evaluation.labels import read_records, to_sentence
from kgbuild.resolution.facts import Scope
from kgbuild.resolution.resolver import settled_passages
from kgbuild.resolution.things.aliases import NO_ALIASES
from kgbuild.resolution.things.mentions import PERSON, Form
from kgbuild.resolution.things.passages import NOUNS, Entity

VERDICTS = Path(__file__).with_suffix(".tsv")
SAMPLE = 50
CONTEXT = 450


class Item(NamedTuple):
    lang: str
    kind: str
    document: Document
    start: int
    end: int
    node: str | None
    words: str
    """They may skip part of the span."""

    @property
    def key(self) -> str:
        return f"{self.document.name}\t{self.start}\t{self.end}\t{digest(self.node or '')[:6]}"

    def __str__(self) -> str:
        text, reach = self.document.text, CONTEXT if self.lang == "en" else CONTEXT // 2
        before, after = text[max(self.start - reach, 0) : self.start], text[self.end : self.end + reach // 4]
        return f"{self.key}\n  " + " ".join(f"{before}[[{self.words} => {self.node}]]{after}".split())


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def is_held_out(document: str) -> bool:
    return int(digest(document)[:2], 16) % 2 == 1


def items(document: Document, sentences: list[Sentence]) -> Iterator[Item]:
    """Every pronoun and dropped subject, and the first use of each wording that went to another name."""
    merges = set()

    def item(sentence: Sentence, kind: str, span: tuple[int, int], entity: Entity | None, words: str) -> Item:
        node = entity.name if entity and entity.scope is not Scope.SENTENCE else None
        return Item(
            sentence.lang, kind, document, sentence.start + span[0], sentence.start + span[1], node, words
        )

    for passage in settled_passages(document, sentences, NO_ALIASES):
        for each in passage.occurrences:
            mention, span = each.mention, (each.start, each.end)
            if not (each.drafts or each.speaks) or mention.owner:
                continue
            if mention.form not in NOUNS:
                kind = "vague" if mention.form is Form.VAGUE else "pronoun"
                yield item(passage.sentence, kind, span, each.entity, each.words)
                continue
            titled = mention.kind == PERSON and mention.written not in ("", mention.name)
            merge = (mention.written or mention.name, each.entity.name)
            if (titled or mention.name != each.entity.name) and merge not in merges:
                merges.add(merge)
                yield item(passage.sentence, "merge", span, each.entity, each.words)
        for draft in passage.drafts:
            if not draft.subject and (spans := draft.statement.predicate.spans):
                yield item(
                    passage.sentence,
                    "dropped",
                    spans[0],
                    draft.dropped_subject,
                    draft.statement.predicate.text,
                )


def all_items(corpus: Path, records: Path) -> list[Item]:
    def placed(record: dict) -> Sentence:
        return replace(to_sentence(record, "en"), document=record["document"], start=record["start"])

    documents = defaultdict(list)
    for sentence in read_records(records, placed):
        documents[sentence.document].append(sentence)
    found = {
        item.key: item
        for name, sentences in documents.items()
        for item in items(Document.of(name, (corpus / name).read_text("utf-8")), sentences)
    }
    return list(found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("records", type=Path)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--seed", default="3")
    options = parser.parse_args()
    rows = (row for row in VERDICTS.read_text("utf-8").splitlines() if not row.startswith("#"))
    verdicts = dict(row.rsplit("\t", 1) for row in rows)
    found = all_items(options.corpus, options.records)
    found.sort(key=lambda item: (not is_held_out(item.document.name), digest(options.seed + item.key)))
    for lang in LANGUAGES:
        own = [item for item in found if item.lang == lang]
        for title, kinds in (("pronouns", ("pronoun", "dropped")), ("merges", ("merge",))):
            sample = [item for item in own if item.kind in kinds and item.node][:SAMPLE]
            for half, held_out in (("held out", True), ("topped up", False)):
                part = [item for item in sample if is_held_out(item.document.name) == held_out]
                if judged := Counter(verdicts.get(item.key, "not judged") for item in part):
                    print(f"{lang} {title}, {half}: {dict(sorted(judged.items()))}")
            for item in sample if options.show else ():
                if item.key not in verdicts:
                    print(item)
        for kind in ("pronoun", "vague", "dropped"):
            nodes = [item.node for item in own if item.kind == kind]
            print(f"{lang} {kind}: {sum(map(bool, nodes))} of {len(nodes)} resolved")


if __name__ == "__main__":
    main()
