"""The user's corrections: a table that says which node a name stands for."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from kgbuild.core.cells import spreadsheet_cell
from kgbuild.core.errors import KgbuildError
from kgbuild.documents.document import normalize
from kgbuild.documents.plain_text import read_text
from kgbuild.resolution.things.spelling import plain, unquoted

_LONGEST_CHAIN = 100


class Rule(NamedTuple):
    name: str
    node: str
    """Empty for a node of each document alone."""
    document: str = ""
    was: str = ""
    """If given, the rule holds only where kgbuild chose this node."""
    line: int = 0


class Node(NamedTuple):
    name: str
    shared: bool
    by: str
    """The name whose rule led here."""


@dataclass(frozen=True, slots=True)
class Aliases:
    rules: dict[tuple[str, str, str], Rule] = field(default_factory=dict)
    """By name, document and `was`."""

    def node(self, names: Iterable[str], chosen: str, document: str) -> Node | None:
        """Where the first of the names that has a rule leads. `chosen` is the node that kgbuild gave it."""
        for name in names:
            if rule := self._rule(name, chosen, document):
                *_, last = self.chain(rule, document)
                return Node(last.node or last.name, bool(last.node), name)
        return None

    def chain(self, rule: Rule, document: str) -> Iterator[Rule]:
        """The rule, then the rule for its node, and so on."""
        following: Rule | None = rule
        while following:
            yield (rule := following)
            following = self._rule(rule.node, rule.node, document) if rule.node != rule.name else None

    def _rule(self, name: str, chosen: str, document: str) -> Rule | None:
        keys = ((name, where, was) for where in (document, "") for was in (chosen, ""))
        return next(filter(None, map(self.rules.get, keys)), None)


NO_ALIASES = Aliases()


def read_aliases(path: Path) -> Aliases:
    aliases = Aliases()
    for rule in _rules(path):
        earlier = aliases.rules.setdefault((rule.name, rule.document, rule.was), rule)
        general = aliases.rules.get((rule.name, rule.document, "" if rule.was else rule.name), rule)
        for other in (earlier, general if rule.was in ("", rule.name) else earlier):
            if other.node != rule.node:
                raise KgbuildError(
                    f'{path}, line {rule.line}: "{rule.name}" goes to "{rule.node}", but line {other.line} '
                    f'sends it to "{other.node}". Delete one of them, or give each its document.'
                )
    for rule in aliases.rules.values():
        _check_chain(aliases, rule, path)
    return aliases


def _check_chain(aliases: Aliases, first: Rule, path: Path) -> None:
    """A circle in any document holds a rule of that document, or only rules for all."""
    seen: list[Rule] = []
    for rule in aliases.chain(first, first.document):
        if rule in seen:
            circle = seen[seen.index(rule) :]
            raise KgbuildError(
                f"{path}, lines {', '.join(str(each.line) for each in circle)}: the names go in a circle "
                f"({' -> '.join(each.name for each in (*circle, rule))}). Send them all to one of them."
            )
        seen.append(rule)
        if len(seen) > _LONGEST_CHAIN:
            raise KgbuildError(
                f'{path}, line {first.line}: "{first.name}" leads through more than {_LONGEST_CHAIN} other '
                "names. Send it straight to its node."
            )


def _rules(path: Path) -> Iterator[Rule]:
    for line, row in _rows(path):
        name, node, was = (unquoted(plain(row.get(column, ""))) for column in ("name", "node", "was"))
        if not name and node:
            raise KgbuildError(
                f'{path}, line {line}: the node "{node}" has no name. Fill it in, or delete the row.'
            )
        # A row that `kgbuild entities` printed is no rule until it is edited.
        if name and not (was and was == node):
            yield Rule(name, node, row.get("document", "").replace("\\", "/").removeprefix("./"), was, line)


def _unguarded(cell: str) -> str:
    return cell[1:] if spreadsheet_cell(cell[1:]) == cell else cell


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    try:
        with path.open("rb") as file:
            text = normalize(read_text(file, str(path)).removeprefix("\ufeff"))
    except OSError as fault:
        raise KgbuildError(
            f"{path} cannot be read: {fault.strerror}. Check the path of the aliases."
        ) from None
    for separator in ",\t;|":
        reader = csv.reader(
            io.StringIO(text, newline=""),
            delimiter=separator,
            skipinitialspace=True,
            strict=separator != "\t",
        )
        header: list[str] = []
        try:
            for row in reader:
                cells = [_unguarded(cell.strip()) for cell in row]
                if not header:
                    titles = [cell.lower() for cell in cells]
                    header = titles if {"name", "node"} <= set(titles) else []
                elif any(cells[len(header) :]) or (any(cells) and len(cells) <= header.index("node")):
                    raise KgbuildError(
                        f"{path}, line {reader.line_num}: the row does not fit the header. "
                        f"Separate its cells with {separator!r}, and quote a name that holds one."
                    )
                elif [cell.lower() for cell in cells] != header:
                    yield reader.line_num, dict(zip(header, cells, strict=False))
        except csv.Error as fault:
            if header:
                raise KgbuildError(
                    f"{path}, line {reader.line_num}: {fault}. Check its quotation marks."
                ) from None
        if header:
            return
    raise KgbuildError(
        f'{path} has no header with the columns "name" and "node". Save it as CSV, or start from the table '
        "that `kgbuild entities` prints."
    )
