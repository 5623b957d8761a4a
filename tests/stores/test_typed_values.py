"""FILTER gives the same answers on dates and amounts in every store."""

from kgbuild.resolution.values import parse_value

WORDS = {
    "caesar": ("15 March 44 BC", "en"),
    "qin": ("公元前221年", "zh"),
    "first": ("1 BC", "en"),
    "rome": ("AD 476", "en"),
    "obama": ("1961년 8월 4일", "ko"),
    "month": ("二〇一九年三月", "zh"),
    "year": ("民國98年", "zh"),
    "budget": ("999조 원", "ko"),
    "share": ("百分之零点五", "zh"),
}


def test_filter(store, write):
    values = {name: parse_value(words, "", lang) for name, (words, lang) in WORDS.items()}
    line = '<urn:{}> <urn:is> "{}"^^<http://www.w3.org/2001/XMLSchema#{}> .\n'
    store.load(write("g.nt", "".join(line.format(name, v.text, v.datatype) for name, v in values.items())))

    def where(condition):
        rows = store.open().query(f"SELECT ?s {{ ?s <urn:is> ?v FILTER ({condition}) }}")
        return {row[0].value.removeprefix("urn:") for row in rows}

    assert where("isNumeric(?v) && ?v < 1") == {"share"}
    assert where("isNumeric(?v) && ?v > 998999999999999") == {"budget"}
    assert where('?v > "1961-08-03"^^xsd:date && ?v < "1961-08-05"^^xsd:date') == {"obama"}
    # Virtuoso misorders times before AD 1, so docs/recipes.md compares the year as a number.
    year = 'xsd:integer(REPLACE(STR(?v), "^(-?[0-9]+).*$", "$1"))'
    is_time = "DATATYPE(?v) IN (xsd:date, xsd:gYearMonth, xsd:gYear)"
    assert where(f"{is_time} && {year} < 1000") == {"caesar", "qin", "first", "rome"}
    assert where(f"{is_time} && {year} > 2000") == {"month", "year"}
