"""Markdown, as it reads when rendered, without its code blocks."""

import re
from collections.abc import Iterator
from typing import Any

from kgbuild.documents import limits
from kgbuild.documents.document import Document
from kgbuild.documents.markup import blocks, drop_unseen, parsed
from kgbuild.documents.metadata import described
from kgbuild.documents.opening import Opened
from kgbuild.documents.wraps import OPEN_END, columns, first_word

SUFFIXES = (".md", ".markdown", ".mdx")

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n)*[\w-]+ ?[:=])([\s\S]{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_SETTING = re.compile(r"""(?m)^(\w+) ?[:=][ \t]*(["']?)(.*?)\2[ \t]*$""")
_NOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\](:?)")
# CommonMark leaves **粗体。**文字 as it is, since the mark stands between punctuation and a letter.
_UNPAIRED_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
_TASK = re.compile(r"^\[[ xX]\] |^\[![A-Z]+\]\s*")


def read(opened: Opened) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    text = Document.of(opened.name, opened.text(limits.MAX_MARKUP)).text
    limits.check_marks(opened.name, text, "\n*_[<>|`~")
    settings = {}
    if front := _FRONT_MATTER.match(text):
        settings = {key.lower(): value for key, _, value in _SETTING.findall(front[2])}
        text = text[front.end() :]
    # Notes indent their prose more often than their code, so only fences mark code.
    markdown = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    tokens = markdown.parse(_NOTE_MARK.sub(lambda mark: "\n" if mark[1] else "", text))
    for token in tokens:
        if token.children:
            _keep_deliberate_breaks(token)
    tree = parsed(markdown.renderer.render([t for t in tokens if t.type != "fence"], markdown.options, {}))
    for struck in tree.iter("s"):
        struck.tag = "del"
    drop_unseen(tree)
    paragraphs = (_UNPAIRED_BOLD.sub(r"\1", _TASK.sub("", block.text)) for block in blocks(tree))
    yield described(
        Document.of_paragraphs(opened.name, paragraphs),
        settings.get("title") or tree.xpath("string(//h1)"),
        settings.get("url") or settings.get("source"),
        settings.get("date"),
    )


def _keep_deliberate_breaks(paragraph: Any) -> None:
    """A line far shorter than the others, such as a heading without its #, was not wrapped."""
    lines = [line.strip() for line in paragraph.content.split("\n")]
    breaks = [child for child in paragraph.children if child.type in ("softbreak", "hardbreak")]
    width = min(max(map(columns, lines)), 80)
    for child, line, following in zip(breaks, lines, lines[1:], strict=False):
        word = first_word(following)
        is_short = columns(line) + columns(word) < 0.75 * width
        if (
            len(breaks) == len(lines) - 1
            and is_short
            and not word.islower()
            and not OPEN_END.search(line[-8:])
        ):
            child.type, child.content = "html_inline", "<br><br>"
