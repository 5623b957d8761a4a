"""DualOIE, for English and Chinese (Chen et al., arXiv 2401.11107)."""
