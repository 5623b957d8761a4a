"""Every speed target, as ratios from one run. docs/speed.md has the method."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import click
import torch
from loky import cpu_count

import kgbuild
from kgbuild.core.statements import LANGUAGES, Sentence
from kgbuild.documents.document import Document
from kgbuild.evaluation.labels import read_labels
from kgbuild.evaluation.scores import triple_score
from kgbuild.extraction.dualoie.extractor import DualOIE
from kgbuild.extraction.dualoie.spans.tokens import tokenize
from kgbuild.extraction.dualoie.storage import load_model
from kgbuild.extraction.extractors import Extractors
from kgbuild.extraction.folders import SHIPPED
from kgbuild.extraction.srdf.taggers.kiwi import loaded
from kgbuild.pipeline.workers import CPU_BATCH
from kgbuild.rdf.formats import GraphFile
from kgbuild.rdf.triples import Layout, quads
from kgbuild.resolution.resolver import resolve

SENTENCES_A_FILE = 50
STARTS = 5
# The slower the system, the smaller its share of the sentences.
API_SHARE, PEER_SHARE, TEXT_DECODER_SHARE = 20, 25, 100

PEER = """
import json, sys, time
from triplet_extract import OpenIEExtractor
texts, extractor = json.load(sys.stdin), OpenIEExtractor()
extractor.extract_batch(["Norvik makes pumps."], progress=False)
began = time.perf_counter()
assert any(extractor.extract_batch(texts, progress=False))
print(len(texts) / (time.perf_counter() - began))
"""


def timed(work, *arguments):
    began = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - began, result


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def command(*arguments):
    python("-m", "kgbuild", *arguments)


def cut(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]


@torch.inference_mode()
def bare_seconds(lang, texts):
    """The encoder's float32 pass in sorted batches of 32, less tokenizing; or Kiwi's tagging. All cores."""
    if lang == "ko":
        kiwi = loaded(os.getpid(), cpu_count())
        kiwi.tokenize("")
        return timed(lambda: list(kiwi.tokenize(texts)))[0]
    torch.set_num_threads(cpu_count())
    model = load_model(SHIPPED / lang)
    tokens = sorted((tokenize(model.tokenizer.encode(t), t, lang) for t in texts), key=lambda t: len(t.ids))
    batches = [([t.ids for t in batch], [t.shapes for t in batch]) for batch in cut(tokens, 32)]
    model.encode_tokens(*batches[0])
    return sum(timed(model.encode_tokens, *batch)[0] for batch in batches)


def on_one_core(lang, texts, *models):
    """Sentences a second, once loaded, and their statements."""
    extractor = Extractors(models, "cpu", threads=1)[lang]
    extractor.extract(texts[:1])
    seconds, found = timed(lambda: [own for part in cut(texts, CPU_BATCH) for own in extractor.extract(part)])
    return len(texts) / seconds, found


def api_seconds(lang, texts):
    kgbuild.extract(texts[0], lang=lang, device="cpu")
    return statistics.mean(timed(lambda t: kgbuild.extract(t, lang=lang, device="cpu"), t)[0] for t in texts)


def rdf_seconds(lang, files, found, out):
    """From resolved statements to a Turtle file."""
    found, resolved = iter(found), []
    for name, texts in files.items():
        sentences, start = [], 0
        for text, statements in zip(texts, islice(found, len(texts)), strict=True):
            sentences.append(Sentence(lang, text, statements, name, start))
            start += len(text) + 2
        resolved.append(resolve(Document.of(name, "\n\n".join(texts)), sentences))
    return timed(GraphFile.at(out).write, quads(resolved, Layout()))[0]


def throughput(lang, texts, folder):
    """Print a language's rows, and return its sentences a second on one core."""
    files = {f"{number}.txt": part for number, part in enumerate(cut(texts, SENTENCES_A_FILE))}
    folder.mkdir()
    for name, part in files.items():
        (folder / name).write_text("\n\n".join(part), encoding="utf-8")
    out = folder.with_suffix(".ttl")
    bare, (rate, found) = bare_seconds(lang, texts), on_one_core(lang, texts)
    whole, _ = timed(command, "ingest", folder, "--out", out, "--no-cache", "--device", "cpu")
    rates = f"{len(texts) / whole:,.0f} against {len(texts) / bare:,.0f} sentences/s"
    row(
        f"{lang}: `ingest`, over the bare pass",
        f"{bare / whole:.2f}",
        rates,
        "" if lang == "ko" else "≥ 1.25",
    )
    rdf = rdf_seconds(lang, files, found, out)
    row(f"{lang}: writing RDF, of `ingest`", f"{rdf / whole:.1%}", f"{rdf:.1f} of {whole:.1f} s", "≤ 10%")
    call = api_seconds(lang, texts[::API_SHARE])
    rates = f"{1 / call:,.0f} against {rate:,.0f} sentences/s"
    row(f"{lang}: API at a sentence a call, over batches on one core", f"{1 / call / rate:.2f}", rates)
    return rate


