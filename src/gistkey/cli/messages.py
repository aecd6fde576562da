"""What commands print for people: notes on standard error, and tables."""

import re
from collections.abc import Iterable, Sequence

import click

SOME_FAILED = 3
"""The exit status of a command that did its work for all records but some."""
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def show(text: str, err: bool = False) -> None:
    """Print text. A file's name or content in it cannot send commands to the terminal."""
    click.echo(_CONTROLS.sub(" ", text), err=err)


def say(message: str) -> None:
    show(message, err=True)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> str:
    """A table that reads well in a terminal and pastes into Markdown.

    The first `left` columns are aligned to the left, and the rest to the right.
    """
    lines = [[cell.replace("|", "\\|") for cell in line] for line in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    rule = ["-" * (width - 1) + "-:"[place >= left] for place, width in enumerate(widths)]
    return "\n".join(
        "| "
        + " | ".join(
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(line, widths, strict=True))
        )
        + " |"
        for line in (lines[0], rule, *lines[1:])
    )
