"""The explorer's pages, and each resource as a page or as RDF."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from pyoxigraph import NamedNode
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from kgbuild.core.errors import KgbuildError
from kgbuild.publishing.look import environment
from kgbuild.rdf import vocabulary as v
from kgbuild.serving import protocol
from kgbuild.serving.addresses import Addresses, is_web_address
from kgbuild.serving.catalogue import Catalogue
from kgbuild.serving.database import Query
from kgbuild.serving.descriptions import describe
from kgbuild.serving.mentions import Mention, mentions_of
from kgbuild.serving.negotiation import RDF_TYPES
from kgbuild.serving.neighbourhood import neighbourhood
from kgbuild.serving.previews import as_value, preview
from kgbuild.stores.interface import Target
from kgbuild.stores.searching import suggest
from kgbuild.stores.statements import Fact, Value, read_facts

_HERE = Path(__file__).parent
_PAGE, _RELATIONS, _VALUES = 30, 12, 60
_NAMES = {v.ALT_LABEL: "Also called", v.TYPE: "Is a", v.SAME_AS: "Same as"}


@dataclass(frozen=True, slots=True)
class Listing:
    facts: list[Fact]
    total: int
    page: int
    pages: int


class Explorer:
    def __init__(self, target: Target, name: str) -> None:
        self.target, self.catalogue, self.addresses = target, Catalogue(target), Addresses(target.base)
        self.mentions = lru_cache(16)(partial(mentions_of, target))  # a hub's next page comes at once
        self.examples = {
            file.stem.partition("-")[2].replace("-", " ").capitalize(): file.read_text(encoding="utf-8")
            for file in sorted((_HERE / "examples").glob("*.rq"))
        }
        self.templates = environment(_HERE / "templates")
        self.templates.globals.update(root="/", site=name, link=self.addresses.link, typed="")
        self.templates.tests["web_address"] = is_web_address
        self.catalogue.search("a", 1)  # builds the index of names, which the first keystroke would wait for

    def render(self, template: str, status: int = 200, **values: Any) -> Response:
        return HTMLResponse(self.templates.get_template(f"{template}.html").render(values), status)

    def start(self, request: Request) -> Response:
        return self.render("start", sizes=self.catalogue.sizes, entries=self.catalogue.famous[:36])

    def search(self, request: Request) -> Response:
        typed = request.query_params.get("q", "")[:500]
        if "suggest" in request.query_params:
            return self.render("suggestions", entries=self.catalogue.search(typed, 8))
        entries = self.catalogue.search(typed, 100)
        similar = [] if entries else suggest(self.target, typed)
        return self.render("search", typed=typed, entries=entries, similar=similar)

    async def query(self, request: Request) -> Response:
        sparql = request.query_params.get("query", "")
        page = partial(
            self.render, "query", sparql=sparql, examples=self.examples, short=self.catalogue.short
        )
        try:
            answer = await protocol.run(request, Query(sparql), preview) if sparql.strip() else None
        except KgbuildError as fault:
            return page(protocol.status_of(fault), fault=fault, answer=None)
        return page(fault=None, answer=answer)

    def resource(self, request: Request) -> Response:
        path = request.scope["path"]
        iri = request.query_params.get("iri", "") if path == "/about" else self.addresses.iri_at(path)
        node = self._node(iri)
        wish = protocol.wish_of(request, request.query_params)
        if wish.choose(RDF_TYPES | {"text/html": "html"}) == "text/html":
            return self._page(node, dict(request.query_params))
        body, media_type = wish.encode(describe(self.target, node, self.mentions(node)))
        return Response(body, media_type=media_type)

    def _node(self, iri: str) -> NamedNode:
        try:
            node = NamedNode(iri)
        except ValueError:
            raise HTTPException(404, f'"{iri}" is no IRI.') from None
        if not any(self.target.match([node])) and not any(self.target.match(None, None, [node])):
            raise HTTPException(404, f"The graph says nothing about {iri}")
        return node

    def _page(self, node: NamedNode, chosen: dict[str, str]) -> Response:
        def address(**changes: Any) -> str:
            fields = {name: value for name, value in (chosen | changes).items() if value}
            return f"?{urlencode(fields)}"

        mentions = self.mentions(node)
        uses = Counter(mention.relation.value for mention in mentions if len(mentions) > _PAGE)
        relations = self.catalogue.named(iri for iri, _ in uses.most_common(_RELATIONS) if len(uses) > 1)
        kept = [each for each in mentions if chosen.get("relation") in (None, each.relation.value)]
        return self.render(
            "resource",
            thing=self.catalogue.named([node.value])[0],
            file=self.catalogue.file_of(node.value),
            properties=self._properties(node),
            picture=neighbourhood(self.target, node, kept, self.catalogue.mentions),
            relations={relation: uses[relation.iri or ""] for relation in relations},
            chosen=chosen.get("relation"),
            facts=self._listing([each for each in kept if each.asserted], chosen.get("facts", "")),
            unasserted=self._listing(
                [each for each in kept if not each.asserted], chosen.get("unasserted", "")
            ),
            address=address,
        )

    def _listing(self, mentions: list[Mention], asked: str) -> Listing:
        pages = -(-len(mentions) // _PAGE)
        page = max(1, min(int(asked[:9]), pages)) if asked.isdecimal() else 1
        shown = [each.statement.value for each in mentions[(page - 1) * _PAGE : page * _PAGE]]
        return Listing(read_facts(self.target, shown), len(mentions), page, pages)

    def _properties(self, node: NamedNode) -> dict[str, list[Value]]:
        """All that is said of the node outside statements."""
        terms = defaultdict(set)
        for _, predicate, value in self.target.match([node]):
            # The plain triples of --direct only repeat the statements.
            if predicate != v.LABEL and not predicate.value.startswith(f"{self.target.base}relation/"):
                terms[_NAMES.get(predicate) or self.catalogue.short(predicate.value)].add(value)
        members = {member for member, _, _ in islice(self.target.match(None, [v.TYPE], [node]), _VALUES + 1)}
        terms |= {"Members": members} if members else {}
        return {name: self._values(terms[name]) for name in sorted(terms)}

    def _values(self, terms: set[Any]) -> list[Value]:
        values = [
            self.catalogue.named([term.value])[0] if isinstance(term, NamedNode) else as_value(term)
            for term in sorted(terms, key=str)[:_VALUES]
        ]
        return values + [Value("and more")] * (len(terms) > _VALUES)
