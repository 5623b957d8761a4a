"""Resolved statements to triples, and triples to files."""
