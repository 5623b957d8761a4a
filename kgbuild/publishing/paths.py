"""Where an IRI lies on a static host. A "path" is an IRI without its base."""

import hashlib
import os
import re
from urllib.parse import unquote

KINDS = ("resource/", "relation/", "document/", "qualifier/", "class/")
"""How the paths of a graph's own IRIs start."""

_THING = re.compile(r"((?:document/[^/]+/(?:\d+-\d+/)?)?resource/|class/)(.*)")
_IN_SENTENCE = re.compile(r"document/[^/]+/(?!resource/)([^/]+)")
_LONGEST_SEGMENT, _LONGEST_NAME = 255, 720  # in bytes; a whole path has 1,024 on macOS

# Servers resolve the first three away. Git cannot commit a .git, and a .htaccess folder breaks Apache.
_NO_FOLDER = r"|\.\.?|\.git|\.ht.*|.*[/\x00-\x1f\ufffd].*"
_NO_WINDOWS_FOLDER = r'|.*[<>:"|?*\\].*|.*[. ]|(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?'
_UNFIT = re.compile(_NO_FOLDER + _NO_WINDOWS_FOLDER * (os.name == "nt"), re.IGNORECASE | re.DOTALL)
_PAGE_FILE = re.compile(r"index(?:-\d+)?\.(?:html|ttl)", re.IGNORECASE)


def hostable(path: str) -> str:
    """The path itself if it can be a folder, as nearly all can, and else a new spelling that can."""
    if thing := _THING.fullmatch(path):
        kind, name = thing.groups()
        segments = name.split("/")
        # resource/ has no page of its own, so a thing may be called index.html. One below a thing may not.
        fits = all(map(_fits, segments)) and not any(_is_page_file(each) for each in segments[1:])
        return path if fits and len(name.encode()) <= _LONGEST_NAME else kind + _respelled(name)
    path, mark, number = path.partition("#")
    segments = [
        each if _fits(each) and not _is_page_file(each) else _respelled(each) for each in path.split("/")
    ]
    return "/".join(segments) + mark + number


def digest(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def folder(path: str) -> str:
    """A server decodes the address, and never sees its fragment."""
    return unquote(path.partition("#")[0])


def sentence_offsets(path: str) -> str | None:
    """For a sentence and what lies below it, such as a pronoun. Those have no page but their document's."""
    found = _IN_SENTENCE.match(path)
    return found[1] if found else None


def renamed_thing(path: str, name: str) -> str | None:
    thing = _THING.fullmatch(path)
    return thing[1] + name if thing else None


def page_file(number: int) -> str:
    return "index.html" if number == 1 else f"index-{number}.html"


def _fits(segment: str) -> bool:
    name = unquote(segment)
    return not (
        _UNFIT.fullmatch(name) or "?" in segment or "#" in segment or len(name.encode()) > _LONGEST_SEGMENT
    )


def _is_page_file(segment: str) -> bool:
    return bool(_PAGE_FILE.fullmatch(unquote(segment)))


def _respelled(name: str) -> str:
    words = "_".join(re.findall(r"[^\W_]+", unquote(name)))[:50]
    return f"{words}_{digest(name)}"
