"""PDF: the title and body of a paper, without the publisher's furniture."""

import re
from collections.abc import Iterator
from itertools import groupby

from gistkey.readers.documents.parts import (
    ABSTRACT,
    Paragraph,
    body_text,
    is_address,
    is_paper,
    is_prose,
    is_publishers_note,
    is_references_heading,
    lift_keywords,
    lower_case_share,
    squeeze,
)
from gistkey.readers.documents.pdf_layout import (
    Block,
    block_text,
    commonest,
    drop_line_numbers,
    find_blocks,
    find_paragraphs,
    split_running_heads,
)
from gistkey.readers.documents.pdf_lines import Line, read_lines
from gistkey.readers.fields import Choices, find_doi
from gistkey.readers.keywords import split_keywords
from gistkey.readers.source import Source
from gistkey.records import Document

_FRONT_PAGES = 3
_MASTHEAD = re.compile(
    r"journal (?:of|homepage)|\bjournal$|transactions on|proceedings of|contents lists"
    r"|sciencedirect|^(?:(?:original|research|review|regular|full|short) )*(?:article|paper|research|review)$"
    r"|open access|arxiv:|www\.|https?:|^university of",
    re.IGNORECASE,
)
_YEAR = r"\b((?:19|20)\d\d)\b"
_PUBLISHED = re.compile(rf"(?:published|available online)[^\n]{{0,30}}?{_YEAR}", re.IGNORECASE)
_COPYRIGHT = re.compile(rf"(?:©|copyright)[^\n]{{0,30}}?{_YEAR}", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2,}")
_IS_TEXT = re.compile(r"[^\W\d_]")


def read_pdf(source: Source, choices: Choices) -> Iterator[Document]:
    pages, metadata = read_lines(source)
    _check_text(pages, source)
    front = "\n".join(line.text for line in next(filter(None, pages)))
    pages, heads = split_running_heads(pages)
    blocks = find_blocks([drop_line_numbers(lines) for lines in pages])
    _check_text(blocks, source, len(pages))
    size = _body_size(blocks)
    title_blocks, title = _find_title(blocks, metadata["Title"], size)
    first_page = (title_blocks or blocks)[0][0].page
    blocks, keywords = _without_keywords([x for x in blocks if x not in title_blocks], first_page)
    paragraphs = find_paragraphs(blocks, size) if blocks else []
    if blocks and is_paper(text for text, _ in paragraphs):
        blocks = _without_figures(list(_without_furniture(blocks, first_page, size)))
        paragraphs = find_paragraphs(blocks, size) if blocks else []
    head_text = "\n".join(line.text for line in heads if line.page < first_page + _FRONT_PAGES)
    year = _PUBLISHED.search(front) or re.search(_YEAR, head_text) or _COPYRIGHT.search(front)
    yield Document(
        body_text(paragraphs, title),
        title,
        source.id,
        int(year[1]) if year else None,
        next(filter(None, map(_first_doi, (metadata["Subject"], head_text, front))), ""),
        keywords or split_keywords(metadata["Keywords"]),
    )


def _check_text(groups: list[list[Line]], source: Source, page_count: int = 0) -> None:
    text = "".join(line.text for lines in groups for line in lines)
    letters = len(_IS_TEXT.findall(text[:20_000]))
    # A scan may still carry a stamp, or a cover page, in real text.
    pages_with_text = len({line.page for lines in groups for line in lines})
    if not text or (page_count >= 4 and pages_with_text == 1 and len(text) < 1500):
        raise source.fault(
            "holds no text, only pictures of it. Run it through OCR first, such as OCRmyPDF."
        )
    if len(text) > 200 and letters < 0.15 * len(text[:20_000]):
        raise source.fault(
            "holds no words that can be read; its fonts may lack a character map. "
            "Run it through OCR first, such as OCRmyPDF with --force-ocr."
        )


