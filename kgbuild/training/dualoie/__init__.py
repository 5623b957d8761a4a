"""Training DualOIE."""
