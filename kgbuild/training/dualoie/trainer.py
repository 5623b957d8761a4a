"""Fit the decoders on a frozen encoder's states, then the whole model at a low rate."""

import hashlib
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Language, Sentence
from kgbuild.evaluation.scores import Score, judge, triple_score
from kgbuild.extraction.confidence import Calibration
from kgbuild.extraction.dualoie.devices import choose_device
from kgbuild.extraction.dualoie.extractor import DualOIE, batches_by_length
from kgbuild.extraction.dualoie.network import Network
from kgbuild.extraction.dualoie.steps import NOWHERE
from kgbuild.extraction.dualoie.storage import save_model
from kgbuild.extraction.dualoie.tokens import length_mask, pad
from kgbuild.training.calibration import calibrate
from kgbuild.training.dualoie.checkpoints import resume, save_checkpoint
from kgbuild.training.dualoie.start import starting_model
from kgbuild.training.dualoie.targets import Target, make_target
from kgbuild.training.dualoie.variants import variants

_PREDICATE_WEIGHT, _TRIPLET_WEIGHT = 0.4, 0.6
_BATCH_SIZE = 48
_FROZEN_RATE = 1.5e-3
_DECODER_RATE, _ENCODER_RATE = 2e-4, 3e-5
_WARM_UP = 0.04
_CHECKPOINT_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Plan:
    lang: Language
    start: Path
    """An encoder's folder, or a kgbuild model's."""
    frozen_epochs: int
    full_epochs: int
    seed: int = 0


def train_dualoie(
    sentences: Sequence[Sentence],
    dev: Sequence[Sentence],
    plan: Plan,
    out: Path,
    device: str,
    log: Callable[[str], None],
) -> None:
    """Write the model that scores best on `dev` to `out`. The same call resumes a stopped run."""
    torch.manual_seed(plan.seed)
    chosen = choose_device(device)
    network, tokenizer = starting_model(plan.start, plan.lang, sentences)
    sentences = [*sentences, *variants(sentences, random.Random(plan.seed))]
    targets = [target for s in sentences if (target := make_target(s, tokenizer, network.settings))]
    log(
        f"Training on {len(targets):,} sentences, recased copies included. Left out: "
        f"{len(sentences) - len(targets):,} over {network.settings.window} sub-tokens "
        "or with rare unstated words."
    )
    if not any(target.rows for target in targets):
        raise KgbuildError("The training data has no statement to learn from. Add labelled sentences.")
    Trainer(network.to(chosen), tokenizer, targets, plan, log).run(dev, out)


