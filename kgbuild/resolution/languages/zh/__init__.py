"""Chinese rules."""
