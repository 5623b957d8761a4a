"""The options that the API's functions share, which are the command line's of the same names."""

import os
import warnings
from collections.abc import Iterable
from typing import Any, TypedDict

from kgbuild.core.report import Report
from kgbuild.core.statements import Language
from kgbuild.extraction.extractors import Extractors
from kgbuild.pipeline.steps import Settings
from kgbuild.pipeline.workers import LocalWorkers

StrPath = str | os.PathLike[str]
Paths = StrPath | Iterable[StrPath]


class Options(TypedDict, total=False):
    lang: Language | None
    min_confidence: float
    models: Paths
    device: str
    tagger: str
    workers: int | None


class GraphOptions(Options, total=False):
    text_field: str | None
    id_field: str | None
    base: str
    hash_predicates: bool
    direct: bool
    aliases: StrPath | None
    link: Paths


class SkippedInputWarning(UserWarning):
    """Part of the input is not in the result."""


def refuse_unknown(options: Options, known: Any) -> None:
    if unknown := options.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")


def listed(paths: Paths) -> list[str]:
    """As strings, since a Path would spoil a URL."""
    return [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def chosen_settings(options: Options, lines: bool = False) -> Settings:
    return Settings(options.get("lang"), options.get("min_confidence", 0), lines)


def chosen_models(options: Options) -> tuple[list[str], str, str]:
    return listed(options.get("models", ())), options.get("device", "auto"), options.get("tagger", "kiwi")


def local_workers(options: Options) -> LocalWorkers:
    return LocalWorkers(Extractors(*chosen_models(options)), options.get("workers"))


def warn_of_omissions(report: Report, depth: int) -> None:
    for omission in report.omissions():
        warnings.warn(omission, SkippedInputWarning, stacklevel=depth + 2)
