"""One module for each format, found by itself.

A module has `SUFFIXES` and `read(opened)`, which yields documents. It imports its library inside `read`.
"""

import pkgutil
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module

from kgbuild.documents.document import Document
from kgbuild.documents.opening import Opened

Reader = Callable[[Opened], Iterator[Document]]


@cache
def readers() -> dict[str, Reader]:
    modules = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    return {suffix: module.read for module in modules for suffix in module.SUFFIXES}
