"""A sentence as the JSON record that `kgbuild extract` prints and `kgbuild train` reads."""

import json
import re
from dataclasses import asdict

from kgbuild.core.statements import Sentence

# Many readers take the first three for line ends, and UTF-8 cannot hold half a surrogate pair.
_ESCAPED = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def record_line(sentence: Sentence) -> str:
    line = json.dumps(asdict(sentence), ensure_ascii=False)
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
