"""Fit the decoders on a frozen encoder, then the whole model."""

import hashlib
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import nn

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Sentence
from kgbuild.evaluation.scores import Score, judge, triple_score
from kgbuild.extraction.confidence import Calibration
from kgbuild.extraction.devices import choose_device
from kgbuild.extraction.dualoie.extractor import DualOIE
from kgbuild.extraction.dualoie.spans.graphs import graphs_of
from kgbuild.extraction.dualoie.spans.model import SpanModel
from kgbuild.extraction.dualoie.storage import save_model
from kgbuild.extraction.dualoie.text.model import TextModel
from kgbuild.training.calibration import calibrate
from kgbuild.training.dualoie.checkpoints import resume, save_checkpoint
from kgbuild.training.dualoie.plan import Objective, Plan
from kgbuild.training.dualoie.span_objective import SpanObjective
from kgbuild.training.dualoie.start import starting_model
from kgbuild.training.dualoie.text_objective import TextObjective
from kgbuild.training.dualoie.variants import variants

_WARM_UP = 0.04
_LOG_SECONDS, _CHECKPOINT_SECONDS = 60, 300


def train_dualoie(
    sentences: Sequence[Sentence],
    dev: Sequence[Sentence],
    plan: Plan,
    out: Path,
    device: str,
    log: Callable[[str], None],
) -> None:
    """Write the model that scores best on `dev` to `out`. The same call resumes a stopped run."""
    if not plan.frozen_epochs + plan.full_epochs:
        raise KgbuildError("There is nothing to do. Give --frozen-epochs or --full-epochs a number above 0.")
    if out.resolve() == Path(plan.start).resolve():
        raise KgbuildError(f"{out} is the model that training starts from. Choose another --out.")
    torch.manual_seed(plan.seed)
    chosen = choose_device(device)
    model = starting_model(plan, sentences)
    objective: Objective
    if isinstance(model, SpanModel):
        sentences = [*sentences, *variants(sentences, random.Random(plan.seed))]
        objective = SpanObjective(model, sentences, plan)
    else:
        assert isinstance(model, TextModel)
        objective = TextObjective(model, sentences, plan)
    left_out = len(sentences) - len(objective.examples)
    log(
        f"Training on {len(objective.examples):,} sentences and variants. "
        f"Too long or with rare unstated words: {left_out:,}."
    )
    if not any(example.statements for example in objective.examples):
        raise KgbuildError("The training data has no statement to learn from. Add labelled sentences.")
    _Run(objective.to(chosen), plan, log).run(dev, out)


class _Run:
    def __init__(self, objective: Objective, plan: Plan, log: Callable[[str], None]) -> None:
        self.objective, self.model, self.plan, self.log = objective, objective.model, plan, log
        self.rates = objective.rates()
        groups = [{"params": weights} for weights, _, _ in self.rates]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        # bfloat16 where the hardware has it: emulated, it is slower than float32.
        kind = self.model.device.type
        native = (
            torch.cuda.is_bf16_supported(False) if kind == "cuda" else torch.cpu._is_avx512_bf16_supported()
        )
        self.mixed_precision = torch.autocast(kind, torch.bfloat16, enabled=native)

    def run(self, dev: Sequence[Sentence], out: Path) -> None:
        checkpoint, plan = out / "checkpoint.safetensors", self.plan
        position = resume(checkpoint, self.objective, self.optimizer, self._digest())
        epochs = plan.frozen_epochs + plan.full_epochs
        while position.epoch < epochs:
            frozen = position.epoch < plan.frozen_epochs
            with self.mixed_precision:
                self.objective.freeze(frozen)
            self.objective.train()
            batches = self._batches(random.Random(f"{plan.seed}/{position.epoch}"))
            saved = logged = time.monotonic()
            for batch in batches[position.batch :]:
                self._set_rates(position.epoch + (position.batch + 0.5) / len(batches), frozen)
                loss = self._learn(batch, frozen)
                position.batch += 1
                if (now := time.monotonic()) - logged > _LOG_SECONDS:
                    done = position.batch / len(batches)
                    self.log(f"epoch {position.epoch + 1}/{epochs}: {done:.0%}, loss {loss:.2f}")
                    logged = now
                if now - saved > _CHECKPOINT_SECONDS:
                    save_checkpoint(checkpoint, self.objective, self.optimizer, position)
                    saved = now
            result = self._score_and_calibrate(dev)
            if result.f1 > position.best:
                position.best = result.f1
                save_model(out, self.model)
            position.epoch, position.batch = position.epoch + 1, 0
            if position.epoch < epochs:
                save_checkpoint(checkpoint, self.objective, self.optimizer, position)
            self.log(f"epoch {position.epoch}/{epochs}: exact triples on dev: {result}")
        checkpoint.unlink(missing_ok=True)
        graphs_of(out)  # now, so that the model's first use need not export them
        self.log(f"The best model, with F1 {position.best:.1f}, is in {out}.")

    def _digest(self) -> str:
        digest = hashlib.sha256(repr(self.plan).encode())
        for example in self.objective.examples:
            digest.update(repr([example.text, *map(str, example.statements)]).encode())
        return digest.hexdigest()

    def _batches(self, rng: random.Random) -> list[list[int]]:
        """Shuffled batches whose inputs are of like length, and whose outputs are too."""
        size, count = self.objective.size, self.objective.batch_size
        order = sorted(range(len(self.objective.examples)), key=lambda i: size(i)[0] + 4 * rng.random())
        batches = []
        for start in range(0, len(order), 8 * count):
            alike = sorted(order[start : start + 8 * count], key=lambda i: size(i)[1] + 6 * rng.random())
            batches += [alike[i : i + count] for i in range(0, len(alike), count)]
        rng.shuffle(batches)
        return batches

    def _set_rates(self, epoch: float, frozen: bool) -> None:
        """Each stage warms up, then decays to nothing."""
        plan = self.plan
        done = epoch / plan.frozen_epochs if frozen else (epoch - plan.frozen_epochs) / plan.full_epochs
        share = plan.rate_factor * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        for group, (_, frozen_rate, full_rate) in zip(self.optimizer.param_groups, self.rates, strict=True):
            group["lr"] = share * (frozen_rate if frozen else full_rate)

    def _learn(self, batch: list[int], frozen: bool) -> float:
        with self.mixed_precision:
            loss = self.objective.loss(batch, frozen)
        self.optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.objective.parameters(), 5.0, foreach=True)
        self.optimizer.step()
        return loss.item()

    def _score_and_calibrate(self, dev: Sequence[Sentence]) -> Score:
        """Score on dev, and fit confidence to the chance that a triple is exactly the labelled one."""
        settings = self.model.eval().settings
        settings.calibration = Calibration()
        found = DualOIE(self.model).extract([sentence.text for sentence in dev])
        settings.calibration = calibrate(judge(dev, found))
        return triple_score(dev, found)
