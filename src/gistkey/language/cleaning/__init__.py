"""Takes the noise out of text, and remembers where each character came from."""

import re
from collections.abc import Sequence

import numpy as np

from gistkey.hashing import code_points
from gistkey.language.text import Text

_PIECE = re.compile(r"(\s*\n\s*\n\s*)|([\s\x00-\x1f\ud800-\udfff]+)|[^\s\x00-\x1f\ud800-\udfff]+")


def clean(texts: Sequence[str]) -> Text:
    """Fold white space."""
    pieces: list[str] = []
    starts: list[int] = []
    offsets = [0]
    for text in texts:
        for match in _PIECE.finditer(text):
            pieces.append("\u2029" if match[1] else " " if match[2] else match[0])
            starts += range(match.start(), match.start() + len(pieces[-1]))
        pieces.append("\u2029")
        starts.append(len(text))
        offsets.append(len(starts))
    start = np.array(starts, np.int32)
    return Text(code_points("".join(pieces)), start, start + 1, np.array(offsets, np.int32))
