"""Training SRDF."""
