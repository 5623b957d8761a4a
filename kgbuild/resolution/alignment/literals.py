"""Values in the datatypes and units that DBpedia and YAGO use."""

from decimal import Decimal

from kgbuild.resolution.facts import Datatype, Value
from kgbuild.resolution.values.units import units

_TIMES = ("date", "gYearMonth", "gYear")
_MEASURES = {"length": "length", "area": "area", "mass": "mass", "duration": "time"}
# None is a bare number, where the wording itself says what is counted.
_COUNTS: dict[str, tuple[str | None, ...]] = {
    "age": ("year", None),
    "employees": ("employee", "person", None),
    "people": ("resident", "person", None),
    "seats": ("seat", "person", None),
    **{unit: (unit,) for unit in ("employee", "student", "resident", "page", "episode")},
}
KINDS = frozenset(("time", *_MEASURES, *_COUNTS))
_OLDEST = 125


def converted(value: Value, kind: str, datatype: Datatype | None) -> Value | None:
    """None if the value is not of the kind, or too coarse for the datatype."""
    if kind == "words":
        return Value(value.text, datatype)
    if kind == "time":
        if datatype == "gYear" and value.datatype in _TIMES:
            return Value(value.text[: 4 + value.text.startswith("-")], "gYear")
        return value if value.datatype in ((datatype,) if datatype else _TIMES) else None
    if value.datatype not in ("integer", "decimal") or value.text.startswith("-"):
        return None
    if kind in _COUNTS:
        fits = value.datatype == "integer" and value.unit in _COUNTS[kind] and value.text != "0"
        return Value(value.text, datatype) if fits and (kind != "age" or int(value.text) < _OLDEST) else None
    unit = units("en").get(value.unit or "")
    if unit and unit.size and unit.measures == _MEASURES[kind]:
        return Value(f"{(Decimal(value.text) * unit.size).normalize():f}", datatype)
    return None
