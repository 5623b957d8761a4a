"""Span decoders, which point at the sentence's words. The shipped models use these."""
