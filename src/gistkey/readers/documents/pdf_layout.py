"""From a PDF's lines to its blocks and paragraphs, without what is printed on every page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from gistkey.readers.documents.parts import ABSTRACT, Paragraph, is_references_heading
from gistkey.readers.documents.pdf_lines import Line, commonest

Block = list[Line]
"""Lines of one size that follow each other down a column."""

_EDGE_LINES = 3
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_HEAD_CLUE = re.compile(
    r"^\d+\b(?!\.)|\b\d+$|\bet al\b|\b(?:19|20)\d\d\b|doi|www\.|©", re.IGNORECASE
)
_LINE_NUMBERS = (re.compile(r"^\d{1,4}(?: +|$)"), re.compile(r" \d{1,4}$"))
_ENDS_SENTENCE = re.compile(r"[.!?:][\"”’)\]]*$")


def split_running_heads(pages: list[list[Line]]) -> tuple[list[list[Line]], list[Line]]:
    """The pages without their heads, feet and numbers; and those lines."""
    size = commonest(((line.size, line.text) for lines in pages for line in lines), 0.0)
    edges = [_edge_lines(lines) for lines in pages]
    places = defaultdict(list)
    for lines in edges:
        for line in lines:
            places[_NOT_LETTERS.sub("", line.text).lower()].append(line)
    heads = [line for same in places.values() for line in _repeated(same, len(pages), size)]
    heads += [line for lines in pages for line in _set_apart(lines, size)]
    dropped = set(map(id, heads))
    return [[line for line in lines if id(line) not in dropped] for lines in pages], heads


def _edge_lines(lines: list[Line]) -> list[Line]:
    heights = sorted({round(line.y) for line in lines})
    outer = {*heights[:_EDGE_LINES], *heights[-_EDGE_LINES:]}
    return [line for line in lines if round(line.y) in outer]


def _repeated(same: list[Line], page_count: int, size: float) -> list[Line]:
    """Of lines with the same words, those that several pages print at the same height."""
    pages_at = defaultdict(set)
    for line in same:
        for near in (-1, 0, 1):
            pages_at[round(line.y / 2) + near].add(line.page)
    enough = 2 if page_count < 12 else 3
    if all(len(pages) < enough for pages in pages_at.values()):
        return []
    # Large type is a title or a slide's heading, even if the running head repeats it.
    return [line for line in same if line.size < 1.2 * size or line.text.isdigit()]


def _set_apart(lines: list[Line], size: float) -> Iterator[Line]:
    """A head that is printed once, as in a short paper, stands apart and holds a number."""
    by_height = sorted(lines, key=lambda line: line.y)
    for ordered in (by_height, by_height[::-1]):
        row = [line for line in ordered if abs(line.y - ordered[0].y) < 3]
        if len(ordered) < len(row) + 8 or abs(ordered[len(row)].y - ordered[0].y) < 1.8 * size:
            continue
        if all(line.size <= size + 0.3 for line in row) and any(
            _HEAD_CLUE.search(line.text) and not line.text.endswith(".") for line in row
        ):
            yield from row


def drop_line_numbers(pages: list[list[Line]]) -> list[list[Line]]:
    """Take the numbers off a manuscript's lines, if many of them count upwards."""
    lines = [line for page in pages for line in page]
    for pattern in _LINE_NUMBERS:
        found = [(line, match) for line in lines if (match := pattern.search(line.text))]
        numbers = [int(match[0]) for _, match in found]
        if sum(b == a + 1 for a, b in pairwise(numbers)) > max(20, 0.25 * len(lines)):
            for line, _ in found:
                line.text = pattern.sub("", line.text)
    return [[line for line in page if line.text] for page in pages]


def find_blocks(pages: list[list[Line]]) -> list[Block]:
    steps = [
        (round((above.y - line.y) / line.size, 1), line.text)
        for lines in pages
        for above, line in pairwise(lines)
        if line.size and 0.8 < (above.y - line.y) / line.size < 3
    ]
    spacing = max(commonest(steps, 0.0), 1.2)
    blocks: list[Block] = []
    for lines in pages:
        for place, line in enumerate(lines):
            if place and _follows(lines[place - 1], line, spacing):
                blocks[-1].append(line)
            else:
                blocks.append([line])
    return blocks


def _follows(above: Line, line: Line, spacing: float) -> bool:
    # Titles, and abstracts in a type of their own, may be set more loosely than the body.
    slack = 1.6 if line.text[:1].islower() or (len(above.text) < 60 and line.size > 13) else 1.25
    return (
        abs(above.size - line.size) <= 0.06 * line.size
        and 0 < above.y - line.y <= slack * spacing * line.size
        and line.left < above.right
        and above.left < line.right
    )


def block_text(block: Block) -> str:
    return "\n".join(line.text for line in block)


def find_paragraphs(blocks: list[Block], size: float) -> list[Paragraph]:
    """Cut blocks into paragraphs, and mend those that a column, page or figure interrupts."""
    font = commonest(((x.font, x.text) for block in blocks for x in block if x.font), b"")
    paragraphs: list[Paragraph] = []
    unfinished: dict[int, int] = {}  # The last paragraph of each size of type, if it goes on.
    for lines in (lines for block in blocks for lines in _split_block(block, font)):
        text, own_size = block_text(lines), round(lines[0].size)
        place = unfinished.pop(own_size, None)
        if place is not None and text[0].islower() and len(paragraphs) - place < 12:
            paragraphs[place] = Paragraph(f"{paragraphs[place].text}\n{text}")
        else:
            place = len(paragraphs)
            paragraphs.append(Paragraph(text, _is_heading(lines, size, font)))
        if not _ENDS_SENTENCE.search(text) and not paragraphs[place].is_heading:
            unfinished[own_size] = place
    return paragraphs


def _split_block(block: Block, font: bytes) -> Iterator[Block]:
    right = max(line.right for line in block)
    left = min(line.left for line in block)
    start = 0
    for end, (above, line) in enumerate(pairwise(block), 1):
        # The next word would have fitted on the line above, so the break was meant.
        room = right - above.right > (len(line.text.split()[0]) + 3) * 0.55 * line.size
        indented = line.left - above.left > 0.7 * line.size and above.left - left < 1
        finished = _ENDS_SENTENCE.search(above.text)
        after_heading = end - start <= 2 and above.font not in (font, b"", line.font)
        begins = not line.text[0].islower() and not above.text.endswith(("-", ","))
        if (
            (begins and (room or (indented and finished) or after_heading))
            or (is_references_heading(line.text) and begins)
            or (is_references_heading(above.text) and end - start == 1)
            or (begins and ABSTRACT.match(line.text))
        ):
            yield block[start:end]
            start = end
    yield block[start:]


def _is_heading(lines: Block, size: float, font: bytes) -> bool:
    first, text = lines[0], block_text(lines)
    if len(lines) > 2 or len(text) > 120 or text[0].islower() or text.endswith((".", ",", ";")):
        return False
    return first.size > size + 0.4 or first.font not in (font, b"") or text.isupper()