def accuracy(lang, dev):
    texts = [sentence.text for sentence in dev]
    exact, fast = (
        triple_score(dev, extractor.extract(texts)).f1
        for extractor in (DualOIE(load_model(SHIPPED / lang)), Extractors(device="cpu")[lang])
    )
    row(f"{lang}: dev F1 lost to int8", f"{exact - fast:.2f}", f"{fast:.2f} against {exact:.2f}", "≤ 0.5")


def against(name, ours, theirs, target):
    rates = f"{ours:,.0f} against {theirs:.1f} sentences/s"
    row(f"en: over {name}, on one core", f"{ours / theirs:.0f}", rates, f"≥ {target}")


def peer_rate(interpreter, texts):
    one_core = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return float(
        subprocess.check_output([interpreter, "-c", PEER], input=json.dumps(texts).encode(), env=one_core)
    )


def start_up(first_sentences, scratch):
    runs = {}
    for lang, text in first_sentences.items():
        (file := scratch / f"{lang}.txt").write_text(text, encoding="utf-8")
        runs[f"{lang}: one-sentence `extract`"] = "≤ 1.3", ["extract", file, "--device", "cpu"]
    command("ingest", file, "--out", scratch / "small.ttl", "--device", "cpu")
    runs["`--help`"] = "≤ 0.26", ["--help"]
    runs["`query` on a small file"] = "≤ 0.26", ["query", scratch / "small.ttl", "SELECT * { ?s ?p ?o }"]
    unit = statistics.median(timed(python, "-c", "import torch")[0] for _ in range(STARTS))
    for name, (target, arguments) in runs.items():
        seconds = statistics.median(timed(command, *arguments)[0] for _ in range(STARTS))
        row(
            f"{name}, over `import torch`",
            f"{seconds / unit:.2f}",
            f"{seconds:.2f} against {unit:.2f} s",
            target,
        )


def row(what, measured, detail, target=""):
    print(f"| {what} | {measured} | {target} | {detail} |", flush=True)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--text-model", type=click.Path(exists=True), help="A trained model with text decoders.")
@click.option("--peer-python", type=click.Path(exists=True), help="A Python that has triplet-extract.")
@click.option("--sentences", default=4000, type=click.IntRange(1), help="How many a language.")
def main(data, text_model, peer_python, sentences):
    """DATA holds sentence records: unlabelled/LANG.jsonl.gz, and statements/LANG.dev.jsonl.gz."""
    texts = {
        lang: [each.text for each in read_labels([data / f"unlabelled/{lang}.jsonl.gz"], lang)[:sentences]]
        for lang in LANGUAGES
    }
    print("| what | measured | target | from |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        rates = {lang: throughput(lang, texts[lang], Path(scratch, lang)) for lang in LANGUAGES}
        start_up({lang: own[0] for lang, own in texts.items()}, Path(scratch))
    for lang in ("en", "zh"):
        accuracy(lang, read_labels([data / f"statements/{lang}.dev.jsonl.gz"], lang)[:sentences])
    if peer_python:
        against("triplet-extract", rates["en"], peer_rate(peer_python, texts["en"][::PEER_SHARE]), 10)
    if text_model:
        theirs, _ = on_one_core("en", texts["en"][::TEXT_DECODER_SHARE], text_model)
        against("text decoders", rates["en"], theirs, 30)


if __name__ == "__main__":
    main()
