"""The model that a training run starts from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.utils import logging

from kgbuild.core.errors import KgbuildError
from kgbuild.core.statements import Sentence
from kgbuild.extraction.dualoie.model import Model
from kgbuild.extraction.dualoie.reader import Settings
from kgbuild.extraction.dualoie.spans.model import SpanModel
from kgbuild.extraction.dualoie.storage import load_model
from kgbuild.extraction.dualoie.text.model import TextModel
from kgbuild.extraction.folders import MANIFEST
from kgbuild.training.dualoie.plan import Plan

_MOST_NEW_UNSTATED = 200
_NEW_WORD_PENALTY = 3.0


def starting_model(plan: Plan, sentences: Sequence[Sentence]) -> Model:
    """A kgbuild model, span decoders on an encoder, or text decoders on a T5-family model."""
    if not Path(plan.start, MANIFEST).exists():
        return _pretrained(plan.start, Settings(plan.lang, plan.prompt or "predicate"), sentences)
    model = load_model(Path(plan.start))
    settings = model.settings
    if settings.lang != plan.lang or plan.prompt not in (None, settings.prompt):
        raise KgbuildError(
            f"The model in {plan.start} has --lang {settings.lang} and --prompt {settings.prompt}. "
            "Keep those, or start --from an encoder."
        )
    if isinstance(model, SpanModel) and (new := _unstated(sentences, settings.unstated)):
        return _with_unstated(model, new)
    return model


def _with_unstated(model: SpanModel, new: list[str]) -> SpanModel:
    """Each new word starts as a less likely twin of the commonest one, so the output stays as it was."""
    known = model.settings.unstated
    grown = SpanModel(model.encoder, model.tokenizer, replace(model.settings, unstated=known + new))
    for old, larger in zip(model.parameters(), grown.parameters(), strict=True):
        larger.data[: len(old)] = old.data  # the words' weights come last in their layers
        if known and len(larger) > len(old):
            is_bias = larger.dim() == 1
            larger.data[len(old) :] = old.data[-len(known)] - _NEW_WORD_PENALTY * is_bias
    return grown


def _pretrained(name: str, settings: Settings, sentences: Sequence[Sentence]) -> Model:
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        spells = AutoConfig.from_pretrained(name, trust_remote_code=False).is_encoder_decoder
        kind: Any = AutoModelForSeq2SeqLM if spells else AutoModel
        weights = kind.from_pretrained(
            name, dtype=torch.float32, use_safetensors=True, trust_remote_code=False
        )
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False).backend_tokenizer
    except Exception as fault:  # tokenizers and safetensors raise nothing narrower
        raise KgbuildError(
            f"{name} cannot be loaded: {str(fault).splitlines()[0]} "
            "Give the folder or hub id of an encoder or a T5-family model with safetensors weights."
        ) from None
    if spells:
        return TextModel(weights, tokenizer, settings)
    return SpanModel(weights, tokenizer, replace(settings, unstated=_unstated(sentences, [])))


def _unstated(sentences: Sequence[Sentence], known: list[str]) -> list[str]:
    phrases = (
        phrase for sentence in sentences for statement in sentence.statements for phrase in statement.phrases
    )
    counts = Counter(
        piece
        for phrase in phrases
        for piece in phrase.pieces
        if isinstance(piece, str) and piece not in known
    )
    return [word for word, _ in counts.most_common(_MOST_NEW_UNSTATED)]
