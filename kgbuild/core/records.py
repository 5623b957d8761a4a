"""A sentence as the JSON record that `kgbuild extract` prints and `kgbuild train` reads."""

import json
from dataclasses import asdict

from kgbuild.core.statements import Sentence


def record_line(sentence: Sentence) -> str:
    line = json.dumps(asdict(sentence), ensure_ascii=False)
    # JSON allows these raw, but many readers take them for line ends.
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
