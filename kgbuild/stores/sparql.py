"""The text of a query: how values get into it, and what it declares."""

import re
from collections.abc import Iterable

from pyoxigraph import Literal, NamedNode, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.rdf.vocabulary import PREFIXES

LINKED_PREFIXES = {
    "dbo": "http://dbpedia.org/ontology/",
    "dbr": "http://dbpedia.org/resource/",
    "yago": "http://yago-knowledge.org/resource/",
}
OWN_PREFIXES = ("resource", "relation", "qualifier", "class")

_TOKEN = re.compile(
    r"""\#[^\r\n]*
    | \"\"\"(?:[^"\\]|\\.|"(?!""))*+\"\"\" | '''(?:[^'\\]|\\.|'(?!''))*+'''
    | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+'
    | \\["']  # or each escaped quote of an unclosed string would start another scan to the end
    | (?P<iri><[^<>"{}|^`\x00-\x20]*>)
    | [?$](?P<variable>\w+) | @\w+ | \*
    | (?P<prefix>[^\W\d_](?:[\w.-]{0,99}[\w-])?|):(?:\.*(?:[\w:%-]|\\.))*+
    | (?P<word>[^\W\d]\w*)""",
    re.VERBOSE | re.DOTALL,
)
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "COPY", "MOVE", "ADD", "WITH"}
_FORMS = {"SELECT", "ASK", "CONSTRUCT", "DESCRIBE"}


def term(value: NamedNode | Literal | str, lang: str | None = None) -> str:
    """The one way to put a value into a query. A `str` becomes a literal; wrap an IRI in `NamedNode`."""
    if isinstance(value, str):
        value = Literal(value.encode(errors="replace").decode(), language=lang)
    # Some servers expand \uXXXX before they parse, even after an escaped backslash.
    return re.sub(r"(?<=\\\\)[uU]", lambda letter: f"\\u{ord(letter[0]):04X}", str(value))


def values(variable: str, terms: Iterable[NamedNode | Literal | str]) -> str:
    return f"VALUES ?{variable} {{ {' '.join(map(term, terms))} }}"


def within(graph: NamedNode | None, pattern: str) -> str:
    return f"GRAPH {graph} {{ {pattern} }}" if graph else pattern


def prefixes_for(base: str) -> dict[str, str]:
    return PREFIXES | LINKED_PREFIXES | {name: f"{base}{name}/" for name in OWN_PREFIXES}


class Outline:
    """What a query's words show, without parsing it: servers have dialects of their own."""

    def __init__(self, sparql: str) -> None:
        self.keywords: list[str] = []
        self.undeclared: set[str] = set()
        self.has_relative_iris = False
        variables: dict[str, None] = {}
        selects_all = False
        declared, previous = set[str](), ""
        for token in _TOKEN.finditer(sparql):
            if token["word"]:
                self.keywords.append(token["word"].upper())
            elif token["variable"]:
                variables[token["variable"]] = None
            elif token[0] == "*" and previous in ("SELECT", "DISTINCT", "REDUCED"):
                selects_all |= not variables and self.keywords.count("SELECT") == 1
            elif token["iri"]:
                self.has_relative_iris |= not re.match(r"<[A-Za-z][\w+.-]*:", token["iri"])
            elif token["prefix"] is not None:
                (declared if previous == "PREFIX" else self.undeclared).add(token["prefix"])
            if not token[0].startswith("#"):
                previous = token[0].upper()
        self.undeclared -= declared
        self.star = list(variables) if selects_all else []
        """For SELECT *, the variables in the order in which they first appear."""
        self.form = next((word for word in self.keywords if word in _FORMS | _UPDATES), None)
        self.gives_triples = self.form in ("CONSTRUCT", "DESCRIBE")
        if self.form in _UPDATES:
            raise KgbuildError(
                f"{self.form} is an update, and only SELECT, ASK, CONSTRUCT and DESCRIBE are run. "
                "To change a store, use kgbuild load."
            )


def check_syntax(sparql: str, base: str) -> None:
    """Raise an error with the line and column, without reading any data."""
    # An empty store answers at once, unless it has a SERVICE to call.
    stand_ins = {"SERVICE": "GRAPH  ", "SILENT": "      "}
    offline = _TOKEN.sub(lambda token: stand_ins.get(token[0].upper(), token[0]), sparql)
    try:
        Store().query(offline, base_iri=base, prefixes=prefixes_for(base))
    except (SyntaxError, UnicodeError) as fault:
        raise syntax_error(sparql, fault) from None
    except RuntimeError:
        pass  # valid, but with a function that only its server knows


def syntax_error(sparql: str, fault: Exception) -> KgbuildError:
    unknown = sorted(Outline(sparql).undeclared - prefixes_for("").keys())
    message = " ".join(str(fault).split())
    place = re.match(r"error at (\d+):(\d+): (.*)", message)
    if not place:
        return KgbuildError(f"The query is not valid SPARQL: {message}")
    line, column, expected = int(place[1]), int(place[2]), place[3]
    if unknown and "Prefix not found" in expected:
        expected = f"declare {unknown[0]}: with PREFIX"
    elif reason := re.search(r"[A-Z][a-z]+(?: [^\s,]+){3,}", expected):
        expected = reason[0]
    else:  # the parser's list of what might have come next misleads
        expected = "something is missing or misspelled at or before this place"
    text = sparql.split("\n")[line - 1].rstrip().replace("\t", " ")
    start = max(0, column - 60)
    return KgbuildError(
        f"The query is not valid SPARQL: error at {line}:{column} (line {line}, column {column}): "
        f"{expected}\n"
        f"  {text[start : column + 40]}\n  {' ' * _width(text[start : column - 1])}^"
    )


def _width(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)
