"""DualOIE, for English and Chinese (Chen et al., arXiv 2401.11107)."""

import os

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
