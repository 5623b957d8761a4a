"""One folder a language, named by its code. Each holds the same modules, and shares those beside it."""

from functools import cache
from importlib import import_module
from typing import Any


@cache
def rules(lang: str, topic: str) -> Any:
    """A language's module for a topic. Its user states what it provides, as a protocol."""
    return import_module(f"{__name__}.{lang}.{topic}")
