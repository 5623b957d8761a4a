"""The dual task for span decoders: spell the sentence from its statements, through the shared encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.core.statements import Sentence
from kgbuild.extraction.dualoie.batching import Integers
from kgbuild.extraction.dualoie.spans.model import SpanModel
from kgbuild.extraction.dualoie.spans.tokens import tokenize


class DualDecoder(nn.Module):
    def __init__(self, model: SpanModel) -> None:
        super().__init__()
        settings, hidden = model.settings, model.config.hidden_size
        embedding = model.encoder.get_input_embeddings().weight.size(1)
        self.read = nn.Linear(hidden, settings.width)
        self.token_input = nn.Sequential(nn.LayerNorm(embedding), nn.Linear(embedding, settings.width))
        self.position = nn.Embedding(settings.window + 2, settings.width)
        layer = nn.TransformerDecoderLayer(
            settings.width, settings.heads, 4 * settings.width, dropout=0, batch_first=True, norm_first=True
        )
        self.decoder = nn.TransformerDecoder(layer, settings.layers, nn.LayerNorm(settings.width))
        self.token_output = nn.Linear(settings.width, embedding)

    def forward(
        self, model: SpanModel, examples: Sequence[Sentence], sentences: Sequence[Integers]
    ) -> Tensor:
        """The mean cross-entropy of the sentences' tokens."""
        written = [" ; ".join(map(str, example.statements)) or "_" for example in examples]
        triplets = [tokenize(model.tokenizer.encode(text), text, model.settings.lang) for text in written]
        # A long list repeats its subject and predicate, and would set the cost of its whole batch.
        longest = 2 * max(map(len, sentences))
        states, mask = model.encode_tokens(
            [each.ids[:longest] for each in triplets], [each.shapes[:longest] for each in triplets]
        )
        ids, real = model.padded(sentences), model.mask([len(each) for each in sentences])
        # Choosing among the batch's tokens, not the whole vocabulary, halves the cost.
        present, choices = ids.unique(return_inverse=True)
        embeddings = model.encoder.get_input_embeddings()(present).detach()
        order = torch.arange(ids.size(1) - 1, device=model.device)
        state = self.decoder(
            self.token_input(embeddings)[choices[:, :-1]] + self.position(order),
            self.read(states),
            tgt_mask=order > order[:, None],
            memory_key_padding_mask=~mask,
        )
        scores = self.token_output(state[real[:, 1:]]) @ embeddings.T
        return functional.cross_entropy(scores.float(), choices[:, 1:][real[:, 1:]])
