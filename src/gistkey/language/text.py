"""Cleaned text as flat arrays, with the way back to the strings as given."""

from typing import NamedTuple

from gistkey.arrays import Ints


class Text(NamedTuple):
    """The cleaned code points of several documents, end to end.

    The only white space is single spaces, SENTENCE_BREAK and PARAGRAPH_BREAK. There are no
    control characters or surrogates. Each document ends in a PARAGRAPH_BREAK, so a kernel may
    look one place past any other character.
    """

    codes: Ints
    source_start: Ints
    """For each code point, where the characters it came from begin in their own document."""
    source_end: Ints
    offsets: Ints
    """Document d owns codes[offsets[d]:offsets[d + 1]]."""
