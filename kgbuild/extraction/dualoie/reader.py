"""What the extractor needs of a model, whichever library runs it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from tokenizers import Tokenizer

from kgbuild.core.statements import Language, Statement
from kgbuild.extraction.confidence import Calibration
from kgbuild.extraction.dualoie.windows import Window

Prompt = Literal["predicate", "subject", "object", "none"]
Given = Sequence[Sequence[Statement]] | None
"""Each window's statements, whose prompts replace the first decoder's."""


@dataclass(slots=True)
class Settings:
    lang: Language
    prompt: Prompt = "predicate"
    """What the first decoder lists, to prompt the second. All but "predicate" are the paper's ablations."""
    window: int = 128
    """The most sub-tokens read at once. Longer sentences are cut at clause boundaries."""
    calibration: Calibration = field(default_factory=Calibration)
    unstated: list[str] = field(default_factory=list)
    """The words that span decoders may add to the sentence's own."""
    width: int = 192
    layers: int = 2
    heads: int = 6
    """The span decoders' size."""


class Reader(ABC):
    def __init__(self, tokenizer: Tokenizer, settings: Settings) -> None:
        super().__init__()
        self.tokenizer, self.settings = tokenizer, settings
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "[SEP]" in a document is text

    @abstractmethod
    def batches(self, windows: Sequence[Window]) -> list[list[int]]:
        """The indices of the windows to read together."""

    @abstractmethod
    def read(self, windows: Sequence[Window], given: Given) -> list[list[Statement]]:
        """Each window's statements, with uncalibrated confidence."""
