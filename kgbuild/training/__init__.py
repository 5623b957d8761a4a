"""Fitting the extractors. Nothing on the path from documents to graph imports this."""
