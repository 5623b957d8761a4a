"""A web page's main text, with no menus or scripts."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from kgbuild.core.words import word_set
from kgbuild.documents import limits
from kgbuild.documents.document import Document, normalize
from kgbuild.documents.markup import Block, blocks, drop_unseen, parsed
from kgbuild.documents.metadata import described
from kgbuild.documents.opening import Opened

SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")

_TITLE = ("//meta[@property='og:title']/@content", "(//title[not(ancestor::svg)])[1]/text()", "string(//h1)")
_URL = ("//link[@rel='canonical']/@href", "//meta[@property='og:url']/@content")
_DATE = ("//*[@itemprop='datePublished']/@*[name()='content' or name()='datetime']", "(//time/@datetime)[1]")
_DATE_NAME = re.compile(
    r"(?i)(?:\w+[:.])*(?:published_time|date|created|issued|pub(?:lish|lication)?[-_]?date|date[-_]?published"
    r"|citation_(?:publication_)?date)"
)
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")

_FURNITURE_ROLES = ("navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu")
_FURNITURE = re.compile(
    r"(?i)(?:^|\s)(?:(?:site|page|main|top|global|mw)[-_])?(?:nav|navbar|navbox|navigation|menu|sidebar|footer"
    r"|breadcrumbs?|comments|ads?|advert\w*|share|related|newsletter|editsection|headerlink|gnb|lnb"
    r"|(?:cookies?|consent|gdpr)(?:[-_]?(?:banner|bar|notice|consent))?)(?=\s|$)"
)
_WITHIN_TEXT = word_set("li ul ol dl tr tbody thead table header blockquote")
# trafilatura needs some text to go by, and its time grows faster than a very long page.
_JUDGED = range(500, 200_000)
_MOST_JUDGED_TAGS = 30_000


def read(opened: Opened) -> Iterator[Document]:
    text = opened.text(limits.MAX_MARKUP)
    limits.check_marks(opened.name, text, "<")
    tree = parsed(text)
    title = _first(tree, _TITLE)
    url = _first(tree, _URL) or next(iter(_SAVED_FROM.findall(text, 0, 1000)), None)
    metas = (
        meta
        for meta in tree.iter("meta")
        if _DATE_NAME.fullmatch(meta.get("property") or meta.get("name", ""))
    )
    day = next((meta.get("content") for meta in metas), None) or next(
        iter(_LINKED_DATA_DATE.findall(text)), None
    )
    drop_unseen(tree)
    _drop_furniture(tree)
    document = Document.of_paragraphs(opened.name, (block.text for block in _main(tree)))
    yield described(document, title, url, day or _first(tree, _DATE))


def _first(tree: Any, paths: tuple[str, ...]) -> str | None:
    return next(filter(None, (tree.xpath(f"normalize-space({path})") for path in paths)), None)


def _drop_furniture(tree: Any) -> None:
    """What the page itself marks as not its content."""
    content = {parent for main in tree.iter("main", "body") for parent in (main, *main.iterancestors())}
    size = len("".join(tree.text_content().split()))
    for element in [element for element in tree.iterdescendants() if element not in content]:
        if element.tag == "header":
            is_furniture = element.xpath("not(ancestor::article | ancestor::main | ancestor::section)")
        elif element.tag in ("nav", "aside", "footer", "dialog") or element.get("role") in _FURNITURE_ROLES:
            is_furniture = "footnote" not in element.get("class", "")
        else:
            is_named = _FURNITURE.search(f"{element.get('class', '')} {element.get('id', '')}")
            is_furniture = is_named and len("".join(element.text_content().split())) < 0.8 * size
        if is_furniture:
            element.clear(keep_tail=True)


def _main(tree: Any) -> list[Block]:
    """trafilatura chooses the blocks. Their text is the page's own, since it may merge or respace them."""
    found = [block for block in blocks(tree) if not _is_links(block)]
    if sum(len(block.text) for block in found) not in _JUDGED or tree.xpath("count(//*)") > _MOST_JUDGED_TAGS:
        return found
    with warnings.catch_warnings(action="ignore"):  # it warns that it could not download through SOCKS
        from trafilatura import bare_extraction

    extracted = bare_extraction(tree, include_comments=False, favor_recall=True, fast=True)
    main = _letters("".join(extracted.body.itertext())) if extracted else ""  # type: ignore[union-attr]
    chosen = [
        n for n, block in enumerate(found) if len(letters := _letters(block.text)) > 15 and letters in main
    ]
    if not chosen:
        return found
    # It also passes over headings, captions, notes and short items. They stay if they stand among its choice.
    containers = {_container(found[n].element) for n in chosen}
    marked = {inner for main in tree.xpath("//main | //*[@role='main']") for inner in main.iter("p", "li")}
    return [
        block
        for n, block in enumerate(found)
        if chosen[0] <= n <= chosen[-1]
        or block.element in marked
        or block.element.tag == "h1"
        or (block.element.tag != "div" and _container(block.element) in containers)
    ]


def _container(element: Any) -> Any:
    return next((outer for outer in element.iterancestors() if outer.tag not in _WITHIN_TEXT), None)


def _is_links(block: Block) -> bool:
    is_prose = block.element.tag in ("h1", "h2", "h3") or block.text.endswith((".", "。"))
    return not is_prose and block.linked > 0.8 * len(_letters(block.text))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", normalize(text))
