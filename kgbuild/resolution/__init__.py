"""Statements to resolved statements: which thing, value and relation each phrase stands for."""
