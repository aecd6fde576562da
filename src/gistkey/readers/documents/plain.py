"""Plain text."""

import re
from collections.abc import Iterator

from gistkey.readers.fields import Choices
from gistkey.readers.keywords import take_keywords
from gistkey.readers.source import Source
from gistkey.records import Document

_TITLE_LINE = re.compile(r"(\S[^\n]{0,250}(?<![\s.,;:]))\n\n(?=\s*\S)")


def read_text(source: Source, choices: Choices) -> Iterator[Document]:
    """A first line that stands alone is the title. The content is the file's text as it is."""
    text, keywords = take_keywords(source.document_text())
    title = ""
    if first := _TITLE_LINE.match(text):
        title, text = first[1], text[first.end() :]
    yield Document(text, title, source.id, keywords=keywords)
