"""Export the stages of the torch network as ONNX graphs, with int8 matrix products in the encoder."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import torch
from onnxscript import ir
from torch import Tensor, nn

from kgbuild.extraction.dualoie.spans.graphs import UNSIGNED, Graph
from kgbuild.extraction.dualoie.spans.model import SpanModel
from kgbuild.extraction.dualoie.spans.rows import NO_PROMPT, prompt_arrays
from kgbuild.extraction.dualoie.storage import load_model

_OPSET = 20
# The examples' sizes. No layer is expected to have one of them, so they tell which axes vary.
_SIZES = _SENTENCES, _ROWS, _WORDS, _TOKENS, _PIECES, _STEPS = 17, 19, 23, 29, 11, 5
_INT8_PRODUCT = """
<ir_version: 10, opset_import: ["": 20]>
product (uint8[1, 64] x, int8[64, 1] weight) => (int32[1, 1] y) { y = MatMulInteger(x, weight) }
"""


class _Int8Linear(nn.Module):
    """Stands in for a linear layer. Each token has its own scale, so no sentence affects another."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.bias = linear.bias
        outputs, inputs = linear.weight.shape
        # Only the shapes count. The runtime gives the values.
        parts = {
            "codes": torch.zeros(inputs, outputs, dtype=torch.int8),
            "zero": torch.zeros(1, dtype=torch.int8),
            "scale": torch.zeros(outputs, 1),
            "sums": torch.zeros(outputs),
        }
        self.weight = nn.ParameterDict(
            {name: nn.Parameter(x, requires_grad=False) for name, x in parts.items()}
        )

    def forward(self, x: Tensor) -> Tensor:
        codes, zero, scale, sums = (self.weight[part] for part in ("codes", "zero", "scale", "sums"))
        # From the least value, not around zero: activations are lopsided, and this has a third of the error.
        least = x.amin(-1, keepdim=True)
        step = (x.amax(-1, keepdim=True) - least).clamp(min=1e-12) / 255
        scaled, one = (x - least) * step.reciprocal(), torch.tensor(1.0)
        steps = torch.onnx.ops.symbolic("QuantizeLinear", (scaled, one), dtype=torch.uint8, shape=x.shape)
        product = torch.onnx.ops.symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (steps, codes, one, scale[:, 0], None, zero),
            dtype=x.dtype,
            shape=(*x.shape[:-1], len(scale)),
            version=1,
        )
        offsets = torch.stack([sums, torch.zeros_like(sums) if self.bias is None else self.bias])
        return product * step + torch.cat([least, torch.ones_like(least)], dim=-1) @ offsets


class _Stage(nn.Module):
    def __init__(self, model: SpanModel, name: str) -> None:
        super().__init__()
        self.model, self.name = model, name

    def forward(self, *inputs: Tensor) -> Sequence[Tensor]:
        outputs: Sequence[Tensor] = getattr(self.model, self.name)(*inputs)
        return outputs


def export(folder: Path) -> dict[str, Graph]:
    """By stage. Empty if torch cannot export this kind of encoder."""
    model = load_model(folder)
    assert isinstance(model, SpanModel)
    examples = _examples(model)
    model.encoder.set_attn_implementation("eager")  # its graph has the fewest steps
    for name, module in list(model.encoder.named_modules()):
        if isinstance(module, nn.Linear):
            model.encoder.set_submodule(name, _Int8Linear(module))
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            graphs = dict(chain.from_iterable(_graphs(model, *example) for example in examples.items()))
    except torch.onnx.OnnxExporterError:
        logging.getLogger(__name__).warning("torch cannot export this model, so it will run more slowly.")
        return {}
    return graphs | {"int8_product": _weightless(ir.from_onnx_text(_INT8_PRODUCT), [])}


def _examples(model: SpanModel) -> dict[str, Sequence[Tensor]]:
    def zeros(*shapes: tuple[int, ...]) -> list[Tensor]:
        return [torch.zeros(shape, dtype=torch.int64) for shape in shapes]

    words = torch.zeros(_SENTENCES, _WORDS, model.settings.width)
    mask = torch.ones(_SENTENCES, _WORDS, dtype=torch.bool)
    examples: dict[str, Sequence[Tensor]] = {
        "encode_unpadded": zeros((_SENTENCES, _TOKENS), (_SENTENCES, _TOKENS), (_SENTENCES, _WORDS, 2)),
        "begin_predicates": [words, mask],
        "begin_triplets": [
            words,
            mask,
            *map(torch.as_tensor, prompt_arrays([(0, NO_PROMPT * _PIECES)] * _ROWS)),
        ],
    }
    for decoder in ("predicates", "triplets"):
        state = list(model.run(f"begin_{decoder}", *examples[f"begin_{decoder}"]))
        for _ in range(_STEPS):
            _, *progress = model.run(f"continue_{decoder}", *state)
            state[: len(progress)] = progress
        examples[f"continue_{decoder}"] = [x.clone(memory_format=torch.contiguous_format) for x in state]
    return examples


def _graphs(model: SpanModel, stage: str, inputs: Sequence[Tensor]) -> Iterator[tuple[str, Graph]]:
    varying = tuple({axis: f"n{size}" for axis, size in enumerate(x.shape) if size in _SIZES} for x in inputs)
    program = torch.onnx.export(
        _Stage(model, stage).eval(),
        tuple(inputs),
        dynamo=True,
        dynamic_shapes=(varying,),
        opset_version=_OPSET,
        optimize=False,
        verbose=False,
    )
    assert program
    graph = program.model.graph
    # While they are inputs, the optimizer cannot fold the weights into the graph.
    weights = {
        name: graph.initializers.pop(f"model.{name}")
        for name, _ in model.named_parameters()
        if f"model.{name}" in graph.initializers
    }
    for name, weight in weights.items():
        weight.const_value, weight.name = None, name
        graph.inputs.append(weight)
    program.optimize()
    for weight in weights.values():
        graph.inputs.remove(weight)
    used = [weight for weight in weights.values() if weight.uses()]
    yield stage, _weightless(program.model, used)
    if signed := [weight for weight in used if weight.dtype == ir.DataType.INT8]:
        for weight in signed:
            weight.dtype = ir.DataType.UINT8
        yield stage + UNSIGNED, _weightless(program.model, used)


def _weightless(model: ir.Model, weights: list[ir.Value]) -> Graph:
    for weight in weights:
        assert weight.dtype and weight.shape and weight.name
        weight.const_value = ir.ExternalTensor(
            "given", 0, None, weight.dtype, shape=weight.shape, name=weight.name
        )
        model.graph.register_initializer(weight)
    ir.passes.common.ClearMetadataAndDocStringPass()(model)  # stack traces, with this machine's paths
    return Graph(ir.to_proto(model).SerializeToString(), [str(weight.name) for weight in weights])
