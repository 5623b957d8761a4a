"""Speed as ratios from one run: python benchmarks/speed.py FOLDER [LANGUAGE]...

FOLDER holds en.jsonl.gz, zh.jsonl.gz and ko.jsonl.gz, with a sentence in each line's `text`.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import torch

import kgbuild
from kgbuild.evaluation.labels import read_labels
from kgbuild.extraction.dualoie.spans.tokens import tokenize
from kgbuild.extraction.extractors import Extractors
from kgbuild.extraction.srdf.taggers.kiwi import loaded

SENTENCES = 4000
CALLS = 100


def seconds(work, *arguments, **options):
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


@torch.inference_mode()
def bare(lang, texts):
    """The limit: the encoder's float32 pass in sorted batches of 32, or Kiwi's tagging."""
    if lang == "ko":
        return list(loaded(os.getpid(), None).tokenize(texts))
    model = Extractors(device="cpu")[lang].model
    tokens = sorted((tokenize(model.tokenizer, text, lang) for text in texts), key=lambda each: len(each.ids))
    return [model.encode(tokens[start : start + 32]).shape for start in range(0, len(tokens), 32)]


def one_by_one(texts):
    return [kgbuild.extract(text, device="cpu") for text in texts]


def main(folder, languages, scratch):
    torch_import = seconds(python, "-c", "import torch")
    print(
        "| | bare, sentences/s | extractor | `ingest` | API, a sentence a call | start-up, in torch imports |"
    )
    print("|---|---|---|---|---|---|")
    for lang in languages:
        texts = [sentence.text for sentence in read_labels([folder / f"{lang}.jsonl.gz"], lang)[:SENTENCES]]
        large, small = scratch / "large.txt", scratch / "small.txt"
        large.write_text("\n\n".join(texts), encoding="utf-8")
        small.write_text(texts[0], encoding="utf-8")
        one_by_one(texts[:3])
        limit = seconds(bare, lang, texts)
        times = [
            seconds(Extractors(device="cpu")[lang].extract, texts),
            seconds(
                python, "-m", "kgbuild", "ingest", large, "--out", scratch / "graph.ttl", "--device", "cpu"
            ),
            seconds(one_by_one, texts[:CALLS]) * len(texts) / CALLS,
        ]
        start_up = seconds(python, "-m", "kgbuild", "extract", small, "--device", "cpu") / torch_import
        ratios = " | ".join(f"{limit / each:.2f}" for each in times)
        print(f"| {lang} | {len(texts) / limit:,.0f} | {ratios} | {start_up:.1f} |", flush=True)
    help_time = seconds(python, "-m", "kgbuild", "--help")
    print(f"\n`import torch` took {torch_import:.1f} s; `--help`, {help_time / torch_import:.2f} of that.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), sys.argv[2:] or ["en", "zh", "ko"], Path(scratch))
