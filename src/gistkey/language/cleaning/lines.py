"""Decides what each single newline means: a wrapped line, a broken word, or a real end."""

from typing import NamedTuple

from gistkey.arrays import Bytes, Hashes, Ints
from gistkey.jit import step
from gistkey.language.characters import LOWER, MARK, PARAGRAPH_BREAK, SENTENCE_BREAK, UPPER
from gistkey.language.cleaning.hyphens import (
    BROKEN_WORD,
    HYPHEN,
    SUSPENDED,
    collect_words,
    is_listed,
    judge_hyphen,
)
from gistkey.language.cleaning.tables import LINE_END, LINKING_WORD
from gistkey.language.cleaning.writing import BLANK, Buffer, is_break

_NARROWEST_PAGE = 40
_WIDEST_PAGE = 200
_FULL_LINE = 0.75
"""A line was wrapped if it would fill this share of the page with the next word added."""
_LONGEST_TITLE = 250
_LONG_WORD = 6
_PERIOD, _COMMA = map(ord, ".,")


class _Line(NamedTuple):
    start: int
    end: int
    first_word: int
    """The length of its first word."""
    last_word: int
    """Where its last word starts."""
    small_words: int
    """How many long words begin in lower case. A heading in title case has none."""


@step
def _read_line(kind: Bytes, codes: Ints, start: int) -> _Line:
    end = word = start
    first_word = small_words = 0
    while True:
        code = codes[end]
        is_last = (code == LINE_END) | is_break(code)
        if is_last | (code == BLANK):
            first_word = first_word or end - word
            small_words += (end - word >= _LONG_WORD) & (kind[codes[word]] == LOWER)
            if is_last:
                return _Line(start, end, first_word, word, small_words)
            word = end + 1
        end += 1


@step
def _bare_lines(codes: Ints, start: int) -> tuple[int, int]:
    """Count a paragraph's lines and find its end; or return no lines, if it has sentences."""
    lines, end = 1, start
    while not is_break(codes[end]):
        if (codes[end] == _PERIOD or codes[end] == _COMMA) and codes[end + 1] != BLANK:
            if codes[end + 1] == LINE_END or is_break(codes[end + 1]):
                return 0, end
        elif codes[end] == _PERIOD:
            return 0, end
        lines += codes[end] == LINE_END
        end += 1
    return lines, end


@step
def unwrap(spelled: Hashes, kind: Bytes, text: Buffer, size: int, spare: Ints) -> int:
    """Replace each LINE_END in place, and return the new size. `spare` is room to work in."""
    codes, seen = text.codes[:size], spare[:size]
    line_ends = 0
    for place in range(size):
        line_ends += codes[place] == LINE_END
    if not line_ends:
        return size

    has_words = is_list = is_title = False
    above = written = 0
    line = _read_line(kind, codes, written)
    # A character that is to go gets a negative start: later decisions still read the text.
    while line.end < size - 1:
        start, end = line.start, line.end
        below = _read_line(kind, codes, end + 1)
        if not above:
            lines, paragraph_end = _bare_lines(codes, start)
            is_title = not start and 0 < lines < 4 and paragraph_end < min(_LONGEST_TITLE, size - 1)
            is_title = is_title and codes[paragraph_end] == PARAGRAPH_BREAK
            is_list = lines > 2 and not is_title and paragraph_end - start < lines * _NARROWEST_PAGE
        page = max(above, end - start, below.end - below.start, _NARROWEST_PAGE)
        above = end - start if codes[end] == LINE_END else 0
        if not above:
            line = below
            continue

        first = codes[end + 1]
        if (
            above > 1
            and codes[end - 1] == HYPHEN
            and max(kind[codes[end - 2]], kind[first]) <= MARK
        ):
            if not has_words:
                collect_words(kind, codes, seen)
                has_words = True
            verdict = judge_hyphen(spelled, kind, codes, end - 1, seen)
            codes[end] = BLANK
            if verdict != SUSPENDED:
                text.starts[end] = -1
            if verdict == BROKEN_WORD:
                text.starts[end - 1] = -1
        else:
            goes_on = (
                is_title
                or codes[end - 1] == _COMMA
                or (kind[first] == LOWER and kind[codes[end + 2]] != UPPER and not is_list)
                or (
                    kind[codes[line.last_word]] == LOWER
                    and is_listed(spelled, LINKING_WORD, codes, line.last_word, end)
                )
            )
            stops = (
                is_list
                or page > _WIDEST_PAGE
                or above + 1 + below.first_word < _FULL_LINE * page
                or (not start and not line.small_words and below.small_words > 1)
            )
            if goes_on or not stops:
                codes[end] = BLANK
            elif not start and end < _LONGEST_TITLE and codes[end - 1] != _PERIOD:
                codes[end] = PARAGRAPH_BREAK
            else:
                codes[end] = SENTENCE_BREAK
        line = below

    if not has_words:
        return size
    for place in range(size):
        codes[written], text.ends[written] = codes[place], text.ends[place]
        text.starts[written] = text.starts[place]
        written += text.starts[place] >= 0
    return written
