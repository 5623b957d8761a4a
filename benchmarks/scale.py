"""How `kgbuild ingest` grows from 20,000 to 200,000 sentences: time, and the memory of each process.

python benchmarks/scale.py SENTENCES.jsonl.gz
"""

import gzip
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click
import psutil

NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,}")
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def different_sentences(path, count):
    """Each later round has made-up names, so the cache does not help and the table of names grows."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        texts = [json.loads(line)["text"] for line in file]
    chance, sentences = random.Random(0), dict.fromkeys(texts)
    while len(sentences) < count:
        made_up = "".join(chance.choices(SYLLABLES, k=3)).title()
        sentences[NAME.sub(made_up, chance.choice(texts), count=1)] = None
    return chance.sample(list(sentences), count)


def write_corpus(folder, sentences, size):
    folder.mkdir()
    for start in range(0, len(sentences), size):
        (folder / f"{start:07}.txt").write_text(
            "\n\n".join(sentences[start : start + size]), encoding="utf-8"
        )
    return folder


def measure(label, corpus, out):
    began, peaks = time.monotonic(), {}
    command = [sys.executable, "-m", "kgbuild", "ingest", corpus, "--out", out]
    main = psutil.Popen(command, stderr=subprocess.DEVNULL)
    while main.poll() is None:
        with suppress(psutil.Error):
            for process in (main, *main.children()):
                peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss)
        time.sleep(0.1)
    assert main.returncode == 0
    seconds, own = time.monotonic() - began, peaks.pop(main.pid)
    worker = max(peaks.values(), default=0)
    print(
        f"{label:32} {seconds:7.1f} s   main {own / 1e6:5.0f} MB   worker {worker / 1e6:5.0f} MB", flush=True
    )
    return seconds


@click.command()
@click.argument("source", type=Path)
@click.option("--small", default=20_000, help="Sentences; the large corpus has ten times as many.")
def main(source, small):
    sentences, times = different_sentences(source, 10 * small), {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for count in (small, 10 * small):
            files, out = write_corpus(folder / f"{count}", sentences[:count], 25), folder / f"{count}.ttl"
            one = write_corpus(folder / f"{count}-one", sentences[:count], count)
            # Only the first run of each size extracts; the others measure all that lies around the model.
            for label, corpus in (("files", files), ("files, cached", files), ("one file, cached", one)):
                times[label, count] = measure(f"{count:,} sentences, {label}", corpus, out)
    for label in dict.fromkeys(label for label, _ in times):
        print(f"Ten times the sentences, {label}: {times[label, 10 * small] / times[label, small]:.1f} times")


if __name__ == "__main__":
    main()
