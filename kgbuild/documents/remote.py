"""List the files at an fsspec URL, such as s3://bucket/corpus."""

import re
from collections.abc import Iterator
from glob import has_magic
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from kgbuild.core.errors import KgbuildError

if TYPE_CHECKING:
    from fsspec import AbstractFileSystem

_URL = re.compile(r"(?:\w+::)*[A-Za-z][\w+.-]+://")
_SECRET = re.compile(r"(?<=://)[^/\s]*@|\?[^\s'\"]*=[^\s'\"]*")
_WEB = ("http://", "https://")


def is_url(path: object) -> bool:
    return isinstance(path, str) and bool(_URL.match(path))


def without_secrets(text: str) -> str:
    """Drop the user, password and query of each URL in the text."""
    return _SECRET.sub("", text)


def listing(url: str) -> "tuple[AbstractFileSystem, PurePosixPath, list[tuple[PurePosixPath, str, int]]]":
    """The store, the folder or file that was given, and each file's place, path in the store, and size."""
    import fsspec

    try:
        store, path = fsspec.url_to_fs(url)
        store.invalidate_cache()  # or a second run in this process would miss new files
        if path.startswith(_WEB):  # fsspec would take a page's links for the files of a folder
            address = urlsplit(path)
            place = PurePosixPath("/", address.hostname, unquote(address.path).lstrip("/"))
            return store, place, [(place, path, store.size(path) or 0)]
        root = PurePosixPath("/", path)
        if has_magic(path) and not store.exists(path):
            root = next(folder for folder in root.parents if not has_magic(str(folder)))
            found = store.glob(path, detail=True)
        else:
            found = store.find(path, detail=True)
        if not found and not store.isdir(path):
            raise FileNotFoundError
        return store, root, sorted(_files(found))
    except FileNotFoundError:
        cause = "No such file or folder"
    except Exception as fault:  # each store has errors of its own
        cause = str(fault).rstrip(".") or type(fault).__name__
    raise KgbuildError(
        without_secrets(f"{url} cannot be read: {cause}. Check the URL and your access to it.")
    )


def _files(found: dict[str, dict[str, Any]]) -> Iterator[tuple[PurePosixPath, str, int]]:
    for path, details in found.items():
        if details.get("type") != "directory":
            yield PurePosixPath("/", path), path, details.get("size") or 0
