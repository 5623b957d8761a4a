import gzip
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from pyoxigraph import RdfFormat, parse

from kgbuild.core.statements import Phrase, Qualifier, Sentence, Statement
from kgbuild.documents.document import Document
from kgbuild.rdf.formats import GraphFile
from kgbuild.rdf.iris import Iris
from kgbuild.rdf.triples import Layout, link_quads, quads
from kgbuild.resolution.facts import Fact, ResolvedDocument, Scope, Thing, Value


def _fact(text, subject, relation, value=None, more=None):
    """Words stand for a shared thing. `more` has flags, a speaker, a condition and qualifiers by marker."""
    more = dict(more or {})

    def meant(part):
        return Thing(part, Scope.GRAPH) if isinstance(part, str) else part

    def phrase(part):
        if part is None:
            return None
        words = part if isinstance(part, str) else part.name if isinstance(part, Thing) else part.text
        at = text.find(words)
        return Phrase(words, ((at, at + len(words)) if at >= 0 else words,))

    speaker, condition = more.pop("speaker", None), more.pop("condition", None)
    flags = {flag: more.pop(flag, False) for flag in ("negated", "uncertain")}
    statement = Statement(
        phrase(more.pop("said", subject)),
        phrase(relation),
        phrase(value),
        tuple(Qualifier(phrase(marker), phrase(each)) for marker, each in more.items()),
        **flags,
        speaker=phrase(speaker),
        condition=phrase(condition),
        confidence=0.9,
    )
    qualifiers = tuple((marker, meant(each)) for marker, each in more.items())
    return Fact(statement, meant(subject), relation, meant(value), qualifiers, meant(speaker))


@pytest.fixture(scope="session")
def write_graph(tmp_path_factory):
    """Each document is a list of (language, sentence, *facts)."""

    def write_graph(*documents, name="graph.ttl", links=(), title=None, url=None, **iris):
        resolved = []
        for number, sentences in enumerate(documents):
            text, said = "", []
            for lang, sentence, *facts in sentences:
                facts = [_fact(sentence, *fact) for fact in facts]
                statements = tuple(fact.statement for fact in facts)
                said.append((Sentence(lang, sentence, statements, start=len(text)), facts))
                text += sentence + " "
            resolved.append(ResolvedDocument(Document(f"{number}.txt", text, text, title, url), said))
        file = GraphFile.at(tmp_path_factory.mktemp("graph") / name)
        layout = Layout(Iris(**iris), file.has_named_graphs, direct=True)
        file.write([*quads(resolved, layout), *link_quads(links, layout)])
        return file.path

    return write_graph


@pytest.fixture(scope="session")
def news():
    return [
        (
            "en",
            "😀 Norvik bought Telda in 2009 for $4 million.",
            (
                "Norvik",
                "bought",
                "Telda",
                {"in": Value("2009", "gYear"), "for": Value("4", "integer", "USD")},
            ),
        ),
        ("en", "Norvik is a company.", ("Norvik", "be", "company")),
        ("en", "Norvik never sold Orsa.", ("Norvik", "sold", "Orsa", {"negated": True})),
        ("en", "Lena says Norvik owns Orsa.", ("Norvik", "owns", "Orsa", {"speaker": "Lena"})),
        ("en", "She left the lab.", (Thing("She", Scope.SENTENCE), "left", Thing("the lab", Scope.DOCUMENT))),
        ("zh", "生产水泵。", (None, "生产", "水泵")),
        ("ko", "한빛전자는 울산에서 펌프를 만든다.", ("한빛전자", "만들", "펌프", {"에서": "울산"})),
    ]


@pytest.fixture(scope="session")
def dumped():
    def dumped(site):
        data = gzip.decompress((site / "dumps/graph.nt.gz").read_bytes())
        return [quad.triple for quad in parse(data, RdfFormat.N_TRIPLES)]

    return dumped


class _Plain(SimpleHTTPRequestHandler):
    """What `python -m http.server` runs."""

    def log_message(self, *args):
        pass


class _WithNotFoundPage(_Plain):
    def send_error(self, code, message=None, explain=None):
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(Path(self.directory, "kg/404.html").read_bytes())


@pytest.fixture
def host(tmp_path, listen):
    """Serve the test's folder, and give the address of `kg` in it."""

    def host(not_found_page=False):
        handler = partial(_WithNotFoundPage if not_found_page else _Plain, directory=tmp_path)
        return f"{listen(handler).url}/kg/"

    return host
