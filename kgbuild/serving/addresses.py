"""Where on this server each of the graph's IRIs is found."""

from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from kgbuild.rdf.iris import spell

_OWN_PAGES = ("about", "query", "search", "sparql", "static", "style.css")


@dataclass(frozen=True, slots=True)
class Addresses:
    base: str

    @property
    def root(self) -> str:
        path = urlsplit(self.base).path
        return unquote(path) if path.startswith("/") and not path.startswith("//") else "/"

    def iri_at(self, path: str) -> str:
        """`path` is decoded. The base's own path may be left out."""
        below = path.removeprefix(self.root) if path.startswith(self.root) else path[1:]
        return self.base + "/".join(map(spell, below.split("/")))

    def link(self, iri: str) -> str:
        """The IRI's path, unless a browser would change it or it would lead elsewhere."""
        path = self.root + unquote(iri.removeprefix(self.base))
        segments = path.split("/")
        if self.iri_at(path) != iri or {".", ".."} & set(segments) or segments[1] in ("", *_OWN_PAGES):
            return f"/about?iri={quote(iri, safe='/:')}"
        return quote(path, safe="/(),'!*:@")


def is_web_address(text: str) -> bool:
    """Only these become links that leave the explorer: a `javascript:` IRI stays text."""
    return text.lower().startswith(("http://", "https://"))
