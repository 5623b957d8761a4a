"""How many sentences of some text files come back whole after a browser has printed them to PDF.

python benchmarks/formats.py FOLDER... [--show]
"""

import html
import re
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

from kgbuild import Report
from kgbuild.documents.finding import find_sources
from kgbuild.documents.reading import read_documents
from kgbuild.documents.wraps import UNSPACED
from kgbuild.sentences.boundaries import sentence_spans

LAYOUTS = {
    "one column": "div { font: 11pt/1.4 serif }",
    "two columns, justified": "div { font: 10pt/1.2 serif; columns: 2; text-align: justify } "
    "p { margin: 0; text-indent: 1em }",
    "three columns, ragged": "div { font: 9pt/1.3 sans-serif; columns: 3 } h2 { font-size: 9pt }",
}
MARGINS = {
    "display_header_footer": True,
    "header_template": "<div style='font-size: 10px; margin: auto'>Annual report of the north</div>",
    "footer_template": "<div style='font-size: 10px; margin: auto'>Page <span class=pageNumber></span></div>",
    "margin": dict.fromkeys(("top", "bottom", "left", "right"), "2cm"),
}
DOCUMENTS = 24


def sentences(text):
    found = (" ".join(text[start:end].split()) for start, end in sentence_spans(text))
    return Counter(re.sub(f"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])", "", sentence) for sentence in found)


def read(path):
    documents = list(read_documents(find_sources([path], report := Report()), report))
    if report.failures:
        sys.exit(report.failures[0])
    return documents


def main(folders, show):
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for folder in folders:
            documents = read(folder)
            texts = [document.text for document in documents[:: max(len(documents) // DOCUMENTS, 1)]]
            expected = sentences("\n\n".join(line for text in texts for line in text.splitlines()))
            body = "".join(
                f"<h2>Part {n}</h2>" + "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines())
                for n, text in enumerate(texts, 1)
            )
            for layout, style in LAYOUTS.items():
                page.set_content(f"<style>{style}</style><div>{body}</div>")
                page.pdf(path=(path := Path(scratch, "printed.pdf")), **MARGINS)
                began = time.process_time()
                (document,) = read(path)
                rate = len(document.page_starts) / (time.process_time() - began)
                found = sentences(document.text)
                same = (expected & found).total() / expected.total()
                unspaced = [
                    Counter(s.replace(" ", "") for s in each.elements()) for each in (expected, found)
                ]
                but_for_spaces = (unspaced[0] & unspaced[1]).total() / expected.total()
                print(
                    f"{Path(folder).name}, {layout}: {same:.1%} of {expected.total()} sentences, "
                    f"{but_for_spaces:.1%} but for spaces, {rate:.0f} pages a CPU second"
                )
                for sentence in found - expected if show else ():
                    print("   ", sentence)


if __name__ == "__main__":
    main([argument for argument in sys.argv[1:] if argument != "--show"], "--show" in sys.argv)