class Trainer:
    def __init__(
        self,
        network: Network,
        tokenizer: Tokenizer,
        targets: list[Target],
        plan: Plan,
        log: Callable[[str], None],
    ) -> None:
        self.network, self.tokenizer, self.targets, self.plan, self.log = (
            network,
            tokenizer,
            targets,
            plan,
            log,
        )
        decoders = [weight for name, weight in network.named_parameters() if not name.startswith("encoder.")]
        groups = [{"params": decoders}, {"params": list(network.encoder.parameters())}]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)

    def run(self, dev: Sequence[Sentence], out: Path) -> None:
        checkpoint, plan = out / "checkpoint.safetensors", self.plan
        position = resume(checkpoint, self.network, self.optimizer, self._digest())
        epochs = plan.frozen_epochs + plan.full_epochs
        states: Sequence[Tensor] = ()
        while position.epoch < epochs:
            frozen = position.epoch < plan.frozen_epochs
            states = (states or self._frozen_states()) if frozen else ()
            batches = self._batches(random.Random(f"{plan.seed}/{position.epoch}"))
            self.network.train()
            saved = time.monotonic()
            for batch in batches[position.batch :]:
                self._set_rates(position.epoch + (position.batch + 0.5) / len(batches))
                self._learn(batch, states)
                position.batch += 1
                if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                    save_checkpoint(checkpoint, self.network, self.optimizer, position)
                    self.log(f"epoch {position.epoch + 1}/{epochs}: {position.batch / len(batches):.0%}")
                    saved = time.monotonic()
            result = self._score_and_calibrate(dev)
            if result.f1 > position.best:
                position.best = result.f1
                save_model(out, self.network, self.tokenizer)
            position.epoch, position.batch = position.epoch + 1, 0
            save_checkpoint(checkpoint, self.network, self.optimizer, position)
            self.log(f"epoch {position.epoch}/{epochs}: exact triples on dev: {result}")
        checkpoint.unlink(missing_ok=True)
        self.log(f"The best model, with F1 {position.best:.1f}, is in {out}.")

    def _digest(self) -> str:
        digest = hashlib.sha256(
            repr((self.plan.frozen_epochs, self.plan.full_epochs, self.plan.seed)).encode()
        )
        for target in self.targets:
            for array in (target.tokens.ids, target.predicate_steps, *(steps for _, steps in target.rows)):
                digest.update(array.tobytes())
        return digest.hexdigest()

    def _mixed_precision(self) -> torch.autocast:
        """bfloat16 where the hardware has it; emulating it is slower than float32."""
        kind = self.network.device.type
        native = (
            torch.cuda.is_bf16_supported(False) if kind == "cuda" else torch.cpu._is_avx512_bf16_supported()
        )
        return torch.autocast(kind, torch.bfloat16, enabled=native)

    @torch.no_grad()
    def _frozen_states(self) -> Sequence[Tensor]:
        self.log("Encoding the sentences once, for the epochs with a frozen encoder.")
        self.network.eval()
        tokens = [target.tokens for target in self.targets]
        # One allocation: many small ones between the encoder's large ones would fragment the heap.
        sizes = [len(each.words) for each in tokens]
        width = 2 * self.network.encoder.config.hidden_size
        states: Sequence[Tensor] = torch.empty(sum(sizes), width, dtype=torch.bfloat16).split(sizes)
        with self._mixed_precision():
            for batch in batches_by_length(tokens, self.network.device):
                for i, words in zip(
                    batch, self.network.encode([tokens[i] for i in batch]).cpu(), strict=True
                ):
                    states[i].copy_(words[: sizes[i]])
        return states

    def _batches(self, rng: random.Random) -> list[list[int]]:
        """Shuffled batches whose sentences have a like number of words, and of steps."""
        order = sorted(
            range(len(self.targets)), key=lambda i: len(self.targets[i].tokens.ids) + 4 * rng.random()
        )
        batches = []
        for start in range(0, len(order), 8 * _BATCH_SIZE):
            alike = order[start : start + 8 * _BATCH_SIZE]
            alike.sort(
                key=lambda i: max((len(s) for _, s in self.targets[i].rows), default=0) + 6 * rng.random()
            )
            batches += [alike[i : i + _BATCH_SIZE] for i in range(0, len(alike), _BATCH_SIZE)]
        rng.shuffle(batches)
        return batches

    def _set_rates(self, epoch: float) -> None:
        """Each stage warms up, then decays to nothing."""
        plan = self.plan
        if epoch < plan.frozen_epochs:
            done, rates = epoch / plan.frozen_epochs, (_FROZEN_RATE, 0.0)
        else:
            done, rates = (epoch - plan.frozen_epochs) / plan.full_epochs, (_DECODER_RATE, _ENCODER_RATE)
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))

    def _learn(self, batch: list[int], frozen_states: Sequence[Tensor]) -> None:
        network, device = self.network, self.network.device
        targets = [self.targets[i] for i in batch]
        mask = length_mask([len(target.tokens.words) for target in targets], device)
        with self._mixed_precision():
            if frozen_states:
                padded = nn.utils.rnn.pad_sequence([frozen_states[i] for i in batch], batch_first=True)
                states = padded.to(device, torch.float32)
            else:
                states = network.encode([target.tokens for target in targets])
            for_predicates, for_triplets = network.views(states)
            steps = pad([target.predicate_steps for target in targets], device, NOWHERE)
            loss = _PREDICATE_WEIGHT * network.predicates.loss(
                network.predicate_memory(for_predicates, mask), steps
            )
            rows = [
                (i, predicate, steps) for i, target in enumerate(targets) for predicate, steps in target.rows
            ]
            # Most rows are short; padding them all to the longest would double the work.
            rows.sort(key=lambda row: len(row[2]))
            cut = 3 * len(rows) // 4
            for alike in filter(None, (rows[:cut], rows[cut:])):
                memory = network.triplet_memory(for_triplets, mask, [row[:2] for row in alike])
                steps = pad([row[2] for row in alike], device, NOWHERE)
                loss = loss + _TRIPLET_WEIGHT * network.triplets.loss(memory, steps)
        self.optimizer.zero_grad()
        (loss / _BATCH_SIZE).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        self.optimizer.step()

    def _score_and_calibrate(self, dev: Sequence[Sentence]) -> Score:
        """Score on dev, and fit confidence to the chance that a triple is exactly the labelled one."""
        settings = self.network.eval().settings
        settings.calibration = Calibration()
        found = DualOIE(self.network, self.tokenizer).extract([sentence.text for sentence in dev])
        settings.calibration = calibrate(judge(dev, found))
        return triple_score(dev, found)
