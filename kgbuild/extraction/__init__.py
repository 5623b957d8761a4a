"""Sentences to statements."""
