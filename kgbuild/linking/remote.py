"""Ask a SPARQL endpoint about names, in batches, and keep its answers."""

import hashlib
import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from pathlib import Path

from pyoxigraph import Literal

from kgbuild.core.errors import KgbuildError
from kgbuild.linking.entries import LANGUAGES, NAMING, PREDICATES, Entry, Kind, entries_of
from kgbuild.linking.spelling import CASELESS, HAN, converter, is_iri
from kgbuild.stores.endpoint import CutShort, Endpoint
from kgbuild.stores.http import ServerError, shown

VERSION = 1
KEPT_SECONDS = 30 * 24 * 3600

_BATCH = 40
_TOO_MUCH = (None, 413, 500, 504)  # a smaller query may still succeed

# Predicates go in a FILTER: given a second VALUES, Oxigraph scans every label it has.
_NAMING = ", ".join(f"<{iri}>" for iri, kind in PREDICATES.items() if kind in NAMING)
_OTHERS = ", ".join(f"<{iri}>" for iri, kind in PREDICATES.items() if kind not in NAMING)
_READABLE = " || ".join(
    ["isIRI(?o)", 'LANG(?o) = ""', *(f'langMatches(LANG(?o), "{t}")' for t in LANGUAGES if t)]
)

Answers = dict[str, list[Entry]]


class Remote:
    def __init__(self, url: str, folder: Path) -> None:
        self._endpoint = Endpoint(url)
        address = str(self._endpoint.url.copy_with(userinfo=b""))
        path = folder / f"answers-v{VERSION}-{hashlib.sha256(address.encode()).hexdigest()[:16]}.sqlite"
        try:
            self._db = _opened(path)
        except (OSError, sqlite3.Error) as fault:
            raise KgbuildError(
                f"The answers of {shown(self._endpoint.url)} cannot be kept in {folder}: {fault}. "
                "Choose another place, or make room."
            ) from None
        # An endpoint that has answered before need not be up, as long as it is asked nothing new.
        if not self._db.execute("SELECT 1 FROM answers").fetchone():
            try:
                self._endpoint.select("SELECT ?s { ?s ?p ?o } LIMIT 1")
            except KgbuildError:
                self.close()
                raise

    def named(self, names: Collection[str]) -> Answers:
        return self._answers("name", names, self._ask_names)

    def about(self, iris: Collection[str]) -> Answers:
        return self._answers("iri", list(filter(is_iri, iris)), self._ask_about)

    def close(self) -> None:
        self._db.close()

    def _answers(
        self, topic: str, questions: Collection[str], ask: Callable[[list[str]], Answers]
    ) -> Answers:
        answers, new = {}, []
        for question in sorted(questions):
            query = "SELECT entries FROM answers WHERE topic = ? AND question = ?"
            if kept := self._db.execute(query, (topic, question)).fetchone():
                answers[question] = [Entry(e[0], Kind(e[1]), e[2]) for e in json.loads(kept[0])]
            else:
                new.append(question)
        for start in range(0, len(new), _BATCH):
            answered = _halving(ask, new[start : start + _BATCH])
            rows = ((topic, question, time.time(), json.dumps(e)) for question, e in answered.items())
            with self._db:
                self._db.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", rows)
            answers |= answered
        return answers

    def _ask_names(self, names: list[str]) -> Answers:
        askers = defaultdict(set)
        labels = set()
        for name in names:
            for label in _labels(name):
                askers[label.value].add(name)
                labels.add(str(label))
        answers: Answers = {name: [] for name in names}
        for entry in self._select(
            f"VALUES ?o {{ {' '.join(sorted(labels))} }} ?s ?p ?o FILTER (?p IN ({_NAMING}))"
        ):
            for name in askers[entry.value]:
                answers[name].append(entry)
        return answers

    def _ask_about(self, iris: list[str]) -> Answers:
        subjects = " ".join(f"<{iri}>" for iri in iris)
        answers: Answers = {iri: [] for iri in iris}
        pattern = f"VALUES ?s {{ {subjects} }} ?s ?p ?o FILTER (?p IN ({_OTHERS})) FILTER ({_READABLE})"
        for entry in self._select(pattern):
            answers[entry.iri].append(entry)
        return answers

    def _select(self, pattern: str) -> Iterator[Entry]:
        for subject, predicate, value in self._endpoint.select(f"SELECT DISTINCT ?s ?p ?o {{ {pattern} }}"):
            yield from entries_of(subject, PREDICATES[predicate.value], value)


def _opened(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=60)) as db:
            whole = db.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError:
        whole = False
    if not whole:
        path.unlink()
    with sqlite3.connect(path, timeout=60) as db:
        db.execute(
            "CREATE TABLE IF NOT EXISTS answers (topic, question, time, entries, UNIQUE (topic, question))"
        )
        db.execute("DELETE FROM answers WHERE time < ?", (time.time() - KEPT_SECONDS,))
    return db


def _halving(ask: Callable[[list[str]], Answers], questions: list[str]) -> Answers:
    try:
        return ask(questions)
    except (CutShort, ServerError) as fault:
        if len(questions) == 1 or (isinstance(fault, ServerError) and fault.status not in _TOO_MUCH):
            raise
    half = len(questions) // 2
    return _halving(ask, questions[:half]) | _halving(ask, questions[half:])


def _labels(name: str) -> Iterator[Literal]:
    """An endpoint finds only exact literals, so each likely spelling is asked for with each likely tag."""
    tags: tuple[str, ...]
    namesakes: tuple[str, ...]
    if HAN.search(name):
        spellings = {name, converter("t2s").convert(name), converter("s2t").convert(name)}
        tags, namesakes = (
            ("zh", "zh-hans", "zh-hant", "zh-cn", "zh-tw"),
            (f"{name} (消歧义)", f"{name}公司", f"{name}市", f"{name}省"),
        )
    elif CASELESS.search(name):
        spellings, tags, namesakes = (
            {name, name.replace(" ", "")},
            ("ko",),
            (f"{name} (동음이의)", f"{name}특별시", f"{name}광역시"),
        )
    else:
        spellings = {name, name[0].upper() + name[1:], name.replace("’", "'")}
        spellings |= set() if name.islower() else {f"The {name}"}
        tags, namesakes = ("en", "mul", "zh", "ko"), (f"{name} (disambiguation)", f"{name} Inc.")
    yield from (Literal(spelling, language=tag) for spelling in spellings for tag in (*tags, None))
    yield from (Literal(title, language=tags[0]) for title in namesakes)
