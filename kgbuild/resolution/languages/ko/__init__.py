"""Korean rules."""
