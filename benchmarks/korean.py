"""The Korean model card's table: python benchmarks/korean.py DEV KLUE_TEST KLUE_REVIEWS"""

import sys
from dataclasses import replace
from pathlib import Path

from kgbuild.evaluation.benchmarks import evaluate
from kgbuild.extraction.folders import SHIPPED
from kgbuild.extraction.srdf.extractor import SRDF
from kgbuild.extraction.srdf.model import Model
from kgbuild.extraction.srdf.rules import argument_label, attach_by_position, is_relation
from kgbuild.extraction.srdf.taggers import TAGGERS


class RulesAlone(SRDF):
    def frames(self, sentences):
        return [
            attach_by_position(
                words,
                [is_relation(word, i) for i, word in enumerate(words)],
                list(map(argument_label, words)),
            )
            for words in sentences
        ]


class WhatTreesShow(SRDF):
    """Without titles, aliases and unmarked qualifiers, few of which KLUE's links hold."""

    def extract(self, texts):
        return [
            [replace(s, qualifiers=[q for q in s.qualifiers if q.marker]) for s in found if s.predicate.spans]
            for found in super().extract(texts)
        ]


def f1(path, extractor):
    result = evaluate(path, lambda sentences: extractor.extract([sentence.text for sentence in sentences]))
    return f"{next(iter(result.figures.values())).f1:.1f}"


def main(paths):
    shipped = Model.load(SHIPPED / "ko")
    paper = replace(shipped, forests={name: shipped.forests[name] for name in ("argument", "relation")})
    print("| tagger | method | " + " | ".join(path.name for path in paths) + " |")
    print("|---" * (len(paths) + 2) + "|")
    for tagger in TAGGERS:
        methods = {
            "rules alone": RulesAlone(paper, tagger),
            "the paper's two trees": SRDF(paper, tagger),
            "shipped": SRDF(shipped, tagger),
        }
        if tagger == "kiwi":
            methods["shipped, less titles and unmarked qualifiers"] = WhatTreesShow(shipped, tagger)
        for method, extractor in methods.items():
            print(f"| {tagger} | {method} | " + " | ".join(f1(path, extractor) for path in paths) + " |")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
