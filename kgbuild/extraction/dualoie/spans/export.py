"""Export the stages of the torch network as ONNX graphs, with int8 matrix products in the encoder."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import torch
from onnxscript import ir
from torch import Tensor, nn

from kgbuild.extraction.dualoie.spans.graphs import Graph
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
        codes = nn.Parameter(linear.weight.T.to(torch.int8), requires_grad=False)
        self.weight = nn.ParameterDict({"codes": codes, "scale": linear.weight[:, :1].clone()})

    def forward(self, x: Tensor) -> Tensor:
        # From the least value, not around zero: activations are lopsided, and this has a third of the error.
        least = x.amin(-1, keepdim=True)
        step = (x.amax(-1, keepdim=True) - least).clamp(min=1e-12) / 255
        scaled = ((x - least) * step.reciprocal(), torch.tensor(1.0))
        steps = torch.onnx.ops.symbolic("QuantizeLinear", scaled, dtype=torch.uint8, shape=x.shape)
        sums = self._times_weight(torch.ones(1, x.size(-1), dtype=torch.uint8))[0]
        offsets = torch.stack([sums, torch.zeros_like(sums) if self.bias is None else self.bias])
        return self._times_weight(steps) * step + torch.cat([least, torch.ones_like(least)], dim=-1) @ offsets

    def _times_weight(self, steps: Tensor) -> Tensor:
        codes, scale = self.weight["codes"], self.weight["scale"][:, 0]
        return torch.onnx.ops.symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (steps, codes, torch.tensor(1.0), scale),
            dtype=torch.float32,
            shape=(*steps.shape[:-1], len(scale)),
            version=1,
        )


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
            graphs = {stage: _graph(model, stage, inputs) for stage, inputs in examples.items()}
    except torch.onnx.OnnxExporterError:
        return {}
    return graphs | {"int8_product": Graph(_serialized(ir.from_onnx_text(_INT8_PRODUCT)), [])}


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


def _graph(model: SpanModel, stage: str, inputs: Sequence[Tensor]) -> Graph:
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
    for name, weight in weights.items():
        graph.inputs.remove(weight)
        if weight.uses():
            assert weight.dtype and weight.shape
            weight.const_value = ir.ExternalTensor(
                "given", 0, None, weight.dtype, shape=weight.shape, name=name
            )
            graph.register_initializer(weight)
    return Graph(_serialized(program.model), [name for name in weights if name in graph.initializers])


def _serialized(model: ir.Model) -> bytes:
    ir.passes.common.ClearMetadataAndDocStringPass()(model)  # stack traces, with this machine's paths
    serialized: bytes = ir.to_proto(model).SerializeToString()
    return serialized
