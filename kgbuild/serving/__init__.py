"""A graph over HTTP: a SPARQL endpoint, linked data and an explorer."""