def _body_size(blocks: list[Block]) -> float:
    """The size of the running text. Small print may outweigh it towards the end."""
    prose = [block for block in blocks if is_prose(block_text(block))] or blocks
    early = prose[: len(prose) * 2 // 3 + 1]
    return commonest((line.size, line.text) for block in early for line in block)


def _find_title(blocks: list[Block], declared: str, size: float) -> tuple[list[Block], str]:
    """The declared title if the first pages print it large; else the largest likely block."""
    first_page = blocks[0][0].page
    front = [block for block in blocks if block[0].page < first_page + _FRONT_PAGES][:300]
    wanted = squeeze(declared)
    for start, block in enumerate(front if len(declared.split()) > 2 else ()):
        for end in range(start + 1, start + 5):
            printed = squeeze("".join(map(block_text, front[start:end])))
            if printed == wanted and block[0].size >= size and not _MASTHEAD.search(declared):
                return front[start:end], " ".join(declared.split())

    def merit(place: int) -> float:
        block = front[place]
        text = block_text(block)
        words = len(_WORD.findall(text))
        if block[0].page > first_page or not words or words > 45 or ABSTRACT.match(text):
            return 0
        beside = " ".join(map(block_text, front[place + 1 : place + 2]))
        is_masthead = _MASTHEAD.search(text) or "journal homepage" in beside
        # The name of a journal or its publisher is large too, but short.
        return block[0].size * (0.4 if is_masthead else min(1, 0.5 + 0.1 * words))

    larger = [place for place, block in enumerate(front) if block[0].size > size + 0.4]
    place = max(larger, key=merit, default=0)
    if not larger or not merit(place):
        return [], ""
    found = [front[place]]
    for block in front[place + 1 : place + 3]:
        gap = found[-1][-1].y - block[0].y
        if block[0].size != found[0][0].size or not 0 < gap < 2 * block[0].size:
            break
        found.append(block)
    title = "\n".join(map(block_text, found)).replace("-\n", "-")
    return found, " ".join(title.split()).rstrip("*∗†‡⋆✩☆ ")


def _without_keywords(blocks: list[Block], first_page: int) -> tuple[list[Block], tuple[str, ...]]:
    texts, keywords = lift_keywords([Paragraph(block_text(block)) for block in blocks])
    kept: list[Block] = [[]]
    for block, text in zip(blocks, texts, strict=True):
        for line, left in zip(block, text.split("\n") + [""] * len(block), strict=False):
            line.text = left.strip()
            if line.text:
                kept[-1].append(line)
            else:
                kept.append([])
        kept.append([])
    return [block for block in kept if block], keywords


def _without_furniture(blocks: list[Block], first_page: int, size: float) -> Iterator[Block]:
    """Drop authors, addresses and side bars, and the small print of tables and figures."""
    labels = (
        place
        for place, block in enumerate(blocks)
        if block[0].page < first_page + _FRONT_PAGES and any(ABSTRACT.match(x.text) for x in block)
    )
    prose = (
        place
        for place, block in enumerate(blocks)
        if is_prose(text := block_text(block), 40)
        and block[0].size > 0.8 * size
        and not is_publishers_note(text)
    )
    opening = next(labels, None)
    opening = next(prose, 0) if opening is None else opening
    abstract = next(
        (block for block in blocks[opening : opening + 3] if len(block) > 1), blocks[opening]
    )
    smallest = min(size, abstract[0].size) - 0.3
    for place, block in enumerate(blocks):
        text, line = block_text(block), block[0]
        if place == opening or block is abstract or is_references_heading(line.text):
            yield block
        elif line.page <= first_page:
            above = place < opening or (
                line.y > abstract[0].y
                and abstract[0].page == line.page
                and line.left < abstract[0].right
            )
            if (
                line.size >= smallest
                and not is_address(text)
                and not is_publishers_note(text)
                and (not above or is_prose(text))
            ):
                yield block
        elif (
            line.size > size - 0.6
            or (len(text) > 40 and lower_case_share(text) > 0.3)
            or (len(block) > 1 and re.search(_YEAR, text))
        ):
            yield block


def _without_figures(blocks: list[Block]) -> list[Block]:
    """Drop runs of scraps, which are the labels of a figure or the cells of a table."""

    def is_scrap(block: Block) -> bool:
        return not is_references_heading(block[0].text) and all(
            len(_WORD.findall(line.text)) < 5 for line in block
        )

    kept: list[Block] = []
    for scraps, group in groupby(blocks, is_scrap):
        run = list(group)
        if scraps and len(run) > 3:
            # The last may be the heading of what follows.
            run = [block for block in run[-1:] if len(block) == 1 and _WORD.search(block[0].text)]
        kept += run
    return kept


def _first_doi(text: str) -> str:
    found = re.search(r"10\.\d{4,9}/\S*[^\s./-](?:[./-]\n\S+)?", text)
    return find_doi(found[0].replace("\n", "")) if found else ""
