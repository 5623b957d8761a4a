"""Where a graph is kept and queried."""
