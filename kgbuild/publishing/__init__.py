"""A graph as a static linked-data site."""
