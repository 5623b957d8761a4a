"""Units, in one spelling for all languages."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from kgbuild.resolution.facts import Value
from kgbuild.resolution.tables import listed, read_table

# Virtuoso and Oxigraph hold integers in 64 bits.
_TOO_LARGE = 10**18


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    measures: str
    size: Decimal | None
    """In DBpedia's unit for what it measures: metres, square metres, grams or seconds."""


@cache
def units(lang: str) -> dict[str, Unit]:
    """By each of their words in a language, and by their own names."""
    found: dict[str, Unit] = {}
    for row in read_table("units.tsv"):
        unit = Unit(row["unit"], row["measures"], Decimal(row["size"]) if row["size"] else None)
        found |= dict.fromkeys([unit.name, *listed(row[lang])], unit)
    return found


def quantity(number: Decimal, unit: str | None = None) -> Value | None:
    if abs(number) >= _TOO_LARGE:
        return None
    if number % 1 == 0:
        return Value(str(int(number)), "integer", unit)
    return Value(f"{number.normalize():f}", "decimal", unit)
