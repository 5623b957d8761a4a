"""The span model as ONNX Runtime runs it on a CPU, without torch.

A sentence's result must not depend on its batch, down to the last bit: rounding to int8 would magnify any
difference. So the encoder sees no padding, the decoders see a sentence padded to a length that it alone
decides, and no stage is split among threads.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime

from kgbuild.core.words import word_spans
from kgbuild.extraction.dualoie.batching import pad
from kgbuild.extraction.dualoie.spans.graphs import UNSIGNED, Graph
from kgbuild.extraction.dualoie.spans.reader import Array, SpanReader
from kgbuild.extraction.dualoie.spans.tokens import Tokens
from kgbuild.extraction.dualoie.stored import SCALE, Stored
from kgbuild.extraction.dualoie.windows import Window
from kgbuild.extraction.folders import unreadable_model

_PAD_TO_MULTIPLE = 8
# Larger batches outgrow the processor's cache.
_ENCODER_TOKENS, _DECODER_WORDS = 256, 1280


class OnnxSpans(SpanReader):
    def __init__(self, folder: Path, graphs: dict[str, Graph]) -> None:
        stored = Stored(folder)
        super().__init__(stored.tokenizer, stored.settings)
        with unreadable_model(folder):
            unsigned = _saturates(_session(graphs["int8_product"], stored, False))
            self._sessions = {
                stage: _session(graphs.get(stage + UNSIGNED, graph) if unsigned else graph, stored, unsigned)
                for stage, graph in graphs.items()
                if not stage.endswith(UNSIGNED)
            }
        self._inputs = {
            stage: [each.name for each in session.get_inputs()] for stage, session in self._sessions.items()
        }

    def batches(self, windows: Sequence[Window]) -> list[list[int]]:
        lengths = [_padded_length(len(word_spans(window.text, self.settings.lang))) for window in windows]
        order = sorted(range(len(windows)), key=lambda i: (lengths[i], len(windows[i].encoding)))
        return list(_runs(order, lengths, _DECODER_WORDS))

    def read_words(self, batch: Sequence[Tokens]) -> Sequence[Array]:
        edges = pad([tokens.edges for tokens in batch], length=_padded_length(len(batch[0].words)))
        views = []
        for run in _runs(range(len(batch)), [len(tokens.ids) for tokens in batch], _ENCODER_TOKENS):
            ids, shapes = np.stack([batch[i].ids for i in run]), np.stack([batch[i].shapes for i in run])
            views.append(self.run("encode_unpadded", ids, shapes, edges[run]))
        return [np.concatenate(view) for view in zip(*views, strict=True)]

    def run(self, stage: str, *inputs: Array) -> Sequence[Array]:
        named = dict(zip(self._inputs[stage], inputs, strict=True))
        outputs: Sequence[Array] = self._sessions[stage].run(None, named)
        return outputs


def _padded_length(words: int) -> int:
    return words + -words % _PAD_TO_MULTIPLE


def _runs(order: Iterable[int], lengths: Sequence[int], most: int) -> Iterator[list[int]]:
    """Neighbours of the very same length, in even groups of about `most` in all."""
    for length, alike in groupby(order, lengths.__getitem__):
        indices = list(alike)
        groups = min(len(indices) * length // most + 1, len(indices))
        yield from (group.tolist() for group in np.array_split(indices, groups))


def _saturates(product: onnxruntime.InferenceSession) -> bool:
    """Without VNNI, an x86 sums pairs of products in 16 bits. Unsigned weights are exact, but slower."""
    (total,) = product.run(
        None, {"x": np.full((1, 64), 255, np.uint8), "weight": np.full((64, 1), 127, np.int8)}
    )
    return bool(total.item() != 64 * 255 * 127)


def _session(graph: Graph, stored: Stored, unsigned: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # a fault is raised, and needs no log
    values = [
        onnxruntime.OrtValue.ortvalue_from_numpy(_weight(stored, name, unsigned)) for name in graph.weights
    ]
    options.add_external_initializers(graph.weights, values)
    slower_than_its_parts = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(
        graph.onnx, options, providers=["CPUExecutionProvider"], disabled_optimizers=slower_than_its_parts
    )


def _weight(stored: Stored, name: str, unsigned: bool) -> Array:
    """A stored weight, or a part of one as the encoder's int8 layers take it."""
    matrix, _, part = name.rpartition(".")
    if part == "sums":
        return stored.arrays[matrix].sum(axis=1, dtype=np.float32) * stored.arrays[matrix + SCALE][:, 0]
    if part in ("codes", "zero"):
        codes = stored.arrays[matrix].T.copy() if part == "codes" else np.zeros(1, np.int8)
        return codes.view(np.uint8) ^ 128 if unsigned else codes
    return stored.weight(name)
