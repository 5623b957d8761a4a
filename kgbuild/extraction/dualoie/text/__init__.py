"""The paper's text decoders, which spell out tokens, on any T5-family model."""
