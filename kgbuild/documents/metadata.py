"""A document's title, URL and date, kept only where they are fit for the graph."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from urllib.parse import quote, urlsplit, urlunsplit

from pyoxigraph import NamedNode

from kgbuild.documents.document import Document, normalize

_LONGEST = 1000
# Programs that print to PDF fill in the title with the file's path or name.
_NO_TITLE = re.compile(
    r"(?i)^(?:[a-z]:[\\/]|\\\\|~?/\S+/|\w+://|about:|microsoft \w+ - |(?:untitled|word document)$)"
    r"|\bfile:/|\.(?:docx?|hwpx?|pdf|html?|dvi|tex|txt|md|rtf|odt|pptx?|indd)$"
)
_NOT_IN_IRI = re.compile(r'[\x00-\x20"<>\\^`{|}\[\]]|%(?![0-9A-Fa-f]{2})')
_SECRET_PARAMETER = re.compile(
    r"(?i)[\w-]*(?:token|signature|password|secret|credential|api_?key)[\w-]*="
    r"|(?:sig|auth|jwt|pwd|passwd|\w*sess(?:ion)?_?id)="
)
_SESSION_IN_PATH = re.compile(r"(?i);jsessionid=[^/;]*")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH, _DAY, _YEAR = (
    rf"(?P<m>{'|'.join(_MONTHS)})[a-z]*\.?",
    r"(?P<d>\d\d?)(?:st|nd|rd|th)?",
    r"(?P<y>\d{4})",
)
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}[-/.年년] ?(?P<m>\d\d?)[-/.月월] ?(?P<d>\d\d?)(?!\d)",
        rf"{_YEAR}(?:[-/.年년] ?(?P<m>\d\d?)[.月월]?|[年년])?$",
        rf"(?:d:)?{_YEAR}(?P<m>\d\d)(?P<d>\d\d)(?:\d{{6}})?(?!\d)",
        rf"(?:[a-z]+, )?{_DAY}[ -]{_MONTH},?[ -]{_YEAR}",
        rf"(?:[a-z]+, )?{_MONTH} (?:{_DAY},? )?{_YEAR}",
        # 01/02/2024 could be either, and gives no date.
        rf"(?P<d>1[3-9]|[23]\d)[-/.](?P<m>\d\d?)[-/.]{_YEAR}",
        rf"(?P<m>\d\d?)[-/.](?P<d>1[3-9]|[23]\d|(?P=m))[-/.]{_YEAR}",
    )
]


def described(document: Document, title: object = None, url: object = None, day: object = None) -> Document:
    return replace(document, title=_title(_line(title)), url=_url(_line(url)), date=_date(_line(day)))


def _line(value: object) -> str:
    text = str(value) if isinstance(value, str | int | float | date) else ""
    is_fit = len(text) <= _LONGEST and value == value  # pandas writes NaN for a missing value
    return " ".join(normalize(text).split()) if is_fit else ""


def _title(text: str) -> str | None:
    return text if text and not _NO_TITLE.search(text) else None


def _url(text: str) -> str | None:
    with suppress(ValueError):
        parts = urlsplit(_NOT_IN_IRI.sub(lambda found: quote(found[0]), text))
        if parts.scheme in ("http", "https") and parts.hostname:
            query, fragment = (
                "&".join(pair for pair in pairs.split("&") if not _SECRET_PARAMETER.match(pair))
                for pairs in (parts.query, parts.fragment)
            )
            host, path = parts.netloc.rpartition("@")[2], _SESSION_IN_PATH.sub("", parts.path)
            return NamedNode(urlunsplit((parts.scheme, host, path, query, fragment))).value
    return None


def _date(text: str) -> str | None:
    if re.fullmatch(r"[2-5]\d{4}(?:\.\d+)?", text):  # a spreadsheet's count of days
        return str(date(1899, 12, 30) + timedelta(float(text) // 1))
    if re.fullmatch(r"1\d{9}(?:\d{3})?", text):  # Unix time, in seconds or, from pandas, milliseconds
        return str(date(1970, 1, 1) + timedelta(seconds=int(text[:10])))
    for pattern in _DATES:
        if found := pattern.match(text.lower()):
            year, month, day = found["y"], found["m"], found.groupdict().get("d")
            number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month or 1)
            with suppress(ValueError):
                return date(int(year), number, int(day or 1)).isoformat()[: 10 if day else 7 if month else 4]
    return None
