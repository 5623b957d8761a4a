"""Where a stopped training run resumes. Tensors and JSON only: nothing is pickled."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import nn, optim

from kgbuild.core.errors import KgbuildError
from kgbuild.core.files import replacing


@dataclass(slots=True)
class Position:
    run: str
    """A digest of the run's data and options."""
    epoch: int = 0
    batch: int = 0
    best: float = -1.0


def save_checkpoint(path: Path, network: nn.Module, optimizer: optim.Optimizer, position: Position) -> None:
    tensors = {f"network/{name}": weight.data for name, weight in network.named_parameters()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
    with replacing(path) as file:
        file.write(save(tensors, {"position": json.dumps(asdict(position))}))


def resume(path: Path, network: nn.Module, optimizer: optim.Optimizer, run: str) -> Position:
    """Restore this run's checkpoint, if there is one."""
    if not path.exists():
        return Position(run)
    with safe_open(path, "pt") as file:
        position = Position(**json.loads(file.metadata()["position"]))
    if position.run != run:
        raise KgbuildError(
            f"{path} belongs to a run with other data or options. "
            "Repeat that command to resume it, or choose another --out."
        )
    weights, saved = {}, optimizer.state_dict()
    for key, tensor in load_file(path).items():
        match key.split("/"):
            case ["network", name]:
                weights[name] = tensor
            case ["optimizer", index, name]:
                saved["state"].setdefault(int(index), {})[name] = tensor
    for name, weight in network.named_parameters():
        weight.data.copy_(weights[name])
    optimizer.load_state_dict(saved)
    return position
