"""Where a graph is queried."""
