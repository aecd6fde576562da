"""Results as a plain table for people to read."""

import re
import textwrap
from collections.abc import Iterable

from rich.cells import cell_len

from gistkey.export.rows import Result, error_of

# Control characters would let a document send commands to the terminal.
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(text: str) -> str:
    """The text on one line, safe to show in a terminal."""
    return _UNPRINTABLE.sub(" ", text).strip()


def table_text(results: Iterable[Result], width: int, vocabulary: bool) -> str:
    lines = []
    for document, phrases in results:
        heading = "  ".join(filter(None, map(printable, (document.id, document.title))))
        lines += textwrap.wrap(heading, max(width, 20), max_lines=2, placeholder=" …")
        if error := error_of(document, phrases):
            lines.append(f"  error: {printable(error)}")
        elif not phrases:
            lines.append("  no keyphrases")
        texts = [printable(phrase.text) for phrase in phrases]
        widest = max(map(cell_len, texts), default=0)
        for rank, (phrase, text) in enumerate(zip(phrases, texts, strict=True), 1):
            notes = [printable(phrase.term_id or "new")] * vocabulary
            if phrase.variants:
                notes.append(f"also {printable(', '.join(phrase.variants))}")
            line = f"{rank:4}  {text}{' ' * (widest - cell_len(text))}  {phrase.score:7.3f}  "
            note, room = "  ".join(notes), max(width - cell_len(line), 20)
            lines.append((line + (note if len(note) <= room else f"{note[: room - 1]}…")).rstrip())
        lines.append("")
    return "".join(f"{line}\n" for line in lines)
