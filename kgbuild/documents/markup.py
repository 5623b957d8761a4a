"""The paragraphs of an HTML tree, as a browser lays them out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kgbuild.core.words import word_set
from kgbuild.documents.wraps import unwrapped

_BLOCKS = word_set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul"
)
_UNSEEN = word_set(
    "head title script style noscript template svg iframe object video audio canvas select textarea button "
    "rt rp del annotation"
)
_HIDDEN = re.compile(r"(?i)display:\s*none|visibility:\s*hidden")
_NOTE_MARK = re.compile(r"\[[^\]]{1,20}\]|[\d*†‡,–-]{1,8}")


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    element: Any
    linked: int
    """How many of its characters are in links."""


def parsed(text: str) -> Any:
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # libxml2 drops what follows </html>. Browsers show it.
    text = re.sub(r"(?i)</(?:body|html)\s*>", "", text)
    tree = etree.fromstring(text.encode(errors="replace") + b"<br>", parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise ValueError(fatal[0].message.split(",")[0])
    return tree


def drop_unseen(tree: Any) -> None:
    for element in [element for element in tree.iterdescendants() if _is_unseen(element)]:
        element.clear(keep_tail=True)  # removing it would copy the text before it, again and again
        element.tag = "span"


def _is_unseen(element: Any) -> bool:
    if element.tag == "sup":  # a note's mark would become part of the word before it
        mark = element.text_content().strip()
        is_link = element.find(".//a") is not None or element.getparent().tag == "a"
        return bool(_NOTE_MARK.fullmatch(mark)) and (is_link or mark.startswith("["))
    # Some pages hide the whole body until a script has run.
    is_hidden = element.get("hidden") in ("", "hidden") or _HIDDEN.search(element.get("style", ""))
    return element.tag in _UNSEEN or (bool(is_hidden) and element.tag != "body")


def blocks(tree: Any) -> Iterator[Block]:
    from lxml import etree

    owners = [tree]
    pieces: list[str] = []
    linked = links = preformatted = 0
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        starts = event == "start"
        if element.tag in _BLOCKS or element is tree:
            if text := "".join(pieces).strip():
                lines = text.split("\n") if preformatted else map(unwrapped, text.split("\0"))
                yield Block("\n".join(lines).replace("\0", "\n"), owners[-1], linked)
            pieces, linked = [], 0
            owners.append(element) if starts else owners.pop()
        links += (element.tag == "a" and "href" in element.attrib) * (1 if starts else -1)
        preformatted += (element.tag == "pre") * (1 if starts else -1)
        if element.tag == "br" and starts:
            pieces.append("\0")
        if text := element.text if starts else element.tail:
            pieces.append(text)
            linked += len(text.strip()) if links else 0
