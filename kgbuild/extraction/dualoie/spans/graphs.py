"""A model folder's `graphs.zip`: the network's stages as ONNX graphs, without their weights.

It only saves exporting them again. One that is missing, damaged or out of date is replaced.
"""

import hashlib
import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing
from kgbuild.extraction.dualoie.stored import SPANS
from kgbuild.extraction.folders import read_manifest

GRAPHS = "graphs.zip"
UNSIGNED = ".unsigned"
"""Ends the name of a stage's twin, which takes its int8 weights as uint8."""
_VERSION = 1  # raise it with any change to the stages or their export


class Graph(NamedTuple):
    onnx: bytes
    weights: list[str]


def graphs_of(folder: Path) -> dict[str, Graph]:
    """By stage. Empty for a model that only torch can run."""
    manifest = read_manifest(folder)
    if manifest.get("kind") != SPANS:
        return {}
    stamp = hashlib.sha256(json.dumps([_VERSION, manifest | {"calibration": None}]).encode()).hexdigest()
    with suppress(Exception), ZipFile(folder / GRAPHS) as archive:  # zipfile raises many kinds
        stages = json.loads(archive.read(f"{stamp}.json"))
        return {stage: Graph(archive.read(f"{stage}.onnx"), weights) for stage, weights in stages.items()}
    logging.getLogger(__name__).warning(
        "Preparing the model in %s for the CPU. This takes about half a minute.", folder
    )
    from kgbuild.extraction.dualoie.spans.export import export

    graphs = export(folder)
    with (
        suppress(KgbuildError),
        replacing(folder / GRAPHS) as file,
        ZipFile(file, "w", ZIP_DEFLATED) as archive,
    ):
        archive.writestr(
            f"{stamp}.json", json.dumps({stage: graph.weights for stage, graph in graphs.items()})
        )
        for stage, graph in graphs.items():
            archive.writestr(f"{stage}.onnx", graph.onnx)
    return graphs
