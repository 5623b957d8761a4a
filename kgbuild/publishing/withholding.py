"""Take the sources' sentences and clauses out of a graph. What is left is names, relations and values."""

import re
from collections.abc import Iterator
from itertools import groupby

from kgbuild.publishing.clauses import is_clause
from kgbuild.publishing.paths import digest, renamed_thing
from kgbuild.publishing.table import OWN, Table, below, path_of, text_of, token_of
from kgbuild.stores.statements import WITHHELD, Fact

_MARK = f'"{WITHHELD}"@en'
_LONGEST_NAME = 6
"""In words, as `_words` counts them."""
_WORD = re.compile(r"([\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff])|([가-힣]+)|[^\W\u3040-\u9fff가-힣]+")


def withhold_text(table: Table) -> None:
    table.sql.execute("CREATE TABLE renamed (old PRIMARY KEY, new) WITHOUT ROWID")
    clauses = set(_clauses(table))
    phrases = table.sql.execute("SELECT DISTINCT o FROM triples WHERE p = 'kg:phrase'")
    predicates = {word for (phrase,) in phrases for word in text_of(phrase).split()[:1]}

    def must_go(subject: str, literal: str) -> bool:
        text = text_of(literal)
        is_named = bool(renamed_thing(path_of(subject), ""))  # a relation's words are no noun phrase
        return (
            _words(text) > _LONGEST_NAME
            or _letters(text) in clauses
            or (is_named and is_clause(text, predicates))
        )

    table.sql.create_function("must_go", 2, must_go)
    _rename(table)
    # Any other text goes, whatever its property. A title goes too, since a headline is a sentence.
    table.sql.executescript(
        f"""
        UPDATE OR REPLACE triples SET o = '{_MARK}'
        WHERE o GLOB '"*' AND o NOT GLOB '*>' AND (
            p = 'nif:anchorOf' OR p IN statement_names
            OR s IN statement_names
                AND (p IN ('kg:circumstance', 'kg:condition') OR p GLOB '{OWN}qualifier/*')
            OR (p = 'kg:phrase' OR p = 'rdfs:label' AND s IN (SELECT o FROM triples WHERE p = 'kg:amount'))
                AND must_go(s, o));
        DELETE FROM triples WHERE o GLOB '"*' AND o NOT GLOB '*>' AND o != '{_MARK}' AND CASE
            WHEN p IN ('dcterms:source', 'schema:url') THEN 0
            WHEN p = 'rdfs:label' AND s GLOB '{OWN}*' THEN 0
            WHEN p IN ('rdfs:label', 'skos:altLabel', 'kg:phrase', 'kg:unit') THEN must_go(s, o)
            ELSE 1 END;
        """.replace("statement_names", "(SELECT statement FROM statements)")
    )


def _clauses(table: Table) -> Iterator[str]:
    """Phrases that are short, and yet hold a whole statement or are the whole sentence."""
    statements = (token for (token,) in table.sql.execute("SELECT statement FROM statements ORDER BY rowid"))
    for _, run in groupby((fact for _, fact in table.facts(statements)), lambda fact: fact.sentence_iri):
        facts = list(run)
        sentence = _letters(facts[0].sentence or "")
        claims = {(_spaced(fact.phrase), _spaced(end)) for fact in facts for end in _ends(fact)}
        for name in {name for fact in facts for name in _names(fact)}:
            spaced = _spaced(name)
            if any(phrase in spaced and end in spaced.replace(phrase, " ", 1) for phrase, end in claims):
                yield _letters(name)
        said = (text for fact in facts for text in (fact.phrase, fact.relation, *_names(fact)))
        if any(_letters(text) == sentence and _words(text) > 1.5 for text in said):
            yield sentence


def _ends(fact: Fact) -> list[str]:
    return [each.text for each in (fact.subject, fact.object, *(q.value for q in fact.qualifiers)) if each]


def _names(fact: Fact) -> list[str]:
    return _ends(fact) + ([fact.speaker.text] if fact.speaker else [])


def _rename(table: Table) -> None:
    """An IRI is spelled from its label, so a node that loses the one loses the other."""
    sql = table.sql
    # What a link gives to another data set is a name, however long.
    nodes = sql.execute(
        """SELECT DISTINCT s FROM triples label
        WHERE s BETWEEN ? AND ? AND p = 'rdfs:label' AND o GLOB '"*'
            AND s NOT IN (SELECT statement FROM statements)
            AND NOT EXISTS (
                SELECT 1 FROM triples WHERE s = label.s AND p IN ('owl:sameAs', 'kg:baseRelation', 'kg:unit'))
            AND must_go(s, o)""",
        below(""),
    )
    names = {token: f"withheld_{digest(path_of(token))}" for (token,) in nodes}
    for token, name in names.items():
        path = path_of(token)
        new = renamed_thing(path, name) or f"{path.rpartition('/')[0]}/{name}"
        sql.execute("INSERT INTO renamed VALUES (?, ?)", (token, token_of(new)))

    # A relation's name is also in its denied and reported forms, and in its statements.
    def follow(link: str, of: str) -> None:
        query = f"SELECT link.s, {of} FROM triples link WHERE link.p = '{link}'"
        for token, relation in sql.execute(query):
            if relation in names:
                head, _, tail = path_of(token).rpartition(path_of(relation).removeprefix("relation"))
                sql.execute(
                    "REPLACE INTO renamed VALUES (?, ?)", (token, token_of(f"{head}/{names[relation]}{tail}"))
                )

    follow("kg:baseRelation", "o")
    follow(
        "rdf:singletonPropertyOf",
        "coalesce((SELECT o FROM triples WHERE s = link.o AND p = 'kg:baseRelation'), link.o)",
    )
    sql.executescript(
        f"""
        DELETE FROM triples WHERE s IN (SELECT old FROM renamed) AND p = 'skos:altLabel';
        UPDATE OR REPLACE triples SET o = CASE
            WHEN p = 'rdfs:label' AND s IN (SELECT statement FROM statements)
            THEN '"{WITHHELD}#' || substr(o, length(rtrim(o, '0123456789"')) + 1)
            ELSE '{_MARK}' END
        WHERE s IN (SELECT old FROM renamed) AND p IN ('rdfs:label', 'kg:phrase');
        """
    )
    for place in "spo":
        sql.execute(f"UPDATE OR REPLACE triples SET {place} = new FROM renamed WHERE {place} = old")
    table.list_statements()


def _words(text: str) -> float:
    """About as many as the same would take in English."""
    return sum(0.5 if han else 1.5 if hangul else 1 for han, hangul in _WORD.findall(text))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def _spaced(text: str) -> str:
    """So that `in` finds only whole English words, and any part of Chinese or Korean."""
    return re.sub(r"[a-z0-9]+", r"<\g<0>>", text.casefold())
